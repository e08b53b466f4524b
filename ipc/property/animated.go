package property

import (
	"iter"

	"github.com/compositord/compositord/layout/style"
)

// span is the range of the numbers in a value. Only types that can be animated have one.
type span struct{ least, most float64 }

var unbounded = &span{-infinity, infinity}

// spanning returns t as a type that can be animated within s, or if that is nil, cannot.
func (t valueType[T]) spanning(s *span) valueType[T] {
	t.span = s
	return t
}

// animates leaves out fonts, since each frame would shape text anew and ems would lag.
func (d *definition) animates() bool { return d.span != nil && d.effect&AffectsShaping == 0 }

// Animates reports whether transitions and keyframes can change the property.
func (id ID) Animates() bool { return animated.Has(uint8(id)) }

// Animated returns the properties that can be animated, in order.
func Animated() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for i := range table {
			if d := &table[i]; d.animates() && !yield(d.id) {
				return
			}
		}
	}
}

// Effect returns what a change to the property invalidates.
func (id ID) Effect() Effect { return byID[id].effect }

// Field returns a pointer to the property's field of s.
func (id ID) Field(s *style.Style) any { return byID[id].field(s) }

// Equal reports whether the property has the same value in a and b.
func (id ID) Equal(a, b *style.Style) bool { return byID[id].equal(a, b) }

// Clamp returns the number nearest to n that a property which can be animated allows.
func (id ID) Clamp(n float64) float32 {
	s := byID[id].span
	return saturate(max(s.least, min(n, s.most)))
}

// Properties returns the properties that d declares for no particular state, in order.
func (d Declared) Properties() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for i := range d.entries {
			if e := &d.entries[i]; e.State == 0 && !yield(e.Property) {
				return
			}
		}
	}
}

// Overlay sets in s those of [Declared.Properties] that can be animated, as a
// keyframe does. Ems refer to the font size of s, and a nil parent makes it the root.
func (d Declared) Overlay(s, parent *style.Style) {
	if parent == nil {
		parent = &defaults
	}
	within := scope{style: s, parent: parent}
	for i := range d.entries {
		if e := &d.entries[i]; e.State == 0 && e.Property.Animates() {
			e.apply(&within)
		}
	}
}
