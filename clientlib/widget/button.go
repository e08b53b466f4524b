package widget

import (
	"cmp"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
)

// Kind is how much a button stands out.
type Kind uint8

// The kinds of button.
const (
	Standard    Kind = iota
	Primary          // the action that is expected
	Destructive      // an action that cannot be undone
	Flat             // no background, for toolbars
)

// Button does something on a click, Enter or Space.
type Button struct {
	Label string
	Icon  *icon.Icon
	// HideLabel shows the icon alone, with the label as its tooltip.
	HideLabel bool
	Kind      Kind
	Tooltip   string
	// Pressed makes it a toggle, which a click turns over before OnClick.
	Pressed   *bool
	Disabled  bool
	Autofocus bool
	OnClick   func()
}

var buttonLook = ui.Style{}.Center().Gap(6).Shrink(0).MinHeight(theme.ControlHeight).MinWidth(theme.ControlHeight).
	Radius(theme.ControlRadius).NoWrap().Apply(medium).Apply(reactive).Apply(dimmable)

func (k Kind) look() ui.Style {
	switch k {
	case Primary:
		return buttonLook.Background(theme.Accent).Color(theme.OnAccent)
	case Destructive:
		return buttonLook.Background(theme.Danger).Color(theme.OnAccent)
	case Flat:
		return buttonLook
	default:
		return buttonLook.Background(theme.Control).Color(theme.Text)
	}
}

// Render implements [ui.Child].
func (b Button) Render() ui.Child { return b.with() }

// with returns the button with more children after its label.
func (b Button) with(more ...ui.Child) ui.Element {
	label, tooltip := b.Label, b.Tooltip
	if b.HideLabel {
		label, tooltip = "", cmp.Or(tooltip, b.Label)
	}
	e := ui.Row(append([]ui.Child{b.Icon, text(label, ui.Style{}), tip(tooltip)}, more...)...).Apply(b.Kind.look()).
		Role(ui.RoleButton).Label(b.Label).Description(b.Tooltip).Focusable().Disable(b.Disabled)
	if label != "" {
		e = e.PaddingX(14)
	}
	if b.Autofocus {
		e = e.Autofocus()
	}
	if b.Pressed != nil {
		e = e.Is(ui.StatePressed, *b.Pressed).ApplyIf(*b.Pressed, ui.Style{}.Background(theme.Selected).Color(theme.Accent)).
			OnClick(func() { *b.Pressed = !*b.Pressed })
	}
	return e.OnClick(b.OnClick)
}
