package text

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// labels returns distinct labels of three words each.
func labels(count int, word func() string) []string {
	distinct := map[string]bool{}
	var all []string
	for len(all) < count {
		if label := word() + " " + word() + " " + word(); !distinct[label] {
			distinct[label], all = true, append(all, label)
		}
	}
	return all
}

// BenchmarkLabels shapes and measures 10,000 distinct labels. Cold starts from
// empty caches, with the font file loaded.
func BenchmarkLabels(b *testing.B) {
	random := seeded(1)
	known := vocabulary(random, 50)
	for _, source := range []struct {
		name string
		word func() string
	}{
		{"small vocabulary", func() string { return known[random.IntN(len(known))] }},
		{"new words", func() string { return randomWord(random) }},
	} {
		all := labels(10_000, source.word)
		measure := func(f *fixture) {
			for _, label := range all {
				widthOf(f.shape(label))
			}
		}
		b.Run(source.name+"/cold", func(b *testing.B) {
			b.ReportAllocs()
			measure(newFixture(b))
			for b.Loop() {
				measure(newFixture(b))
			}
		})
		b.Run(source.name+"/again", func(b *testing.B) {
			b.ReportAllocs()
			f := newFixture(b)
			measure(f)
			for b.Loop() {
				measure(f)
			}
		})
	}
}

// BenchmarkRows shapes the 20,000 labels of a table in a running daemon: a new
// number, and three words from a small vocabulary, for each row.
func BenchmarkRows(b *testing.B) {
	b.ReportAllocs()
	f, random := newFixture(b), seeded(1)
	adjectives, colours, nouns := vocabulary(random, 25), vocabulary(random, 11), vocabulary(random, 13)
	pick := func(words []string) string { return words[random.IntN(len(words))] }
	texts := make([]string, 20_000)
	for id := 0; b.Loop(); {
		b.StopTimer()
		for i := 0; i < len(texts); i, id = i+2, id+1 {
			texts[i], texts[i+1] = strconv.Itoa(id), pick(adjectives)+" "+pick(colours)+" "+pick(nouns)
		}
		b.StartTimer()
		for _, text := range texts {
			widthOf(f.shape(text))
		}
	}
}

// BenchmarkPrice takes a new string of digits as far as its glyph positions.
func BenchmarkPrice(b *testing.B) {
	for _, format := range []string{"%.2f", "%+.2f%%"} {
		b.Run(format, func(b *testing.B) {
			b.ReportAllocs()
			f, random := newFixture(b), seeded(1)
			prices := make([]string, 1<<18)
			for i := range prices {
				prices[i] = fmt.Sprintf(format, random.Float64()*1e5)
			}
			var buffer RunBuffer
			for i := 0; b.Loop(); i++ {
				f.shape(prices[i%len(prices)]).Layout(&wrapping, 100*geom.Px).Runs(0, &buffer)
			}
		})
	}
}

// BenchmarkParagraph shows by its rate in MB/s that time is linear in the text.
func BenchmarkParagraph(b *testing.B) {
	for _, size := range []int{10_000, 100_000, 1_000_000} {
		text := prose(seeded(1), size)
		b.Run(fmt.Sprintf("shape/%dkB", size/1000), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				newFixture(b).shape(text)
			}
		})
		b.Run(fmt.Sprintf("rewrap/%dkB", size/1000), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			p := newFixture(b).shape(text)
			for i := 0; b.Loop(); i++ {
				p.Layout(&wrapping, geom.Unit(300+i%600)*geom.Px)
			}
		})
	}
}

// BenchmarkScripts shapes 100 kB of sentences from the corpus, with warm caches.
func BenchmarkScripts(b *testing.B) {
	for _, sample := range corpus {
		b.Run(sample.name, func(b *testing.B) {
			f, text := newFixture(b), strings.Repeat(sample.text+" ", 100_000/len(sample.text))
			font := f.installed(b, style.Font{Family: sample.family, Size: 13, Weight: 400})
			f.shaper.Shape(text, font, sample.direction, nil)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				f.shaper.Shape(text, font, sample.direction, nil)
			}
		})
	}
}

// BenchmarkNewWords shapes 100 kB in which hardly a word recurs, with empty caches.
func BenchmarkNewWords(b *testing.B) {
	for _, sample := range corpus {
		if sample.direction != style.RTL {
			continue
		}
		b.Run(sample.name, func(b *testing.B) {
			random, letters, text := seeded(1), []rune(sample.text), []rune{}
			for range 50_000 {
				text = append(text, letters[random.IntN(len(letters))])
			}
			for b.Loop() {
				f := newFixture(b)
				f.shaper.Shape(string(text), f.installed(b, style.Font{Family: sample.family, Size: 13, Weight: 400}), sample.direction, nil)
			}
		})
	}
}

// BenchmarkHostile shapes, wraps and draws the worst texts, at two sizes that must show one rate.
func BenchmarkHostile(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(hostileTexts)) {
		for _, size := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%dkB", name, size/1000), func(b *testing.B) {
				f, text := newFixture(b), strings.Repeat(hostileTexts[name], size/len(hostileTexts[name]))
				f.shape(hostileTexts[name])
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					f.shape(text).Layout(&wrapping, 300*geom.Px).RunsBetween(0, 0, 300*geom.Px, new(RunBuffer))
				}
			})
		}
	}
}
