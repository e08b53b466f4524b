package atspi

import (
	"errors"
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene/access"
)

// deed is an action, and the event that it sends.
type deed struct {
	description
	event ipc.EventKind
}

type description struct{ Name, Description, Key string }

// isControl is true whether or not the app listens just now, since a reader asks for interfaces once.
var isControl = playing(ipc.RoleButton, ipc.RoleLink, ipc.RoleCheckbox, ipc.RoleSwitch, ipc.RoleRadio, ipc.RoleOption, ipc.RoleTab, ipc.RoleMenuItem, ipc.RoleSelect)

func (o *object) deeds() (all []deed) {
	if o.Is(access.Clickable) || isControl(o.Object) {
		all = append(all, deed{description{Name: "click", Description: "Clicks it"}, ipc.Click})
	}
	if o.Is(access.HasMenu) {
		all = append(all, deed{description{Name: "menu", Description: "Opens its context menu"}, ipc.ContextClick})
	}
	return all
}

func (o *object) deed(index int32) (d deed, ok bool) {
	if all := o.deeds(); index >= 0 && int(index) < len(all) {
		return all[index], true
	}
	return deed{}, false
}

func (o *object) deedName(index int32) string { d, _ := o.deed(index); return d.Name }

var action = iface{
	name:    prefix + "Action",
	has:     func(o *object) bool { return len(o.deeds()) > 0 },
	getters: map[string]any{"NActions": func(o *object) int32 { return int32(len(o.deeds())) }},
	methods: map[string]any{
		"GetName":          (*object).deedName,
		"GetLocalizedName": (*object).deedName,
		"GetDescription":   func(o *object, index int32) string { d, _ := o.deed(index); return d.Description },
		"GetKeyBinding":    func(o *object, index int32) string { d, _ := o.deed(index); return d.Key },
		"GetActions": func(o *object) (all []description) {
			for _, d := range o.deeds() {
				all = append(all, d.description)
			}
			return all
		},
		"DoAction": func(o *object, index int32) bool { d, ok := o.deed(index); return ok && o.tree.Press(o.ID, d.event) },
	},
}

var value = iface{
	name: prefix + "Value",
	has:  func(o *object) bool { return o.Range != ipc.Range{} },
	getters: map[string]any{
		"CurrentValue":     func(o *object) float64 { return o.Range.Value },
		"MinimumValue":     func(o *object) float64 { return o.Range.Min },
		"MaximumValue":     func(o *object) float64 { return o.Range.Max },
		"MinimumIncrement": func(o *object) float64 { return o.Range.Step },
		"Text":             func(*object) string { return "" },
	},
	setters: map[string]any{
		"CurrentValue": func(o *object, to float64) error {
			if !o.tree.SetValue(o.Object, to) {
				return errors.New("only a slider that takes input can be set, and by no more than 10,000 steps")
			}
			return nil
		},
	},
}

var holdsChoices = playing(ipc.RoleListBox, ipc.RoleTabList, ipc.RoleList, ipc.RoleTable, ipc.RoleSelect)

// selection chooses by clicking, which is all that the user can be sure to do. So nothing can be deselected.
var selection = iface{
	name:    prefix + "Selection",
	has:     func(o *object) bool { return holdsChoices(o.Object) },
	getters: map[string]any{"NSelectedChildren": func(o *object) int32 { return int32(len(o.selected())) }},
	methods: map[string]any{
		"GetSelectedChild": func(o *object, index int32) reference {
			if all := o.selected(); index >= 0 && int(index) < len(all) {
				return o.refer(all[index])
			}
			return null
		},
		"IsChildSelected": func(o *object, index int32) bool {
			return index >= 0 && slices.Contains(o.selected(), o.Child(uint64(index)))
		},
		"SelectChild": func(o *object, index int32) bool {
			return index >= 0 && o.tree.Press(o.Child(uint64(index)), ipc.Click)
		},
		"DeselectChild":         func(*object, int32) bool { return false },
		"DeselectSelectedChild": func(*object, int32) bool { return false },
		"SelectAll":             func(*object) bool { return false },
		"ClearSelection":        func(*object) bool { return false },
	},
}

// selected returns the chosen children. A closed select holds only the text of its choice.
func (o *object) selected() []access.ID {
	if o.Role == ipc.RoleSelect {
		return slices.DeleteFunc(slices.Clone(o.Children), func(id access.ID) bool { return o.tree.Object(id).Kind != ipc.KindText })
	}
	return slices.DeleteFunc(slices.Clone(o.Children), func(id access.ID) bool { return !isSelected(o.tree.Object(id)) })
}
