package property

import (
	"sync"

	"github.com/compositord/compositord/layout/style"
)

// workspace is where a style is computed. The table's functions make it escape.
type workspace struct {
	computed style.Style
	scope
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Compute returns the style of a node that declares d and is in states. A nil
// parent makes it the root. No length is left in ems, except a line height
// given as a bare number, which inherits as a multiple. Colour tokens stay
// unresolved.
func Compute(d Declared, states style.State, parent *style.Style) style.Style {
	work := workspaces.Get().(*workspace)
	defer workspaces.Put(work)
	work.computed = defaults
	computed := &work.computed
	if parent == nil {
		parent = &defaults
	}
	work.scope = scope{style: computed, parent: parent}

	for _, definition := range inheriting {
		definition.copy(computed, parent)
	}
	for i := range d.entries {
		if e := &d.entries[i]; e.State&^states == 0 {
			e.apply(&work.scope)
		}
	}
	box := &computed.Layout
	box.OverflowX, box.OverflowY = coupled(box.OverflowX, box.OverflowY), coupled(box.OverflowY, box.OverflowX)
	return *computed
}

func (e *entry) apply(s *scope) {
	switch definition := byID[e.Property]; e.Value.kind {
	case kindInitial:
		definition.copy(s.style, &defaults)
	case kindInherit:
		definition.copy(s.style, s.parent)
	default:
		definition.set(e, s)
	}
}

// coupled applies CSS's rule that a box scrolls in both axes or in neither.
func coupled(axis, other style.Overflow) style.Overflow {
	switch {
	case other == style.OverflowVisible || other == style.OverflowClip:
		return axis
	case axis == style.OverflowVisible:
		return style.OverflowAuto
	case axis == style.OverflowClip:
		return style.OverflowHidden
	}
	return axis
}

// Effect is a set of things that a change of style invalidates.
type Effect uint8

// The effects.
const (
	AffectsLayout    Effect = 1 << iota // Style.Layout differs
	AffectsShaping                      // Text.Font or the direction differs
	AffectsFlow                         // Text.Flow differs
	AffectsPaint                        // the node is drawn differently, even if no box moves
	AffectsTransform                    // a transform property or the opacity differs
	AffectsChildren                     // a property that inherits differs
	AffectsInput                        // the node takes the pointer differently
	AffectsMotion                       // Style.Motion differs
)

// Compare returns the effects of changing a node's style from a to b.
func Compare(a, b *style.Style) Effect {
	var effect Effect
	for i := range table {
		if d := &table[i]; d.effect&^effect != 0 && !d.equal(a, b) {
			effect |= d.effect
		}
	}
	return effect
}

// Differ reports whether changing a node's style from a to b has any of some
// effects. It is quicker than [Compare], which has to find them all.
func Differ(a, b *style.Style, effects Effect) bool {
	for i := range table {
		if d := &table[i]; d.effect&effects != 0 && !d.equal(a, b) {
			return true
		}
	}
	return false
}
