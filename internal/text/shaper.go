package text

import (
	"github.com/compositord/compositord/internal/text/shape"
	"github.com/compositord/compositord/layout/style"
)

// Span sets the bytes from Start to End apart, in a font of their own unless that
// is nil. A grapheme belongs to the span that holds its first byte. Spans in equal
// fonts are shaped together, so that colouring a letter moves nothing.
type Span struct {
	Start, End int
	Font       *Font
}

// Shaper shapes text for one client. It is not safe for concurrent use.
type Shaper struct {
	library *Library
	// plans remembers the last few, so that most text asks the shared cache for none.
	plans    [16]*shape.Plan
	nextPlan int
}

// NewShaper returns a shaper. It holds no buffers between calls.
func (l *Library) NewShaper() *Shaper { return &Shaper{library: l} }

// Lengths in bytes.
const (
	maxString = 1024
	maxFigure = 24
)

// worthCaching leaves out long texts, and figures such as prices, times and serial
// numbers, which are endless and cost little more to spell than to look up.
func worthCaching(text string) bool {
	if len(text) > maxFigure {
		return len(text) <= maxString
	}
	digits := 0
	for i := range len(text) {
		if text[i]-'0' < 10 {
			digits++
		}
	}
	return digits < 3 || 2*digits < len(text)
}

// Shape shapes text, whose base direction is given. Spans are ordered and do not
// overlap. Time is linear in the text, whatever its bytes.
//
// The paragraph and the cache keep text, so it should not be a small part of a large string.
func (s *Shaper) Shape(text string, font *Font, direction style.Direction, spans []Span) *Paragraph {
	key, shared := stringKey{text, font.style, direction}, len(spans) == 0 && worthCaching(text)
	if shared {
		if p, ok := s.library.strings.Get(key); ok {
			return p
		}
	}
	p := build(s, text, font, direction == style.RTL, spans)
	if shared {
		s.library.strings.Offer(key, p, p.Bytes())
	}
	return p
}

func (s *Shaper) plan(key shape.Key) *shape.Plan {
	for _, plan := range s.plans {
		if plan != nil && plan.Key() == key {
			return plan
		}
	}
	plan := s.library.shapes.Plan(key)
	s.plans[s.nextPlan] = plan
	s.nextPlan = (s.nextPlan + 1) % len(s.plans)
	return plan
}
