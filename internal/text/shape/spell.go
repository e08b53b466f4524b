package shape

import (
	"unicode/utf8"

	"github.com/compositord/compositord/internal/bulk"
)

// Scratch holds the memory for shaping one run. The zero value is ready.
type Scratch struct {
	letters  []*letter
	suspects []int32 // letters that form a suspect pair with the next
	bound    []bool  // for each letter: a rule may involve it
	steps    int     // that matching may still take
}

// spell shapes text[start:end] from the alphabet, if all of it is letters.
//
// A letter that no rule can involve has the glyph that it has alone, and affects
// its neighbours only by kerning. Most text has no other kind.
func (p *Plan) spell(dst []Glyph, s *Scratch, text string, start, end int) ([]Glyph, bool) {
	dst = bulk.Grow(dst, end-start)
	out := dst[len(dst):][:end-start]
	s.suspects = s.suspects[:0]
	var previous *letter
	count := 0
	for i, r := range text[start:end] {
		var l *letter
		if uint32(r) < utf8.RuneSelf {
			l = p.alphabet.ascii[r].Load()
		}
		if l == nil {
			l = p.letter(r)
		}
		if l == notLetter {
			return dst, false
		}
		g := &out[count]
		*g = l.glyph
		g.Cluster = int32(start + i)
		if previous != nil {
			k := previous.remembered(r)
			if k.second() != r {
				k = p.learnPair(previous, l)
			}
			k.kern(&out[count-1], g)
			if k&suspect != 0 {
				s.suspects = append(s.suspects, int32(count-1))
			}
		}
		previous = l
		count++
	}
	if len(s.suspects) > 0 {
		s.letters = bulk.Grow(s.letters[:0], count)
		for _, r := range text[start:end] {
			s.letters = append(s.letters, p.letter(r))
		}
		bound, ok := p.bind(s)
		if !ok {
			return dst, false
		}
		if bound {
			return p.spellAroundWords(dst, s, text, start), true
		}
	}
	return dst[:len(dst)+count], true
}

// spellAroundWords has HarfBuzz shape each stretch of bound letters, together with
// a free letter on either side, so that every seam lies between two free letters.
func (p *Plan) spellAroundWords(dst []Glyph, s *Scratch, text string, offset int) []Glyph {
	letters, bound := s.letters, s.bound
	for i := 0; i < len(letters); {
		first, seam, end := i, len(dst), offset+letters[i].size
		for i++; i < len(letters) && (bound[i-1] || bound[i]); i++ {
			end += letters[i].size
		}
		if i == first+1 {
			dst = append(dst, letters[first].glyph)
			dst[seam].Cluster = int32(offset)
		} else {
			dst = p.appendWord(dst, text, offset, end)
		}
		if offset = end; first > 0 {
			p.pair(letters[first-1], letters[first]).kern(&dst[seam-1], &dst[seam])
		}
	}
	return dst
}
