package ipc

import (
	"fmt"
	"slices"
	"strings"
)

// Semantics says what a node is, to assistive technology and to tests. It
// changes neither how the node looks nor how it takes input.
type Semantics struct {
	Role Role `json:"role,omitempty"`
	// Label is the node's name. Without one, a node whose role is
	// [Role.NamedByContent] is named by its text, and an editor by its placeholder.
	Label       string `json:"label,omitempty"`
	Description string `json:"description,omitempty"`
	States      States `json:"states,omitempty"`
	Range       Range  `json:"range,omitzero"`
}

// Range is a number between two others, as a slider shows. The zero value is none.
type Range struct {
	Value float64 `json:"value"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Step  float64 `json:"step"` // 0 if the value is continuous
}

// Role is what a node is for.
type Role uint8

// The roles. With RoleNone, an editor is a text field and a virtual list a list.
const (
	RoleNone Role = iota

	// The roles from here to RoleStatus are named by their content.

	RoleButton
	RoleLink
	RoleCheckbox
	RoleSwitch
	RoleRadio
	RoleOption
	RoleTab
	RoleMenuItem
	RoleTooltip
	RoleHeading
	RoleLabel
	RoleListItem
	RoleRow
	RoleCell
	RoleColumnHeader
	RoleAlert
	RoleStatus

	RoleLog
	RoleGroup
	RoleRadioGroup
	RoleSlider
	RoleTextField
	RoleTextArea
	RoleSelect
	RoleListBox
	RoleTabList
	RoleTabPanel
	RoleMenu
	RoleMenuBar
	RoleToolbar
	RoleNavigation
	RoleDialog
	RoleAlertDialog
	RoleProgressBar
	RoleSpinner
	RoleSeparator
	RoleSplitter
	RoleList
	RoleTable
	RoleImage
	RoleChart

	// LastRole is the highest role of this version.
	LastRole Role = iota - 1
)

var roleNames = [LastRole + 1]string{
	"none", "button", "link", "checkbox", "switch", "radio", "option", "tab", "menu-item", "tooltip", "heading", "label",
	"list-item", "row", "cell", "column-header", "alert", "status", "log", "group", "radio-group", "slider", "text-field",
	"text-area", "select", "list-box", "tab-list", "tab-panel", "menu", "menu-bar", "toolbar", "navigation", "dialog",
	"alert-dialog", "progress-bar", "spinner", "separator", "splitter", "list", "table", "image", "chart",
}

// NamedByContent reports whether the text within such a node is its default label.
func (r Role) NamedByContent() bool { return r != RoleNone && r < RoleLog }

func (r Role) String() string {
	if r > LastRole {
		return fmt.Sprintf("role %d", uint8(r))
	}
	return roleNames[r]
}

// MarshalText returns the role's name.
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a role's name.
func (r *Role) UnmarshalText(name []byte) error {
	i := slices.Index(roleNames[:], string(name))
	if i < 0 {
		return fmt.Errorf("unknown role %q", name)
	}
	*r = Role(i)
	return nil
}

// States is a set of conditions that an app says a node is in. The daemon
// itself knows which nodes are focused or disabled.
type States uint32

// The states.
const (
	StateChecked States = 1 << iota
	StateMixed          // neither checked nor not
	StateSelected
	StateExpanded
	StateCollapsed
	StatePressed // a toggle button that is on
	StateInvalid
	StateRequired
	StateBusy
	StateModal
	StateAscending // a column header by which the rows are sorted
	StateDescending

	// AllStates is every state of this version.
	AllStates States = 1<<iota - 1
)

var stateNames = []string{
	"checked", "mixed", "selected", "expanded", "collapsed", "pressed", "invalid", "required", "busy", "modal", "ascending", "descending",
}

// String returns the states' names, with a space between two.
func (s States) String() string {
	var names []string
	for i, name := range stateNames {
		if s&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

// MarshalText returns what String does.
func (s States) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what String returns.
func (s *States) UnmarshalText(names []byte) error {
	*s = 0
	for name := range strings.FieldsSeq(string(names)) {
		i := slices.Index(stateNames, name)
		if i < 0 {
			return fmt.Errorf("unknown state %q", name)
		}
		*s |= 1 << i
	}
	return nil
}

// SetSemantics implements [Operations].
func (c *operationCoder) SetSemantics(id NodeID, s Semantics) error {
	start(c, opSetSemantics, &id)
	octet(&c.coder, &s.Role)
	c.string(&s.Label)
	c.string(&s.Description)
	unsigned(&c.coder, &s.States)
	ranged := s.Range != Range{}
	if c.bool(&ranged); ranged {
		for _, number := range [...]*float64{&s.Range.Value, &s.Range.Min, &s.Range.Max, &s.Range.Step} {
			c.double(number)
		}
	}
	if c.done() {
		return nil
	}
	return c.to.SetSemantics(id, s)
}
