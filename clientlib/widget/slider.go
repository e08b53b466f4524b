package widget

import (
	"math"
	"strconv"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// Slider chooses a number in a range.
type Slider struct {
	Label     string
	HideLabel bool
	Value     *float64
	// Min and Max are 0 and 100 if both are 0.
	Min, Max float64
	// Step is the distance between two values. The default is a hundredth of the range.
	Step float64
	// Format writes the value beside the label. The default is the shortest form of the number.
	Format   func(float64) string
	Disabled bool
	OnChange func(float64)
}

const (
	thumbSize = 18
	// pageSteps is how many steps Page Up and Page Down make.
	pageSteps = 10
)

// Render implements [ui.Child].
func (s Slider) Render() ui.Child {
	if s.Min == 0 && s.Max == 0 || !finite(s.Max-s.Min) {
		s.Min, s.Max = 0, 100
	}
	if s.Max = max(s.Max, s.Min); s.Step <= 0 || !finite(s.Step) {
		s.Step = (s.Max - s.Min) / 100
	}
	if s.Format == nil {
		s.Format = shortest
	}
	value := bind(s.Value, s.OnChange)
	now := func() float64 { return within(value.get(), s.Min, s.Max) }
	// From between two steps, the first step is to the nearer in that direction.
	step := func(by int) { value.set(s.snap(now() + (float64(by)-math.Copysign(0.499, float64(by)))*s.Step)) }
	steps := func(by int) func() { return func() { step(by) } }
	slide := func(e ui.Event) {
		reach := (e.Width - thumbSize) / 2
		value.set(s.snap(s.Min + (s.Max-s.Min)*fraction((e.X-e.Width/2)*e.Forward(), -reach, reach)))
	}
	control := track(float32(fraction(now(), s.Min, s.Max))).
		Role(ui.RoleSlider).Label(s.Label).Range(now(), s.Min, s.Max, s.Step).Focusable().
		OnDragStart(slide).OnDrag(slide).OnArrows("", step).
		Shortcut("down", steps(-1)).Shortcut("pagedown", steps(-pageSteps)).
		Shortcut("up", steps(1)).Shortcut("pageup", steps(pageSteps)).
		Shortcut("home", func() { value.set(s.Min) }).Shortcut("end", func() { value.set(s.Max) })
	return ui.Column(reading(s.Label, s.HideLabel, s.Format(now())), control).Apply(stacked).Disable(s.Disabled)
}

// snap returns the nearest step or end of the range.
func (s Slider) snap(value float64) float64 {
	if value >= s.Max || s.Step == 0 {
		return s.Max
	}
	nearest := within(multiple(s.Min, s.Step, math.Round((value-s.Min)/s.Step)), s.Min, s.Max)
	if s.Max-value < value-nearest {
		return s.Max
	}
	return nearest
}

// track draws a slider with its thumb at a part of the way.
func track(part float32) ui.Element {
	rail := ui.Style{}.Height(4).Radius(round)
	thumb := ui.Box().Size(thumbSize, thumbSize).Shrink(0).Radius(round).
		Background(theme.Surface).Border(5, theme.Accent).Hover(ui.Style{}.Border(4, theme.Accent))
	before, after := ui.Box().Grow(1000*part), ui.Box().Grow(1000*(1-part))
	fill := before.Apply(rail).Width(thumbSize / 2).Background(theme.Accent)
	return ui.Row(
		ui.Row(fill, after.Width(thumbSize/2)).Apply(rail).Absolute().WidthPercent(100).Background(theme.Pressed),
		before, thumb, after,
	).Align(ui.Center).Height(22).MinWidth(96).Radius(round)
}

// reading returns a label with the value that it names, above a slider or a progress bar.
func reading(label string, hidden bool, value string) ui.Child {
	return ui.If(label != "" && !hidden, ui.Row(
		ui.Text(label).Apply(medium).Role(ui.RoleLabel),
		ui.Text(value).TabularNums().NoWrap().Color(theme.Muted),
	).Justify(ui.SpaceBetween).Gap(theme.Snug))
}

func shortest(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// multiple returns start + n*step without the error of binary fractions, so that
// three steps of 0.1 are 0.3.
func multiple(start, step, n float64) float64 {
	decimals := max(0, 6-int(math.Floor(math.Log10(step))))
	tidy, _ := strconv.ParseFloat(strconv.FormatFloat(start+n*step, 'f', decimals, 64), 64)
	if tidy == 0 {
		return 0 // not -0
	}
	return tidy
}

// within is clamp for a number that may be NaN, which gives least.
func within(value, least, most float64) float64 {
	if math.IsNaN(value) {
		return least
	}
	return clamp(value, least, most)
}

// fraction returns how far value lies between two others, from 0 to 1.
func fraction(value, from, to float64) float64 { return within((value-from)/(to-from), 0, 1) }
