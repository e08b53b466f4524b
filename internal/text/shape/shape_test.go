package shape

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unique"

	"github.com/go-text/typesetting/language"

	"github.com/compositord/compositord/internal/text/fonts"
)

var catalog = fonts.NewCatalog(nil, true)

func newPlan(t *testing.T, family, features string) *Plan {
	t.Helper()
	face := catalog.Stack(family, fonts.Style{Weight: 400}).Primary
	if face.Font().Describe().Family != family {
		t.Fatalf("the font %s is not installed; run make setup", family)
	}
	return NewCaches(8<<20, 1<<20).Plan(Key{Face: face, Features: unique.Make(features), Script: language.Latin})
}

// alphabets are small, so that random strings often spell a font's rules.
var alphabets = [][]rune{
	[]rune("0123456789.,:+-%$ x/"),
	[]rune("fffiiltjT "),
	[]rune("-<>=!|:*+~ A1a"),
	[]rune("()[]{}@-–—•: AHxo1"),
	[]rune("AVTWYLPFrayo.,'\" "),
	[]rune("éÉïñçøßİıĳŀl·fi’“…€\u00a0\u2009→×½"),
	[]rune("fia\u0301\u00ad\u200d1⁄2 "),
	[]rune(" !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"),
}

func randomText(random *rand.Rand) string {
	alphabet := alphabets[random.IntN(len(alphabets))]
	text := make([]rune, 1+random.IntN(14))
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(text)
}

// agree compares the shortcuts with HarfBuzz, and returns how many texts were spelled.
func agree(t *testing.T, p *Plan, seed uint64, count int) (spelled int) {
	random := rand.New(rand.NewPCG(seed, 0))
	var scratch Scratch
	for range count {
		text := randomText(random)
		if got, want := p.Append(nil, &scratch, text, 0, len(text)), p.appendShaped(nil, text, 0, len(text)); !slices.Equal(got, want) {
			t.Errorf("%q:\n got %v\nwant %v", text, got, want)
			break
		}
		if _, ok := p.spell(nil, &scratch, text, 0, len(text)); ok {
			spelled++
		}
	}
	return spelled
}

func TestShortcutsAgreeWithFullShaping(t *testing.T) {
	const count = 4000
	for _, font := range [][2]string{
		{"Inter", ""}, {"Inter", "tnum"}, {"Inter", "dlig,case,ss02,cv05"}, {"Inter", "frac"}, {"Inter", "calt=0,kern=0"},
		{"Noto Sans", ""}, {"Noto Sans", "smcp,onum"}, {"Noto Serif", ""}, {"Noto Sans CJK JP", ""},
		{"DejaVu Sans", "dlig"}, {"DejaVu Sans Mono", ""}, {"Go", ""},
	} {
		t.Run(font[0]+" "+font[1], func(t *testing.T) {
			if spelled := agree(t, newPlan(t, font[0], font[1]), 1, count); spelled < count/2 {
				t.Errorf("only %d of %d texts took the shortcut", spelled, count)
			}
		})
	}
}

func TestOnePlanServesManyGoroutines(t *testing.T) {
	p := newPlan(t, "Inter", "")
	var group sync.WaitGroup
	for seed := range uint64(8) {
		group.Go(func() { agree(t, p, seed, 300) })
	}
	group.Wait()
}

func TestNewPricesNeedNoShaping(t *testing.T) {
	p := newPlan(t, "Inter", "")
	var scratch Scratch
	var glyphs []Glyph
	shapeAll := func(prices []string) {
		for _, price := range prices {
			glyphs = p.Append(glyphs[:0], &scratch, price, 0, len(price))
		}
	}
	var known, fresh []string
	for i := range 1000 {
		digits := strconv.Itoa(1000 + i)[1:]
		known = append(known, "+"+digits+"."+digits+"%", "-"+digits)
		fresh = append(fresh, "+"+digits+"7."+digits+"3%", "-"+digits+digits)
	}
	shapeAll(known)
	_, before := p.caches.Stats()
	if allocations := testing.AllocsPerRun(1, func() { shapeAll(fresh) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
	if _, after := p.caches.Stats(); after.Misses != before.Misses {
		t.Errorf("%d words were shaped", after.Misses-before.Misses)
	}
}

func TestRulesWithALongReachAreShapedWhole(t *testing.T) {
	p := newPlan(t, "Inter", "")
	for _, text := range []string{"A" + strings.Repeat("-", 200) + ">B", strings.Repeat("=", 70) + "1", "(" + strings.Repeat("<=>", 50)} {
		if !slices.Equal(p.Append(nil, new(Scratch), text, 0, len(text)), p.appendShaped(nil, text, 0, len(text))) {
			t.Errorf("%q differs from full shaping", text)
		}
	}
}
