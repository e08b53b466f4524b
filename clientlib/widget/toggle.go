package widget

import (
	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
)

// Checkbox is a choice that is on or off.
type Checkbox struct {
	Label, Help string
	Checked     *bool
	// Mixed shows that only some of what it stands for is checked. A click then checks it.
	Mixed    bool
	Disabled bool
	OnChange func(checked bool)
}

// Render implements [ui.Child].
func (c Checkbox) Render() ui.Child {
	checked, mark := bind(c.Checked, c.OnChange), icon.Check
	if c.Mixed {
		mark = icon.Minus
	}
	on := checked.get() || c.Mixed
	box := indicator(on, ui.Of(mark).Size(14, 14).Stroke(2, theme.OnAccent)).Radius(5)
	return choice(ui.RoleCheckbox, c.Label, c.Help, box, caption(c.Label, c.Help)).
		Is(ui.StateChecked, checked.get() && !c.Mixed).Is(ui.StateMixed, c.Mixed).Disable(c.Disabled).
		OnClick(func() {
			if c.Mixed {
				*checked.value = false
			}
			checked.set(!checked.get())
		})
}

// Switch is a setting that is on or off. It stands at the end of the room that it is given.
type Switch struct {
	Label, Help string
	Checked     *bool
	Disabled    bool
	OnChange    func(checked bool)
}

var (
	switchTrack = ui.Style{}.Size(38, 22).Shrink(0).Radius(round).Padding(3).Background(theme.Outline).Apply(reactive).
			Transition(ui.Transition{Property: "background-color", Duration: brief})
	switchKnob = ui.Style{}.Size(16, 16).Radius(round).Background(theme.OnAccent)
	// switchGap pushes the knob along, whichever way rows run.
	switchGap = ui.Box().Width(0).Transition(ui.Transition{Property: "width", Duration: brief, Easing: ui.EaseOut})
)

// Render implements [ui.Child].
func (s Switch) Render() ui.Child {
	checked := bind(s.Checked, s.OnChange)
	on := checked.get()
	track := ui.Row(switchGap.ApplyIf(on, ui.Style{}.Width(16)), ui.Box().Apply(switchKnob)).Apply(switchTrack).ApplyIf(on, ui.Style{}.Background(theme.Accent))
	return choice(ui.RoleSwitch, s.Label, s.Help, caption(s.Label, s.Help), track).Align(ui.Center).Justify(ui.SpaceBetween).Gap(12).
		Is(ui.StateChecked, on).Disable(s.Disabled).OnClick(func() { checked.set(!checked.get()) })
}

var choiceLook = ui.Style{}.Gap(theme.Snug).Align(ui.Start).Radius(4).OutlineOffset(3).Apply(dimmable)

// choice returns the row of a checkbox, switch or radio button, all of which takes clicks.
func choice(role ui.Role, label, help string, children ...ui.Child) ui.Element {
	return ui.Row(children...).Apply(choiceLook).Role(role).Label(label).Description(help).Focusable()
}

func caption(label, help string) ui.Child {
	return ui.If(label != "", ui.Column(ui.Text(label), text(help, secondary)))
}

var indicatorLook = ui.Style{}.Size(18, 18).MarginY(1).Shrink(0).Center().Apply(reactive)

// indicator returns the box of a checkbox or radio button, which shows mark while it is on.
func indicator(on bool, mark ui.Child) ui.Element {
	if on {
		return ui.Box(mark).Apply(indicatorLook).Background(theme.Accent)
	}
	return ui.Box().Apply(indicatorLook).Background(theme.Surface).Border(1, theme.Outline)
}
