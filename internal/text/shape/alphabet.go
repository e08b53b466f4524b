package shape

import (
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"github.com/compositord/compositord/internal/text/fonts"
	"github.com/compositord/compositord/internal/text/lookups"
)

const (
	// alphabetEnd is past the letters, punctuation and symbols of Latin, Greek and Cyrillic text.
	alphabetEnd = 0x2c00
	pageSize    = 128
	// maxLetters bounds the memory of one alphabet.
	maxLetters = 512
)

// alphabet holds the metrics of a plan's letters, and of their pairs. It learns
// each from HarfBuzz at first sight. Readers take no lock.
type alphabet struct {
	rules func() *lookups.Rules // nil if the font has no simple ones
	ascii page
	pages [alphabetEnd / pageSize]atomic.Pointer[page]
	count atomic.Int32
}

type page [pageSize]atomic.Pointer[letter]

// letter is a character that is one glyph when it stands alone.
type letter struct {
	lookups.Profile
	glyph Glyph
	r     rune
	size  int // in UTF-8
	// pairs is indexed by the low bits of the next character.
	pairs [pageSize]atomic.Uint64
}

// notLetter marks a character that needs the real shaper.
var notLetter = new(letter)

func newAlphabet(p *Plan) *alphabet {
	if script := p.key.Script; p.key.RTL || script != language.Latin && script != language.Greek && script != language.Cyrillic {
		return nil
	}
	a := &alphabet{rules: sync.OnceValue(func() (rules *lookups.Rules) {
		if fonts.Guard(func() error { rules = lookups.Read(p.key.Face.Font(), p.features); return nil }) == nil && rules != nil {
			p.grow(rules.Bytes())
		}
		return rules
	})}
	a.pages[0].Store(&a.ascii)
	return a
}

// letter returns the letter of r, or notLetter.
func (p *Plan) letter(r rune) *letter {
	a := p.alphabet
	if r >= alphabetEnd {
		return notLetter
	}
	slots := &a.pages[r/pageSize]
	if slots.Load() == nil && slots.CompareAndSwap(nil, new(page)) {
		p.grow(int(unsafe.Sizeof(page{})))
	}
	slot := &slots.Load()[r%pageSize]
	if slot.Load() == nil {
		if l := p.learnLetter(r); slot.CompareAndSwap(nil, l) && l != notLetter {
			a.count.Add(1)
			p.grow(int(unsafe.Sizeof(*l)) + l.Bytes())
		}
	}
	return slot.Load()
}

func (p *Plan) learnLetter(r rune) *letter {
	const fractionSlash = 0x2044 // which turns features on around it
	if r == fractionSlash || unicode.IsMark(r) || harfbuzz.IsDefaultIgnorable(r) || r >= utf8.RuneSelf && p.alphabet.count.Load() >= maxLetters {
		return notLetter
	}
	nominal, found := p.key.Face.Font().NominalGlyph(r)
	if !found || p.alphabet.rules() == nil {
		return notLetter
	}
	text := string(r)
	l, plain := &letter{r: r, size: len(text)}, false
	if fonts.Guard(func() error { l.Profile, plain = p.alphabet.rules().Profile(uint16(nominal)); return nil }) != nil || !plain {
		return notLetter
	}
	alone := p.appendShaped(nil, text, 0, len(text))
	if len(alone) != 1 {
		return notLetter
	}
	l.glyph = alone[0]
	return l
}

// pair is what standing side by side does to two letters. From the top, it holds the
// second character in 14 bits, two flags, and in 16 bits each the changes to the
// first one's advance, the second one's advance and the second one's offset.
type pair uint64

const (
	suspect   pair = 1 << 48 // a rule may bind the two
	irregular pair = 1 << 49 // one does, even when they stand alone
)

func (k pair) second() rune { return rune(k >> 50) }

func (k pair) kern(first, second *Glyph) {
	first.Advance += int32(int16(k >> 32))
	second.Advance += int32(int16(k >> 16))
	second.DX += int32(int16(k))
}

// remembered returns the pair of l and next, or of l and some other character.
func (l *letter) remembered(next rune) pair { return pair(l.pairs[uint32(next)%pageSize].Load()) }

func (p *Plan) pair(first, second *letter) pair {
	if k := first.remembered(second.r); k.second() == second.r {
		return k
	}
	return p.learnPair(first, second)
}

func (p *Plan) learnPair(first, second *letter) pair {
	var room [2]Glyph
	text := string(first.r) + string(second.r)
	k := suspect | irregular
	if shaped := p.appendShaped(room[:0], text, 0, len(text)); len(shaped) == 2 {
		a, b := first.glyph, second.glyph
		b.Cluster = int32(first.size)
		change := pair(uint16(shaped[0].Advance-a.Advance))<<32 | pair(uint16(shaped[1].Advance-b.Advance))<<16 | pair(uint16(shaped[1].DX-b.DX))
		if change.kern(&a, &b); a == shaped[0] && b == shaped[1] {
			k = change
		}
	}
	if k |= pair(second.r) << 50; mayBind(first, second) {
		k |= suspect
	}
	first.pairs[second.r%pageSize].Store(uint64(k))
	return k
}
