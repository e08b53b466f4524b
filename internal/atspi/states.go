package atspi

import (
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene/access"
)

// state is an AtspiStateType, and when an object is in it.
type state struct {
	bit   uint
	name  string
	holds func(*access.Object) bool
}

// states holds all that an object can be in.
var states = []state{
	{1, "active", flagged(access.Active)},
	{3, "busy", said(ipc.StateBusy)},
	{4, "checked", said(ipc.StateChecked)},
	{5, "collapsed", said(ipc.StateCollapsed)},
	{7, "editable", flagged(access.Editable)},
	{8, "enabled", flagged(access.Enabled)},
	{9, "expandable", said(ipc.StateExpanded | ipc.StateCollapsed)},
	{10, "expanded", said(ipc.StateExpanded)},
	{11, "focusable", flagged(access.Focusable)},
	{16, "modal", said(ipc.StateModal)},
	{17, "multi-line", flagged(access.Multiline)},
	{20, "pressed", said(ipc.StatePressed)},
	{22, "selectable", isChoice},
	{23, "selected", said(ipc.StateSelected)},
	{24, "sensitive", flagged(access.Enabled)},
	{30, "visible", flagged(access.Visible)},
	{25, "showing", flagged(access.Showing)},
	{26, "single-line", func(o *access.Object) bool { return o.Kind == ipc.KindEditor && !o.Is(access.Multiline) }},
	{28, "transient", func(o *access.Object) bool { return o.ID.Row != 0 }},
	{31, "manages-descendants", func(o *access.Object) bool { return o.Kind == ipc.KindList }},
	{32, "indeterminate", said(ipc.StateMixed)},
	{33, "required", said(ipc.StateRequired)},
	{36, "invalid-entry", said(ipc.StateInvalid)},
	{38, "selectable-text", flagged(access.Selectable)},
	{41, "checkable", playing(ipc.RoleCheckbox, ipc.RoleSwitch, ipc.RoleRadio)},
	{42, "has-popup", playing(ipc.RoleSelect)},
	{43, "read-only", func(o *access.Object) bool { return o.Kind == ipc.KindEditor && !o.Is(access.Editable) }},
	{12, "focused", flagged(access.Focused)},
}

func flagged(flags access.Flags) func(*access.Object) bool {
	return func(o *access.Object) bool { return o.Is(flags) }
}

func said(states ipc.States) func(*access.Object) bool {
	return func(o *access.Object) bool { return o.States&states != 0 }
}

func playing(roles ...ipc.Role) func(*access.Object) bool {
	return func(o *access.Object) bool { return slices.Contains(roles, o.Role) }
}

func isChoice(o *access.Object) bool {
	return o.Role == ipc.RoleOption || o.Role == ipc.RoleTab || o.States&ipc.StateSelected != 0
}

func statesOf(o *access.Object) (set uint64) {
	for _, s := range states {
		if s.holds(o) {
			set |= 1 << s.bit
		}
	}
	return set
}
