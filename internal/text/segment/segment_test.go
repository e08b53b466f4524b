package segment

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/segmenter"
)

func randomText(seed uint64, fragments ...string) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for range 3000 {
		text.WriteString(fragments[random.IntN(len(fragments))])
	}
	return text.String()
}

func TestWindowsChangeNoBoundary(t *testing.T) {
	for seed := range uint64(10) {
		text := randomText(seed, "漢", "「", "」", "。", "ゃ", "é", "e\u0301", "🇩", "👩‍👩‍👧", "क्षि", "—", "€", "٣")
		var whole segmenter.Segmenter
		whole.Init([]rune(text))
		want, got := make([]Boundary, len(text)), make([]Boundary, len(text))
		for graphemes := whole.GraphemeIterator(); graphemes.Next(); {
			want[graphemes.Grapheme().OffsetInBytes] = Grapheme
		}
		for lines := whole.LineIterator(); lines.Next(); {
			if at := lines.Line().OffsetInBytes; at > 0 && want[at] != 0 {
				want[at] |= LineBreak
			}
		}
		new(Segmenter).Boundaries(text, got)
		for i := range want {
			if got[i] != want[i] {
				t.Fatalf("seed %d: between %+q and %+q got %b, want %b", seed, text[max(i-12, 0):i], text[i:min(i+12, len(text))], got[i], want[i])
			}
		}
	}
}

func TestWindowsChangeNoDirection(t *testing.T) {
	for seed := range uint64(10) {
		text := randomText(seed, "word", "אבג", "مرحبا", " ", " ", "12", "٣", ",", "-", "(ab אב)", "[אב 1]", "\u2067ab אב\u2069", "\t")
		runs := new(bidi.Paragraph).SegmentString(text, bidi.LeftToRight+bidi.Direction(seed%2))
		levels := make([]uint8, len(text))
		new(Bidi).Levels(text, seed%2 == 1, levels)
		index, run := 0, 0
		for i := range text {
			if index == runs.Run(run).End {
				run++
			}
			if index++; levels[i]%2 == 0 != runs.Run(run).IsLeftToRight() {
				t.Fatalf("seed %d: byte %d has level %d", seed, i, levels[i])
			}
		}
	}
}
