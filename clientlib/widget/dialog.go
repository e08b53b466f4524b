package widget

import (
	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// Dialog covers the window for as long as it is rendered. It keeps the focus, and
// gives it back when it goes. The focus starts on its first control, so list the
// harmless button first, or give another Autofocus.
type Dialog struct {
	Title, Message string
	Content        ui.Child
	// Buttons stand in a row. Enter in a field of the content presses the first that is [Primary].
	Buttons []Button
	// OnDismiss is called for Escape and for a press outside, and should stop
	// rendering the dialog. If it is nil, those do nothing.
	OnDismiss func()
}

// Render implements [ui.Child]. A dialog with no content of its own is an alert.
func (d Dialog) Render() ui.Child {
	role := ui.RoleDialog
	if d.Content == nil {
		role = ui.RoleAlertDialog
	}
	var submit func(string)
	buttons := make([]ui.Child, len(d.Buttons))
	for i, b := range d.Buttons {
		b.OnClick = once(b.OnClick)
		if buttons[i] = b; submit == nil && b.Kind == Primary && !b.Disabled {
			submit = func(string) { b.OnClick() }
		}
	}
	sheet := ui.Column(
		ui.Column(ui.If(d.Title != "", Heading(d.Title)), text(d.Message, ui.Style{}.Color(theme.Muted))).Gap(6).Shrink(0),
		d.Content,
		ui.If(len(d.Buttons) > 0, ui.Row(buttons...).Wrap().Shrink(0).Justify(ui.End).Gap(theme.Snug).MarginTop(theme.Tight)),
	).Apply(theme.Floating).Padding(theme.Section).Gap(theme.Roomy).Width(420).CSS("max-width", "100%").ScrollY().
		Role(role).Label(d.Title).Description(d.Message).Is(ui.StateModal, true).OnSubmit(submit)
	return ui.Modal(sheet).Padding(theme.Section).Background(theme.Scrim).Apply(fadeIn).OnDismiss(d.OnDismiss)
}

// once drops a second press that was aimed at the same frame, since the first has
// usually closed the dialog and let go of what it was about.
func once(handler func()) func() {
	return func() {
		first := handler
		handler = nil
		call(first)
	}
}
