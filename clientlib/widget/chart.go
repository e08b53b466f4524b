package widget

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// Sparkline is a line small enough for a table's cell, with no axes.
type Sparkline struct {
	Label string
	// Values are evenly spaced. One that is NaN or infinite leaves a gap.
	Values []float64
	// Color is the accent by default.
	Color  ui.Color
	Filled bool
}

// Render implements [ui.Child].
func (s Sparkline) Render() ui.Child {
	area, line := plotOf(s.Values).draw(s.Values, s.Color, 1.5, s.Filled)
	return ui.Row(ui.Box(area, line).Grow(1)).Size(96, 24).Padding(1).
		Role(ui.RoleChart).Label(s.Label).Description(summary(s.Values, significant(6)))
}

// Series is one line of a [Chart].
type Series struct {
	Name string
	// Values are evenly spaced. One that is NaN or infinite leaves a gap.
	Values []float64
	// Color is by default that of [theme.Series].
	Color ui.Color
}

// Chart is a line chart with a labelled grid. A press, a drag or the arrow keys read
// out the values at a place. It grows, and is 160 pixels high at least.
type Chart struct {
	Label  string
	Series []Series
	// Min and Max are the range of values, if they differ; by default it fits them. It is widened to round numbers.
	Min, Max float64
	// Format writes a value. The default is up to six digits.
	Format func(value float64) string
	// FormatX names a place along the bottom, such as its time. Without it they have no names.
	FormatX func(index int) string
	Filled  bool
}

type chartState struct {
	// index is the place that is being read, if any is.
	reading bool
	index   int
	width   float64 // of the axis; 0 until it is known
}

// Render implements [ui.Child].
func (c Chart) Render() ui.Child {
	formatTick := c.Format
	if c.Format == nil {
		c.Format, formatTick = significant(6), significant(15)
	}
	c.Series = slices.Clone(c.Series)
	values := make([][]float64, len(c.Series))
	for i, s := range c.Series {
		values[i], c.Series[i].Color = s.Values, cmp.Or(s.Color, theme.Series(i))
	}
	p := plotOf(values...)
	if c.Min < c.Max && finite(c.Min) && finite(c.Max) {
		p.low, p.high = c.Min, c.Max
	}
	ticks := p.ticks()
	return ui.Stateful(func(state *chartState) []ui.Child {
		labels := ui.Each(ticks, func(tick float64) ui.Element { return ui.Row(ui.Text(formatTick(tick))).Height(0).Align(ui.Center) })
		return []ui.Child{
			ui.Column(labels...).Justify(ui.SpaceBetween).Align(ui.End),
			c.area(p, len(ticks), state),
			c.axis(p, state),
			c.legend(),
		}
	}).Apply(ui.Grid()).Columns("auto minmax(0, 1fr)").Rows("minmax(0, 1fr)").ColumnGap(theme.Snug).PaddingY(theme.Snug).
		Grow(1).MinWidth(0).MinHeight(160).Apply(secondary).TabularNums().NoWrap().CSS("direction", "ltr")
}

func (c Chart) area(p plot, ticks int, state *chartState) ui.Element {
	grid := slices.Repeat([]ui.Child{hairline(theme.Border)}, ticks)
	layers := []ui.Child{ui.Column(grid...).Grow(1).Justify(ui.SpaceBetween)}
	var described []string
	for _, s := range c.Series {
		area, line := p.draw(s.Values, s.Color, 2, c.Filled)
		layers = append(layers, area, line)
		described = append(described, strings.TrimPrefix(s.Name+": "+summary(s.Values, c.Format), ": "))
	}
	if state.reading && p.count > 0 {
		layers = append(layers, c.readout(p, min(state.index, p.count-1)))
	}
	cursor := roving{
		count:  p.count,
		moveTo: func(index int) { state.reading, state.index = true, index },
		at: func() int {
			if !state.reading {
				return -1
			}
			return state.index
		},
	}
	point := func(e ui.Event) { cursor.moveTo(int(math.Round(fraction(e.X, 0, e.Width) * float64(p.count-1)))) }
	page := max(p.count/pageSteps, 1)
	return cursor.keys(ui.Row(layers...), "", across).Focusable().Radius(2).Cursor(ui.CursorCrosshair).
		Shortcut("pageup", func() { cursor.step(page) }).Shortcut("pagedown", func() { cursor.step(-page) }).
		OnDragStart(point).OnDrag(point).OnBlur(func() { state.reading = false }).
		Role(ui.RoleChart).Label(c.Label).Description(strings.Join(described, "; "))
}

// readout marks a place with a line, and gives the values there.
func (c Chart) readout(p plot, index int) ui.Element {
	percent := func(part float32) string { return fmt.Sprintf("%.2f%%", 100*part) }
	var dots, lines []ui.Child
	if c.FormatX != nil {
		lines = append(lines, ui.Text(c.FormatX(index)).Color(theme.Muted))
	}
	for _, s := range c.Series {
		if index < len(s.Values) && finite(s.Values[index]) {
			dots = append(dots, dot(s.Color).Absolute().CSS("top", percent(p.y(s.Values[index]))).Left(0).Translate(-4, -4))
			lines = append(lines, entry(s.Color, strings.TrimSpace(s.Name+" "+c.Format(s.Values[index]))))
		}
	}
	card := ui.Column(lines...).Apply(theme.Floating).Radius(theme.ControlRadius).PaddingX(theme.Snug).PaddingY(6).Gap(2).
		Absolute().Top(theme.Tight).Role(ui.RoleStatus)
	if p.x(index) > 0.5 {
		card = card.Right(theme.Snug)
	} else {
		card = card.Left(theme.Snug)
	}
	return ui.Box(append(dots, card)...).Key(ui.RoleStatus).Absolute().Top(0).Bottom(0).Width(1).CSS("left", percent(p.x(index))).Background(theme.Outline)
}

// axis names up to five places, as many as have room, each below its own.
func (c Chart) axis(p plot, state *chartState) ui.Child {
	if c.FormatX == nil || p.count == 0 {
		return nil
	}
	// The labels at the ends reach inwards by their whole width, and the others by half.
	const widestLetter = 9
	letters := max(utf8.RuneCountInString(c.FormatX(0)), utf8.RuneCountInString(c.FormatX(p.count-1)))
	room := float64(widestLetter * (letters + 1))
	last := min(int(state.width/(1.5*room)), 4, p.count-1)
	if state.width < 2*room {
		last = 0
	}
	labels := make([]ui.Child, last+1)
	for i := range labels {
		index := i * (p.count - 1) / max(last, 1)
		label := ui.Row(ui.Text(c.FormatX(index))).Absolute().Width(0).CSS("left", fmt.Sprintf("%.2f%%", 100*p.x(index)))
		switch i {
		case 0:
		case last:
			label = label.Justify(ui.End)
		default:
			label = label.Justify(ui.Center)
		}
		labels[i] = label
	}
	return ui.Box(labels...).GridColumn("2").MarginTop(6).CSS("height", "1.3em").
		OnResize(func(width, _ float64) { state.width = width })
}

func (c Chart) legend() ui.Child {
	entries := ui.Each(c.Series, func(s Series) ui.Element { return entry(s.Color, s.Name) })
	return ui.If(len(c.Series) > 1, ui.Row(entries...).GridColumn("2").MarginTop(theme.Snug).Wrap().ColumnGap(theme.Roomy))
}

func dot(color ui.Color) ui.Element { return ui.Box().Size(9, 9).Radius(round).Background(color) }

func entry(color ui.Color, label string) ui.Element {
	return ui.Row(dot(color), ui.Text(label)).Align(ui.Center).Gap(6)
}

// significant returns a format of up to some digits, with an exponent only for extremes.
func significant(digits int) func(float64) string {
	return func(value float64) string {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
		if size := math.Abs(rounded); size >= 1e9 || size < 1e-6 {
			return strconv.FormatFloat(rounded, 'g', -1, 64)
		}
		return shortest(rounded)
	}
}

// summary describes a series to those who cannot see it.
func summary(values []float64, format func(float64) string) string {
	least, most, last := math.Inf(1), math.Inf(-1), math.NaN()
	for _, v := range values {
		if finite(v) {
			least, most, last = min(least, v), max(most, v), v
		}
	}
	if math.IsNaN(last) {
		return "no values"
	}
	return "from " + format(least) + " to " + format(most) + ", last " + format(last)
}
