package text

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

var systemLibrary = sync.OnceValue(func() *Library { return NewLibrary(Options{SystemFonts: true}) })

// fixture is a library with empty caches, a shaper, and 13 px Inter.
type fixture struct {
	*Library
	shaper *Shaper
	inter  *Font
}

func newFixture(tb testing.TB) *fixture {
	tb.Helper()
	f := &fixture{Library: systemLibrary().Private()}
	f.shaper, f.inter = f.NewShaper(), f.installed(tb, style.Font{Family: "Inter", Size: 13, Weight: 400})
	return f
}

// installed returns a font whose first family must be on this system.
func (f *fixture) installed(tb testing.TB, s style.Font) *Font {
	tb.Helper()
	font := f.Font(s)
	if want, _, _ := strings.Cut(s.Family, ","); family(font.stack.Primary) != want {
		tb.Fatalf("the font %s is not installed; run make setup", want)
	}
	return font
}

func (f *fixture) shape(text string) *Paragraph { return f.shaper.Shape(text, f.inter, style.LTR, nil) }

func family(face *Face) string { return face.Font().Describe().Family }

var wrapping = style.Flow{TabSize: 8}

func widthOf(p *Paragraph) geom.Unit { return p.Measure(&wrapping, geom.Max).Size.W }

func runsOf(p *Paragraph) []Run { return p.Layout(&wrapping, geom.Max).Runs(0, new(RunBuffer)) }

func glyphsOf(runs []Run) (glyphs []Glyph) {
	for _, run := range runs {
		glyphs = append(glyphs, run.Glyphs...)
	}
	return glyphs
}

func linesOf(l *Layout) (lines []string) {
	for _, line := range l.Lines {
		lines = append(lines, l.p.text[line.Start:line.End])
	}
	return lines
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// randomWord returns three to nine letters that alternate like a real word's.
func randomWord(random *rand.Rand) string {
	word := make([]byte, 3+random.IntN(7))
	for i := range word {
		letters := [2]string{"bcdfghjklmnprstvwxz", "aeiouy"}[i%2]
		word[i] = letters[random.IntN(len(letters))]
	}
	return string(word)
}

func vocabulary(random *rand.Rand, size int) (words []string) {
	for range size {
		words = append(words, randomWord(random))
	}
	return words
}

// prose returns about size bytes of sentences.
func prose(random *rand.Rand, size int) string {
	words := slices.Concat(vocabulary(random, 2000), []string{"(A-1)", "well-known", "It’s", "12:30,", "end."})
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(words[random.IntN(len(words))] + " ")
	}
	return text.String()
}

// hostileTexts are repeated to make text on which simple algorithms are quadratic.
var hostileTexts = map[string]string{
	"no break":    "x",
	"NUL":         "\x00",
	"invalid":     "\xff\xc3",
	"newlines":    "\n",
	"tabs":        "\t",
	"spaces":      " ",
	"hyphens":     "-",
	"ligatures":   "ffi->",
	"alternating": "aא",
	"isolates":    "\u2068",
	"embeddings":  "\u202bא",
	"brackets":    "(א",
	"digits":      "٣1",
	"marks":       "\u0301",
	"joiners":     "\u200d",
	"flags":       "🇩",
	"Arabic":      "ب",
	"conjuncts":   "क्",
	"CJK":         "漢",
	"unassigned":  "\U000e0fff\u0378",
}
