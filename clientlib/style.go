package clientlib

import (
	"math"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// CSS sets any property or shorthand, written as in a style sheet. Like every
// method that sets a property, it overrides earlier ones. An invalid setting is
// left out, and reported to [Options.OnError] when e is shown.
func (e Element) CSS(name, value string) Element { return e.styled(e.rule.parse(name, value)) }

// Set gives a longhand property a value.
func (e Element) Set(id property.ID, value property.Value) Element {
	return e.styled(e.rule.declare(property.Declaration{Property: id, Value: value}))
}

// Declare applies ready-made declarations, in order. They are one setting: if one is invalid, all are left out.
func (e Element) Declare(declarations ...property.Declaration) Element {
	return e.styled(e.rule.declareAll(declarations))
}

// Apply sets every property that s sets.
func (e Element) Apply(s Style) Element { return e.styled(e.rule.apply(s.rule, 0)) }

// ApplyIf applies s if condition holds.
func (e Element) ApplyIf(condition bool, s Style) Element {
	if condition {
		return e.Apply(s)
	}
	return e
}

// Hover has the daemon apply s while the pointer is over e.
func (e Element) Hover(s Style) Element { return e.styled(e.rule.apply(s.rule, style.Hover)) }

// Pressed has the daemon apply s while a button is held on e.
func (e Element) Pressed(s Style) Element { return e.styled(e.rule.apply(s.rule, style.Pressed)) }

func (e Element) styled(r *rule) Element {
	e.rule = r
	return e
}

func (e Element) color(c Color, p properties) Element { return e.styled(e.rule.color(p, c)) }

func (e Element) number(n float32, p properties) Element {
	e.rule = e.rule.exact(signature{p, valueNumber, uint64(math.Float32bits(n))})
	return e
}

func (e Element) keyword(id property.ID, k uint8) Element {
	e.rule = e.rule.exact(signature{properties(id), valueKeyword, uint64(k)})
	return e
}
