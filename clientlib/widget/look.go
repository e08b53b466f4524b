package widget

import (
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
)

// Tone is what a message or a measure means.
type Tone uint8

// The tones.
const (
	Info Tone = iota
	Success
	Warning
	Danger
)

func (t Tone) look() (ui.Color, *icon.Icon) {
	switch t {
	case Success:
		return theme.Success, icon.Success
	case Warning:
		return theme.Warning, icon.Warning
	case Danger:
		return theme.Danger, icon.Error
	default:
		return theme.Accent, icon.Info
	}
}

const (
	// brief is how long a control takes to answer the user.
	brief = 120 * time.Millisecond
	// round is the radius that makes half circles of a box's short sides.
	round = 999
	// captionSize is the size of secondary text, relative to the text that a widget inherits.
	captionSize = "0.857em"
)

var (
	// reactive shades whatever background a control has, as the pointer uses it.
	reactive = ui.Style{}.Hover(shaded(theme.Hover)).Pressed(shaded(theme.Pressed))
	dimmable = ui.Style{}.Disabled(ui.Style{}.Opacity(0.45))
	// innerRing keeps the focus ring inside a control that touches others.
	innerRing = ui.Style{}.OutlineOffset(-2)
	secondary = ui.Style{}.CSS("font-size", captionSize).Color(theme.Muted)
	medium    = ui.Style{}.FontWeight(500)
	fadeIn    = ui.Style{}.Animate(ui.Animation{
		Keyframes: ui.NewKeyframes(ui.Keyframe{Style: ui.Style{}.Opacity(0.2)}), Duration: brief, Easing: ui.EaseOut,
	})
)

func shaded(tint ui.Color) ui.Style {
	return ui.Style{}.Gradient("linear-gradient(var(--" + tint.Token + "), var(--" + tint.Token + "))")
}

// text returns s in a style, or nothing if s is empty.
func text(s string, look ui.Style) ui.Child { return ui.If(s != "", ui.Text(s).Apply(look)) }

// labelled stacks a control between its caption, which may take clicks, and a line of
// help or an error. The control keeps its place, and so its state, as those come and go.
func labelled(label string, hidden bool, onClick func(), control, note ui.Child) []ui.Child {
	caption := ui.Text(label).Apply(medium).AlignSelf(ui.Start).Role(ui.RoleLabel).OnClick(onClick)
	return []ui.Child{ui.If(label != "" && !hidden, caption), control, note}
}

// stacked is the box that holds what labelled returns.
var stacked = ui.Column().Gap(6).MinWidth(0).Shrink(1).Apply(dimmable)

// filled is a box that its one child fills.
var filled = ui.Grid().Columns("minmax(0, 1fr)").Rows("minmax(0, 1fr)")

// hairline returns a box that is a line if it has no width or no height. Borders
// have one thickness at any scale, where thin boxes would differ by a pixel.
func hairline(c ui.Color) ui.Element { return ui.Box().BorderTop(1, c).BorderLeft(1, c).Shrink(0) }
