package widget

import (
	"slices"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
)

// MenuItem is a command in a [Menu] or [ContextMenu]. One with no label is a separator.
type MenuItem struct {
	Label string
	Icon  *icon.Icon
	// Hint is shown at the end, usually to teach a shortcut.
	Hint string
	// Checked makes it a toggle, which choosing it turns over before OnClick.
	Checked     *bool
	Destructive bool
	Disabled    bool
	OnClick     func()
}

// Menu is a button that opens a list of commands.
type Menu struct {
	Label string
	Icon  *icon.Icon
	// HideLabel shows the icon alone, with the label as its tooltip.
	HideLabel bool
	Kind      Kind
	Items     []MenuItem
	Disabled  bool
}

// Render implements [ui.Child].
func (m Menu) Render() ui.Child {
	return ui.Stateful(func(state *dropdownState) []ui.Child {
		d := menuOf(state, m.Items)
		button := Button{Label: m.Label, Icon: m.Icon, HideLabel: m.HideLabel, Kind: m.Kind, Disabled: m.Disabled}.
			with(ui.If(!m.HideLabel, ui.Of(icon.ChevronDown).MarginRight(-4))).Grow(1)
		button = d.trigger(button, func(direction int) { d.show(min(direction, 0), direction) })
		if d.open = d.open && !m.Disabled; !d.open {
			return []ui.Child{button}
		}
		return []ui.Child{button, menu(d, ui.Popup(commands(d, m.Items)...), m.Label).Place(ui.Below, ui.Start, theme.Tight)}
	}).Shrink(0)
}

// ContextMenu opens a list of commands over its child, on the secondary button or,
// while the focus is in the child, the menu key or Shift and F10.
type ContextMenu struct {
	Label string
	Items []MenuItem
	Child ui.Child
}

type contextState struct {
	dropdownState
	x, y float64
}

// Render implements [ui.Child].
func (m ContextMenu) Render() ui.Child {
	return ui.Stateful(func(state *contextState) []ui.Child {
		return []ui.Child{
			ui.Box(m.Child, state.popup(m.Label, m.Items)).Apply(filled).OnContextClick(func(e ui.Event) { state.show(e.X, e.Y, m.Items) }),
		}
	}).Apply(filled)
}

func (c *contextState) show(x, y float64, items []MenuItem) {
	c.x, c.y = x, y
	menuOf(&c.dropdownState, items).show(0, 1)
}

// popup returns the menu, if it is open, as a child for what it was opened on.
func (c *contextState) popup(label string, items []MenuItem) ui.Child {
	if !c.open {
		return nil
	}
	d := menuOf(&c.dropdownState, items)
	return menu(d, ui.PopupAt(c.x, c.y, commands(d, items)...), label)
}

func menuOf(state *dropdownState, items []MenuItem) dropdown {
	return dropdown{
		dropdownState: state, count: len(items), wraps: true,
		name: func(index int) string { return items[index].Label },
		skip: func(index int) bool { return items[index].Label == "" || items[index].Disabled },
		choose: func(index int) {
			if checked := items[index].Checked; checked != nil {
				*checked = !*checked
			}
			call(items[index].OnClick)
		},
	}
}

func menu(d dropdown, popup ui.Element, label string) ui.Element {
	return d.float(popup).MinWidth(180).Role(ui.RoleMenu).Label(label).Shortcut("tab", d.hide).Shortcut("shift+tab", d.hide)
}

func commands(d dropdown, items []MenuItem) []ui.Child {
	indented := slices.ContainsFunc(items, func(item MenuItem) bool { return item.Icon != nil || item.Checked != nil })
	rows := make([]ui.Child, len(items))
	for i, item := range items {
		if item.Label == "" {
			rows[i] = Separator().MarginY(theme.Tight)
			continue
		}
		checked := item.Checked != nil && *item.Checked
		if checked {
			item.Icon = icon.Check
		}
		rows[i] = d.entry(i,
			ui.If(indented, ui.Box(item.Icon).Width(icon.Size).Shrink(0)),
			ui.Text(item.Label).Grow(1),
			text(item.Hint, secondary.MarginLeft(theme.Roomy)),
		).ApplyIf(item.Destructive, ui.Style{}.Color(theme.Danger)).
			Role(ui.RoleMenuItem).Description(item.Hint).Is(ui.StateChecked, checked).Disable(item.Disabled)
	}
	return rows
}
