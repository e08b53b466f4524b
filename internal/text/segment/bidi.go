package segment

import (
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	class "golang.org/x/text/unicode/bidi"
)

// go-text's resolver is quadratic in the length of a stretch without letters, and
// in the number of open isolates, so a paragraph is resolved in windows. A window
// ends between two letters of one direction outside all brackets and embeddings,
// where that changes nothing, or by force at limits that no prose reaches.
const (
	bidiWindow     = 32
	maxBidiWindow  = 1 << 15
	maxLetterless  = 512
	maxOpenControl = 32
)

// Bidi holds the memory for resolving levels. The zero value is ready. It is not
// safe for concurrent use.
type Bidi struct {
	paragraph bidi.Paragraph
	runes     []rune
}

// Levels sets levels[i] to the embedding level of byte i of text, which holds no newline.
func (b *Bidi) Levels(text string, rtl bool, levels []uint8) {
	if !rtl && !strings.ContainsFunc(text, raisesLevel) {
		clear(levels)
		return
	}
	direction := bidi.LeftToRight
	if rtl {
		direction = bidi.RightToLeft
	}
	for len(text) > 0 {
		done := plainLevels(text, rtl, levels)
		text, levels = text[done:], levels[done:]
		b.window(text)
		runs := b.paragraph.Segment(b.runes, direction)
		// The exported runs merge levels of one parity, which misplaces numbers
		// inside right-to-left text.
		resolved := reflect.ValueOf(&runs).Elem().FieldByName("levels")
		for i := range b.runes {
			_, size := utf8.DecodeRuneInString(text)
			fill(levels[:size], uint8(resolved.Index(i).Int()))
			text, levels = text[size:], levels[size:]
		}
	}
}

// plainLevels sets the levels of letters, and of the marks, spaces and punctuation
// between them, until it meets anything else. It returns the offset of the last letter.
func plainLevels(text string, rtl bool, levels []uint8) (lastLetter int) {
	var base uint8
	if rtl {
		base = 1
	}
	previous, pending := base, 0 // the last letter's level, and where the neutrals after it start
	for i := 0; i < len(text); {
		properties, size := class.LookupString(text[i:])
		if size == 0 || size == 1 && text[i] >= utf8.RuneSelf {
			break // it is not UTF-8
		}
		switch kind := properties.Class(); {
		case kind == class.L || kind == class.R || kind == class.AL:
			level := uint8(1)
			if kind == class.L {
				level = 2 * base
			}
			between := base // rules N1 and N2
			if level == previous {
				between = level
			}
			fill(levels[pending:i], between)
			fill(levels[i:i+size], level)
			previous, pending, lastLetter = level, i+size, i
		case kind == class.NSM || kind == class.BN:
			if pending == i {
				fill(levels[i:i+size], previous)
				pending += size
			}
		case kind == class.WS || kind == class.CS || kind == class.ES || kind == class.ON && !properties.IsBracket():
		default:
			return lastLetter
		}
		i += size
	}
	return lastLetter
}

func fill(levels []uint8, level uint8) {
	for i := range levels {
		levels[i] = level
	}
}

// window loads the next runes to resolve together.
func (b *Bidi) window(text string) {
	b.runes = b.runes[:0]
	var brackets, controls, letterless int
	previous := class.ON
	for _, r := range text {
		properties, _ := class.LookupRune(r)
		kind := properties.Class()
		letterless++
		switch kind {
		case class.L, class.R, class.AL:
			if kind == previous && brackets+controls == 0 && len(b.runes) >= bidiWindow {
				return
			}
			letterless = 0
		case class.LRE, class.RLE, class.LRO, class.RLO, class.LRI, class.RLI, class.FSI:
			controls++
		case class.PDF, class.PDI:
			controls = max(controls-1, 0)
		case class.B:
			r = '\t' // go-text would drop the rest
		default:
			if properties.IsOpeningBracket() {
				brackets++
			} else if properties.IsBracket() {
				brackets = max(brackets-1, 0)
			}
		}
		b.runes, previous = append(b.runes, r), kind
		if len(b.runes) == maxBidiWindow || letterless == maxLetterless || controls > maxOpenControl {
			return
		}
	}
}

// raisesLevel reports whether r can put any of a left-to-right paragraph above level 0.
func raisesLevel(r rune) bool {
	if r < 0x590 {
		return false
	}
	switch properties, _ := class.LookupRune(r); properties.Class() {
	case class.R, class.AL, class.AN, class.LRE, class.RLE, class.LRO, class.RLO, class.LRI, class.RLI, class.FSI:
		return true
	default:
		return false
	}
}
