package segment

import (
	"math/rand/v2"
	"reflect"
	"slices"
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

func TestPlainTextHasTheLibrarysLevels(t *testing.T) {
	for seed := range uint64(20) {
		text := randomText(seed, "word", "אבג", "مَرحبا", "é", " ", " ", " ", ", ", "-", "!", "\u0301", "\u200c", "👍", "word ", "אבג ", "ب ", "x\xe0\x80", "\xff1")
		text = text[strings.IndexByte(text, ' ')*int(seed/2%2):]
		runs := new(bidi.Paragraph).Segment([]rune(text), bidi.LeftToRight+bidi.Direction(seed%2))
		want, levels, index := reflect.ValueOf(runs).FieldByName("levels"), make([]uint8, len(text)), 0
		new(Bidi).Levels(text, seed%2 == 1, levels)
		for i := range text {
			if level := want.Index(index).Int(); int64(levels[i]) != level {
				t.Fatalf("seed %d: between %+q and %+q the level is %d, want %d", seed, text[max(i-12, 0):i], text[i:min(i+12, len(text))], levels[i], level)
			}
			index++
		}
	}
}

func TestPlainWordsHaveTheLibrarysBoundaries(t *testing.T) {
	var s Segmenter
	check := func(text string) {
		want, got := make([]Boundary, len(text)), make([]Boundary, len(text))
		s.unicodeBoundaries(text, 0, 0, len(text), want)
		if s.Boundaries(text, got); !slices.Equal(got, want) {
			t.Fatalf("%+q:\n got %v\nwant %v", text, got, want)
		}
	}
	for r := rune(0x80); r < 0xe000; r += 1 + r/0x2000*9 {
		check(strings.ReplaceAll("é_é_漢_ _, ___ 한_! é_", "_", string(r)))
	}
	text := []rune(randomText(1, "漢字", "é", "\u0301", "привет", "สวัสดี", "שָׁלוֹם", "한", "«", "»", "\u0600", "\u00ad", " ", " ", " ", ", ", ". ", "！"))
	for start := range 3000 {
		check(string(text[start:][:20]))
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
