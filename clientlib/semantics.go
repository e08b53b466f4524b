package clientlib

import "github.com/compositord/compositord/ipc"

// What an element says of itself to screen readers and tests. None of it changes
// how the element looks or takes input.
type (
	// Semantics is an element's role, label, description, states and value.
	Semantics = ipc.Semantics
	// Role is what an element is for.
	Role = ipc.Role
	// States is a set of the conditions that [Element.Is] sets.
	States = ipc.States
)

// The roles. An editor and a virtual list have theirs without asking.
const (
	RoleNone         = ipc.RoleNone
	RoleButton       = ipc.RoleButton
	RoleLink         = ipc.RoleLink
	RoleCheckbox     = ipc.RoleCheckbox
	RoleSwitch       = ipc.RoleSwitch
	RoleRadio        = ipc.RoleRadio
	RoleOption       = ipc.RoleOption
	RoleTab          = ipc.RoleTab
	RoleMenuItem     = ipc.RoleMenuItem
	RoleTooltip      = ipc.RoleTooltip
	RoleHeading      = ipc.RoleHeading
	RoleLabel        = ipc.RoleLabel
	RoleListItem     = ipc.RoleListItem
	RoleRow          = ipc.RoleRow
	RoleCell         = ipc.RoleCell
	RoleColumnHeader = ipc.RoleColumnHeader
	RoleAlert        = ipc.RoleAlert
	RoleStatus       = ipc.RoleStatus
	RoleLog          = ipc.RoleLog
	RoleGroup        = ipc.RoleGroup
	RoleRadioGroup   = ipc.RoleRadioGroup
	RoleSlider       = ipc.RoleSlider
	RoleTextField    = ipc.RoleTextField
	RoleTextArea     = ipc.RoleTextArea
	RoleSelect       = ipc.RoleSelect
	RoleListBox      = ipc.RoleListBox
	RoleTabList      = ipc.RoleTabList
	RoleTabPanel     = ipc.RoleTabPanel
	RoleMenu         = ipc.RoleMenu
	RoleMenuBar      = ipc.RoleMenuBar
	RoleToolbar      = ipc.RoleToolbar
	RoleNavigation   = ipc.RoleNavigation
	RoleDialog       = ipc.RoleDialog
	RoleAlertDialog  = ipc.RoleAlertDialog
	RoleProgressBar  = ipc.RoleProgressBar
	RoleSpinner      = ipc.RoleSpinner
	RoleSeparator    = ipc.RoleSeparator
	RoleSplitter     = ipc.RoleSplitter
	RoleList         = ipc.RoleList
	RoleTable        = ipc.RoleTable
	RoleImage        = ipc.RoleImage
	RoleChart        = ipc.RoleChart
)

// The states.
const (
	StateChecked    = ipc.StateChecked
	StateMixed      = ipc.StateMixed
	StateSelected   = ipc.StateSelected
	StateExpanded   = ipc.StateExpanded
	StateCollapsed  = ipc.StateCollapsed
	StatePressed    = ipc.StatePressed
	StateInvalid    = ipc.StateInvalid
	StateRequired   = ipc.StateRequired
	StateBusy       = ipc.StateBusy
	StateModal      = ipc.StateModal
	StateAscending  = ipc.StateAscending
	StateDescending = ipc.StateDescending
)

// Role says what e is for.
func (e Element) Role(role Role) Element {
	return e.describe(func(s *Semantics) { s.Role = role })
}

// Label names e for those who cannot see it. Without one, a button, tab, cell or
// the like is named by the text within it, and an editor by its placeholder.
func (e Element) Label(label string) Element {
	return e.describe(func(s *Semantics) { s.Label = label })
}

// Description adds to e's label, as a hint or an error message does.
func (e Element) Description(description string) Element {
	return e.describe(func(s *Semantics) { s.Description = description })
}

// Is says whether e is in some states, as in Is(StateChecked, done).
func (e Element) Is(states States, on bool) Element {
	return e.describe(func(s *Semantics) {
		if s.States &^= states; on {
			s.States |= states
		}
	})
}

// Expanded says that e opens and closes, and which it is now.
func (e Element) Expanded(open bool) Element {
	return e.Is(StateExpanded, open).Is(StateCollapsed, !open)
}

// Range says which number e shows, as a slider or a progress bar does. A step of 0 is continuous.
func (e Element) Range(value, least, most, step float64) Element {
	return e.describe(func(s *Semantics) { s.Range = ipc.Range{Value: value, Min: least, Max: most, Step: step} })
}

func (e Element) describe(change func(*Semantics)) Element {
	both := &struct { // in one allocation
		detail
		own Semantics
	}{*e.detail.get(), orNone(e.detail.get().semantics)}
	change(&both.own)
	both.semantics, e.detail = &both.own, &both.detail
	return e
}

func orNone(s *Semantics) Semantics {
	if s == nil {
		return Semantics{}
	}
	return *s
}

func (t *tree) sendSemantics(n *node, now, before *Semantics) {
	if now != before && orNone(now) != orNone(before) {
		t.ops.SetSemantics(n.id, orNone(now))
	}
}
