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

func TestWordsAgreeWithTheWholeRun(t *testing.T) {
	for _, sample := range []struct {
		family  string
		script  language.Script
		letters string
		byWords bool
	}{
		{"Noto Nastaliq Urdu", language.Arabic, "یہایکخوبصورتتحریرہےںگنل،َ", true},
		{"Noto Sans Arabic", language.Arabic, "السَّلامعلَيْكمرزو،\u200d١", true},
		{"Noto Naskh Arabic", language.Arabic, "السَّلامعلَيْكمرزو،", true},
		{"Noto Sans Hebrew", language.Hebrew, "שָׁלוֹםעבְּרֵאי.", true},
		{"Noto Sans Tamil", language.Tamil, "வ|ண|க்|க|ம்|உ|ல|கொ|ண்|டு", true},
		{"Noto Sans Devanagari", language.Devanagari, "नमस्तेदुनियाक्षर्ी", false}, // it positions marks across spaces
	} {
		p := newPlan(t, sample.family, "")
		rtl := sample.script == language.Arabic || sample.script == language.Hebrew
		p = p.caches.Plan(Key{Face: p.key.Face, Features: p.key.Features, Script: sample.script, RTL: rtl})
		random, letters, cut := rand.New(rand.NewPCG(1, 0)), strings.Split(sample.letters+"    ", ""), 0
		if strings.Contains(sample.letters, "|") { // whole syllables, since HarfBuzz forgets some dotted circles of a long run
			letters = strings.Split(sample.letters+"| | | ", "|")
		}
		const count = 100
		for range count {
			runes := make([]string, 70)
			for i := range runes {
				runes[i] = letters[random.IntN(len(letters))]
			}
			text, start := strings.Join(runes, ""), len(strings.Join(runes[:random.IntN(3)], ""))
			got, ok := p.appendByWords(nil, text, start, len(text))
			if !ok {
				continue
			}
			cut++
			if want := p.appendInContext(nil, text, start, len(text)); !slices.Equal(got, want) {
				t.Fatalf("%s, %+q:\n got %v\nwant %v", sample.family, text, got, want)
			}
		}
		if cut > count*9/10 != sample.byWords {
			t.Errorf("%s: %d of %d texts were shaped by words", sample.family, cut, count)
		}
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
