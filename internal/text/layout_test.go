package text

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

func TestEveryKindOfNewlineEndsALine(t *testing.T) {
	f := newFixture(t)
	got := linesOf(f.shape("a\nb\r\nc\rd\u0085e\u2028f\u2029\nאב\n").Layout(&wrapping, geom.Max))
	if want := []string{"a", "b", "c", "d", "e", "f", "", "אב"}; !slices.Equal(got, want) {
		t.Errorf("lines %q", got)
	}
	if got := linesOf(f.shape("a\n").WithFinalLine().Layout(&wrapping, geom.Max)); !slices.Equal(got, []string{"a", ""}) {
		t.Errorf("an editor's lines are %q", got)
	}
}

func TestEmptyTextHasOneLine(t *testing.T) {
	f := newFixture(t)
	want := f.shape("x").Measure(&wrapping, 0)
	want.Size.W = 0
	if got := f.shape("").Measure(&wrapping, 0); got != want || len(runsOf(f.shape(""))) != 0 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTabsAndControlsDrawNothing(t *testing.T) {
	f := newFixture(t)
	glyphs := glyphsOf(runsOf(f.shape("a\tb\x00\x1b\u009f")))
	if stop := 8 * runsOf(f.shape(" "))[0].Width; len(glyphs) != 2 || glyphs[1].X != stop {
		t.Errorf("glyphs %v, with a stop at %v", glyphs, stop)
	}
	if got, want := glyphsOf(runsOf(f.shape("a\xff\xc3"))), glyphsOf(runsOf(f.shape("a\ufffd\ufffd"))); !slices.Equal(got, want) {
		t.Errorf("invalid UTF-8 gives %v, want %v", got, want)
	}
}

func TestAlignment(t *testing.T) {
	f := newFixture(t)
	const box = 100 * geom.Px
	room := box - widthOf(f.shape("word"))
	for _, c := range []struct {
		align     style.TextAlign
		direction style.Direction
		want      geom.Unit
	}{
		{style.TextStart, style.LTR, 0}, {style.TextStart, style.RTL, room}, {style.TextEnd, style.LTR, room}, {style.TextEnd, style.RTL, 0},
		{style.TextLeft, style.RTL, 0}, {style.TextRight, style.LTR, room}, {style.TextCenter, style.LTR, room / 2},
	} {
		// The spaces at the wrap hang, and the long word overflows at its end.
		l := f.shaper.Shape("word   "+strings.Repeat("m", 30), f.inter, c.direction, nil).Layout(&style.Flow{Align: c.align}, box)
		if got := geom.FromPx(float64(l.Runs(0, new(RunBuffer))[0].X)); got < c.want || got > c.want+1 {
			t.Errorf("%+v: the line is at %d", c, got)
		}
		if rtl := c.direction == style.RTL; rtl && (l.Left >= 0 || l.Right != box) || !rtl && (l.Left != 0 || l.Right <= box) {
			t.Errorf("%+v: the extent is %d to %d", c, l.Left, l.Right)
		}
	}
}

func TestEllipsis(t *testing.T) {
	f := newFixture(t)
	ids := func(glyphs []Glyph) (ids []int) {
		for _, g := range glyphs {
			ids = append(ids, int(g.ID))
		}
		return ids
	}
	cut, clamp := style.Flow{WhiteSpace: style.Pre, Overflow: style.TextEllipsis}, style.Flow{LineClamp: 2}
	for _, c := range []struct {
		text, want string // want is the last line
		direction  style.Direction
		flow       style.Flow
		spare      geom.Unit // the box is this much wider than want
	}{
		{"million bubbles", "million b…", style.LTR, cut, geom.Px},
		{"million", "million", style.LTR, cut, 0},
		{"million", "m…", style.LTR, cut, -15 * geom.Px},
		{"ie\u0301e\u0301e\u0301e\u0301e\u0301", "ie\u0301…", style.LTR, cut, geom.Px},
		{"אבגדהוזחטי", "אבג…", style.RTL, cut, geom.Px},
		{"million bubbles in all", "bubbles…", style.LTR, clamp, geom.Px},
		{"one\nmillion\nmore", "million…", style.LTR, clamp, geom.Px},
		{"one\nmillion\n", "million", style.LTR, clamp, geom.Px},
	} {
		want := f.shaper.Shape(c.want, f.inter, c.direction, nil)
		l := f.shaper.Shape(c.text, f.inter, c.direction, nil).Layout(&c.flow, widthOf(want)+c.spare)
		if got := glyphsOf(l.Runs(len(l.Lines)-1, new(RunBuffer))); !slices.Equal(ids(got), ids(glyphsOf(runsOf(want)))) {
			t.Errorf("%q does not end in %q: %v", c.text, c.want, got)
		}
	}
}

func TestASoftHyphenShowsOnlyWhereItBreaks(t *testing.T) {
	f := newFixture(t)
	p, whole := f.shape("mini\u00admum\u00admum"), widthOf(f.shape("minimummum"))
	hyphen := glyphsOf(runsOf(f.shape("-")))[0].ID
	for width, want := range map[geom.Unit]string{
		whole:                            "minimummum",
		widthOf(f.shape("minimum-")) + 1: "minimum-",
		widthOf(f.shape("minimum")) + 1:  "mini-", // no room for the hyphen
		0:                                "mini-",
	} {
		l := p.Layout(&wrapping, width)
		glyphs := glyphsOf(l.Runs(0, new(RunBuffer)))
		if _, right := l.Lines[0].edges(); right != widthOf(f.shape(want)) || (glyphs[len(glyphs)-1].ID == hyphen) != (width < whole) {
			t.Errorf("at %v the lines are %q, and the first is %v wide: %v; want %q", width, linesOf(l), right, glyphs, want)
		}
	}
}

func TestSpans(t *testing.T) {
	f := newFixture(t)
	for _, text := range []string{"AVATAR", "مرحبا"} {
		coloured := runsOf(f.shaper.Shape(text, f.inter, style.LTR, []Span{{Start: 1, End: 4, Font: f.inter}}))
		if len(coloured) != 3 || coloured[1].Span != 0 || coloured[0].Span != -1 || !slices.Equal(glyphsOf(coloured), glyphsOf(runsOf(f.shape(text)))) {
			t.Errorf("a span in the same font moved the glyphs of %q: %+v", text, coloured)
		}
	}

	large := f.Font(style.Font{Family: "Inter", Size: 26, Weight: 400})
	joined := glyphsOf(runsOf(f.shaper.Shape("مرحبا", f.inter, style.RTL, []Span{{Start: 6, End: 8, Font: large}})))
	if !slices.EqualFunc(joined, glyphsOf(runsOf(f.shape("مرحبا"))), func(a, b Glyph) bool { return a.ID == b.ID }) {
		t.Error("letters did not join across a change of size")
	}

	l := f.shaper.Shape("small\nBIG small", f.inter, style.LTR, []Span{{Start: 6, End: 9, Font: large}}).Layout(&wrapping, geom.Max)
	tall := f.shaper.Shape("BIG", large, style.LTR, nil).Measure(&wrapping, geom.Max)
	if l.Lines[0].Height != f.shape("").Measure(&wrapping, 0).Size.H || l.Lines[1].Height != tall.Size.H || l.Runs(1, new(RunBuffer))[0].Size != 26 {
		t.Errorf("lines %+v", l.Lines)
	}
}

// fragments make up random text with all that is hard to lay out.
var fragments = []string{
	"word", "office", " ", " ", "  ", "-", "\n", "\r\n", "\t", "AV", "12", "(", ")", "->", "e\u0301", "\u0301", "\x00", "\xff", "\xe2\x82",
	"אבג", "مرحبا", "لا", "क्षि", "น้ำ", "漢字。", "\u3000", "👩‍👩‍👧", "🇩🇪", "🇩", "❤️", "\u2067", "\u2069", "\u202e", "\u200b", "\u200d", "\u00ad", "\u0600",
}

// randomParagraph returns random text with spans that may begin inside a character, and a flow.
func (f *fixture) randomParagraph(random *rand.Rand) (*Paragraph, *style.Flow) {
	var text strings.Builder
	for range random.IntN(16) {
		text.WriteString(fragments[random.IntN(len(fragments))])
	}
	font := func() *Font {
		return f.Font(style.Font{
			Family: [...]string{"Inter", "Noto Serif", "Go"}[random.IntN(3)], Size: 8 + 20*random.Float32(), Weight: 400, Italic: random.IntN(4) == 0,
			LetterSpacing: [...]float32{0, 0, 1.5, -1}[random.IntN(4)], LineHeight: [...]style.Length{{}, {}, style.Px(3), style.Em(1.5)}[random.IntN(4)],
		})
	}
	var spans []Span
	for start := random.IntN(40); start < text.Len(); start += 8 + random.IntN(20) {
		spans = append(spans, Span{start, start + random.IntN(9), font()})
	}
	return f.shaper.Shape(text.String(), font(), style.Direction(random.IntN(2)), spans), &style.Flow{
		WhiteSpace: style.WhiteSpace(random.IntN(5) / 4), OverflowWrap: style.OverflowWrap(random.IntN(3)),
		Align: style.TextAlign(random.IntN(5)), TabSize: random.Int32N(9),
	}
}

func TestLayoutAgreesWithMeasure(t *testing.T) {
	f, random := newFixture(t), seeded(1)
	for range 3000 {
		p, flow := f.randomParagraph(random)
		if got, want := linesOf(p.Layout(flow, p.Measure(flow, geom.Max).Size.W)), linesOf(p.Layout(flow, geom.Max)); !slices.Equal(got, want) {
			t.Fatalf("at max-content %q wrapped as %q", want, got)
		}
		width := geom.Unit(1 + random.IntN(200*64))
		m, l := p.Measure(flow, width), p.Layout(flow, width)
		last := l.Lines[len(l.Lines)-1]
		if m.Size.H != last.Top+last.Height || m.Baseline != l.Lines[0].Baseline || m.LastBaseline != last.Baseline {
			t.Fatalf("%q measures %+v but has the lines %+v", p.text, m, l.Lines)
		}
		if m.Size.W > max(width, p.Measure(&style.Flow{WhiteSpace: flow.WhiteSpace}, 0).Size.W) && !strings.Contains(p.text, "\t") {
			t.Fatalf("%q overflows %d needlessly: %q", p.text, width, linesOf(l))
		}
		if got, want := strings.Join(linesOf(l), ""), strings.NewReplacer("\r", "", "\n", "").Replace(p.text); got != want {
			t.Fatalf("the lines of %q are %q", p.text, linesOf(l))
		}
	}
}

func TestInkStaysWithinTheOverhang(t *testing.T) {
	f, random := newFixture(t), seeded(2)
	var buffer RunBuffer
	for range 300 {
		p, flow := f.randomParagraph(random)
		flow.Overflow, flow.LineClamp = style.TextOverflow(random.IntN(2)), random.Int32N(3)
		l, margin := p.Layout(flow, geom.Unit(random.IntN(200*64))), float32(p.Overhang().Pixels())
		for i, line := range l.Lines {
			above := float32((line.Baseline - line.Top).Pixels())
			for _, run := range l.Runs(i, &buffer) {
				reader := run.Face.NewReader()
				scale := run.Size / float32(reader.Upem())
				for _, g := range run.Glyphs {
					ink, _ := reader.GlyphExtents(g.ID)
					left, top := g.X+ink.XBearing*scale, above+g.Y-ink.YBearing*scale
					if left < float32(l.Left.Pixels())-margin || left+ink.Width*scale > float32(l.Right.Pixels())+margin ||
						top < -margin || top-ink.Height*scale > float32(line.Height.Pixels())+margin {
						t.Fatalf("%q: glyph %+v has ink %+v beyond %v", p.text, g, ink, margin)
					}
				}
			}
		}
	}
}

// A box snapped to device pixels must not change the lines, so they depend on the
// width alone, and the measured width holds them.
func TestMeasuredWidthKeepsTheLines(t *testing.T) {
	p := newFixture(t).shape(prose(seeded(3), 400))
	for width := 90 * geom.Px; width < 90*geom.Px+1000*7; width += 7 {
		if got, want := linesOf(p.Layout(&wrapping, p.Measure(&wrapping, width).Size.W)), linesOf(p.Layout(&wrapping, width)); !slices.Equal(got, want) {
			t.Fatalf("width %d: %q became %q", width, want, got)
		}
	}
}

func TestRewrappingChangesNothingAndShapesNothing(t *testing.T) {
	f := newFixture(t)
	text := prose(seeded(4), 900) + " אבג דהו"
	p, shaped := f.shape(text), f.Stats()
	var last *Layout
	for _, width := range []geom.Unit{900, 300, 900} {
		last = p.Layout(&style.Flow{Overflow: style.TextEllipsis, LineClamp: 9}, width*geom.Px)
	}
	if now := f.Stats(); now["words"] != shaped["words"] || now["glyph_metrics"] != shaped["glyph_metrics"] {
		t.Errorf("the caches moved from %v to %v", shaped, now)
	}
	cold := newFixture(t).shape(text).Layout(&style.Flow{}, 900*geom.Px)
	for i := range cold.Lines {
		if !slices.Equal(glyphsOf(last.Runs(i, new(RunBuffer))), glyphsOf(cold.Runs(i, new(RunBuffer)))) {
			t.Errorf("line %d differs from a cold one", i)
		}
	}
}

func TestRunsBetweenKeepsWhatShows(t *testing.T) {
	l := newFixture(t).shape(strings.Repeat("wide ", 10_000)).Layout(&wrapping, geom.Max)
	got := glyphsOf(l.RunsBetween(0, 5000*geom.Px, 5100*geom.Px, new(RunBuffer)))
	for _, g := range glyphsOf(l.Runs(0, new(RunBuffer))) {
		if g.X > 4980 && g.X < 5110 && !slices.Contains(got, g) {
			t.Fatalf("%+v is missing", g)
		}
	}
	if len(got) > 50 {
		t.Errorf("%d glyphs for 100 px", len(got))
	}
}

func TestHostileTextIsLaidOutInFull(t *testing.T) {
	f := newFixture(t)
	texts := map[string]string{"huge": strings.Repeat("x", 1<<20) + strings.Repeat("\x00\xff", 1000)}
	for name, unit := range hostileTexts {
		texts[name] = strings.Repeat(unit, 20_000/len(unit))
	}
	for name, text := range texts {
		l := f.shape(text).WithFinalLine().Layout(&style.Flow{TabSize: math.MaxInt32}, 300*geom.Px)
		if last := l.Lines[len(l.Lines)-1]; last.End != len(text) || last.Height <= 0 || l.Right < l.Left {
			t.Errorf("%s: the last line is %+v", name, last)
		}
		if bytes := l.p.Bytes(); bytes > 64*len(text) {
			t.Errorf("%s: %d bytes take %d", name, len(text), bytes)
		}
	}
}

func TestAbsurdFontsSaturate(t *testing.T) {
	f, nan, inf := newFixture(t), float32(math.NaN()), float32(math.Inf(1))
	for _, s := range []style.Font{
		{}, {Size: nan, Weight: nan, LetterSpacing: nan, LineHeight: style.Px(nan)}, {Size: -5, LineHeight: style.Em(inf)},
		{Size: inf, Weight: inf, LetterSpacing: inf, LineHeight: style.Em(inf)}, {Size: 13, LetterSpacing: -inf, Features: `,=,"x,liga[1:2],toolong=9`},
	} {
		p := f.shaper.Shape(strings.Repeat("W", 5000)+"\t\n\nb", f.Font(s), style.LTR, []Span{{-4, 2, nil}, {1, 0, nil}, {3, 1 << 40, nil}})
		if m := p.Measure(&wrapping, geom.Max); m.Size.W < 0 || m.Size.H < 0 || p.Overhang() < 0 || len(p.Layout(&wrapping, geom.Max).Lines) != 3 {
			t.Errorf("%+v measures %+v", s, m)
		}
	}
}
