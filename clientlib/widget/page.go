package widget

import (
	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// Page returns a column for the root of a window, with the theme's background and text.
func Page(children ...ui.Child) ui.Element { return ui.Column(children...).Apply(theme.Page) }

// Card returns a padded column on a surface of its own.
func Card(children ...ui.Child) ui.Element {
	return ui.Column(children...).Apply(theme.Card).Padding(theme.Roomy).Gap(theme.Roomy)
}

// Title returns the heading of a page.
func Title(text string) ui.Element { return ui.Text(text).Apply(theme.Title).Role(ui.RoleHeading) }

// Heading returns the heading of a section.
func Heading(text string) ui.Element { return ui.Text(text).Apply(theme.Heading).Role(ui.RoleHeading) }

// Caption returns small, muted text.
func Caption(text string) ui.Element { return ui.Text(text).Apply(theme.Caption).Color(theme.Muted) }

// Separator returns a hairline across the row or column that holds it.
func Separator() ui.Element {
	return hairline(theme.Border).AlignSelf(ui.Stretch).Role(ui.RoleSeparator)
}

// Tooltip explains its child while the pointer rests on it, or the keyboard has moved there.
type Tooltip struct {
	Text  string
	Child ui.Child
}

// Render implements [ui.Child].
func (t Tooltip) Render() ui.Child { return ui.Grid(t.Child, tip(t.Text)).Description(t.Text) }

var tipLook = theme.Caption.Background(theme.Text).Color(theme.Background).
	PaddingX(8).PaddingY(5).Radius(6).MaxWidth(280).CSS("white-space", "pre-wrap")

func tip(text string) ui.Child {
	if text == "" {
		return nil
	}
	return ui.Tooltip(ui.Text(text)).Apply(tipLook).Role(ui.RoleTooltip).Place(ui.Below, ui.Center, 6)
}
