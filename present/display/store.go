package display

import "math/bits"

// Span is a range of a [Store]. The zero value is empty.
type Span struct{ First, Len uint32 }

// End returns the index after the last.
func (s Span) End() uint32 { return s.First + s.Len }

// Store holds primitives at places that never move, and remembers which were
// written. The zero value is empty. It is not safe for concurrent use.
type Store[T any] struct {
	values  []T
	free    [33][]uint32 // starts of unused blocks, by the logarithm of their size
	written []Span
}

// maxWritten bounds the spans that wait for a painter which never asks for them.
const maxWritten = 256

// sizeClass rounds blocks up to a power of two, so that a label which gains a
// digit usually finds its own block again.
func sizeClass(n uint32) int { return bits.Len32(n - 1) }

// Add copies values into the store and returns their place.
func (s *Store[T]) Add(values ...T) Span {
	if len(values) == 0 {
		return Span{}
	}
	span := Span{First: uint32(len(s.values)), Len: uint32(len(values))}
	class := sizeClass(span.Len)
	if free := s.free[class]; len(free) > 0 {
		span.First, s.free[class] = free[len(free)-1], free[:len(free)-1]
	} else {
		s.values = append(s.values, make([]T, 1<<class)...)
	}
	copy(s.values[span.First:], values)
	s.markWritten(span)
	return span
}

func (s *Store[T]) markWritten(span Span) {
	if n := len(s.written); n > 0 {
		last := &s.written[n-1]
		if span.First >= last.First && span.First <= last.End()+span.Len {
			last.Len = max(last.End(), span.End()) - last.First
			return
		}
	}
	if len(s.written) == maxWritten {
		s.written, span = s.written[:0], Span{Len: uint32(len(s.values))}
	}
	s.written = append(s.written, span)
}

// Remove gives back a span that Add returned.
func (s *Store[T]) Remove(span Span) {
	if span.Len > 0 {
		class := sizeClass(span.Len)
		s.free[class] = append(s.free[class], span.First)
	}
}

// At returns the values in span, which the caller must not change.
func (s *Store[T]) At(span Span) []T { return s.values[span.First:span.End()] }

// All returns the whole store, unused places included.
func (s *Store[T]) All() []T { return s.values }

// TakeWritten returns the spans written since the last call. They are valid
// until the next Add.
func (s *Store[T]) TakeWritten() []Span {
	written := s.written
	s.written = s.written[:0]
	return written
}

// Mirror is a painter's copy of primitives or of a texture, such as a GPU buffer.
type Mirror interface {
	// Release frees the copy. It may be called from any goroutine.
	Release()
}

// Primitives holds what one client draws in one window.
type Primitives struct {
	Shapes  Store[Shape]
	Sprites Store[Sprite]
	Stops   Store[Stop]
	// Mirror is for the one painter that keeps a copy.
	Mirror Mirror
}

// Release empties p and frees its mirror.
func (p *Primitives) Release() {
	if p.Mirror != nil {
		p.Mirror.Release()
	}
	*p = Primitives{}
}
