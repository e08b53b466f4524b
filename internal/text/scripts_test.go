package text

import (
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// visualOrder returns the graphemes of the first line from left to right.
func visualOrder(l *Layout) string {
	var order strings.Builder
	for c := range l.cells(&l.Lines[0]) {
		order.WriteString(l.p.text[c.start:c.end])
	}
	return order.String()
}

func TestBidiOrder(t *testing.T) {
	f := newFixture(t)
	// Capitals stand for Hebrew letters, and the other signs for embeddings and isolates.
	hebrew := strings.NewReplacer("A", "א", "B", "ב", "C", "ג", "D", "ד", "E", "ה", "F", "ו", "<", "\u2067", ">", "\u2069", "{", "\u202e", "}", "\u202c")
	long := strings.Repeat("word ", 200)
	for _, c := range []struct {
		direction  style.Direction
		text, want string
	}{
		{style.LTR, "abc ABC 123 DEF xyz", "abc FED 123 CBA xyz"},
		{style.RTL, "ABC abc 12 DEF!", "!FED abc 12 CBA"},
		{style.RTL, "abc def.", ".abc def"},
		{style.LTR, "ABC (de) F.", "CBA (de) F."},
		{style.LTR, "a <B cd E> f", "a <E cd B> f"},
		{style.LTR, "a{bc}d", "a{}cbd"},
		{style.LTR, "AB\tCD", "BA\tDC"},
		{style.LTR, "AB\x1cCD ef", "BA\x1cDC ef"},
		{style.LTR, long + "A 12 B " + long, long + "B 12 A " + long},
	} {
		got := visualOrder(f.shaper.Shape(hebrew.Replace(c.text), f.inter, c.direction, nil).Layout(&wrapping, geom.Max))
		invisible := strings.NewReplacer("\u202e", "", "\u202c", "")
		if invisible.Replace(got) != invisible.Replace(hebrew.Replace(c.want)) {
			t.Errorf("%q shows as %+q", c.text, got)
		}
	}
}

func TestBracketsMirror(t *testing.T) {
	f := newFixture(t)
	if got, want := glyphsOf(runsOf(f.shaper.Shape("(", f.inter, style.RTL, nil))), glyphsOf(runsOf(f.shape(")"))); got[0].ID != want[0].ID {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFallbackTakesWholeGraphemes(t *testing.T) {
	f := newFixture(t)
	const emoji = "Noto Color Emoji"
	for text, want := range map[string]string{
		"❤️": emoji, "1️⃣": emoji, "🏃‍♀️": emoji, "🇯🇵": emoji, "👍🏽": emoji, "👩‍👩‍👧‍👦": emoji, "⚡": emoji,
		"🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f": emoji,
		"❤": "Inter", "1": "Inter", "⚡\ufe0e": "DejaVu Sans", "e\u0301": "Inter",
		"ب": "Noto Sans Arabic", "א": "Noto Sans Hebrew", "क्ष": "Noto Sans Devanagari", "ก": "Noto Sans Thai", "漢": "Noto Sans CJK JP", "한": "Noto Sans CJK JP",
	} {
		runs := runsOf(f.shape(text))
		if got := family(runs[0].Face); len(glyphsOf(runs)) != 1+strings.Count(text, "\ufe0e") || runs[0].Glyphs[0].ID == 0 || got != want {
			t.Errorf("%+q is %v in %s, want one glyph of %s", text, glyphsOf(runs), got, want)
		}
	}
}

func TestFallbackKeepsTheWeight(t *testing.T) {
	f := newFixture(t)
	for weight, want := range map[float32]float32{300: 400, 500: 400, 600: 700} {
		for _, text := range []string{"ب", "क"} {
			face := runsOf(f.shaper.Shape(text, f.Font(style.Font{Family: "Inter", Size: 13, Weight: weight}), style.LTR, nil))[0].Face
			if got := float32(face.Font().Describe().Aspect.Weight); got != want && got != weight {
				t.Errorf("%s at weight %v is drawn at %v", text, weight, got)
			}
		}
	}
}

func TestLinesBreakBetweenIdeographsButNotGraphemes(t *testing.T) {
	f := newFixture(t)
	for text, want := range map[string][]string{
		"เขาไป hy\u00adphen": {"เขา", "ไป ", "hy\u00ad", "phen"},
		"「漢字」、a語。":           {"「漢", "字」、", "a", "語。"},
		"👩‍👩‍👧🇩🇪🇫🇷 é ü":      {"👩‍👩‍👧", "🇩🇪", "🇫🇷 ", "é ", "ü"},
	} {
		if got := linesOf(f.shape(text).Layout(&wrapping, 0)); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	flags := strings.Repeat("🇩🇪", 1000)
	for _, line := range linesOf(f.shape(flags).Layout(&style.Flow{OverflowWrap: style.WrapAnywhere}, 0)) {
		if line != "🇩🇪" {
			t.Fatalf("a line is %+q", line)
		}
	}
}

func TestNumericVariants(t *testing.T) {
	f := newFixture(t)
	tabular := f.Font(style.Font{Family: "Inter", Size: 13, Weight: 400, Numeric: style.TabularNums})
	overridden := f.Font(style.Font{Family: "Inter", Size: 13, Weight: 400, Numeric: style.TabularNums, Features: "tnum=0"})
	width := func(text string, font *Font) geom.Unit { return widthOf(f.shaper.Shape(text, font, style.LTR, nil)) }
	if width("111", tabular) != width("808", tabular) || width("111", f.inter) == width("808", f.inter) || width("111", overridden) != width("111", f.inter) {
		t.Error("tabular digits are not the only ones of equal width")
	}
}
