package scenefile

import (
	"errors"
	"math"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/widget"
	"github.com/compositord/compositord/ipc/property"
)

var (
	colorType = parsed(colorSchema, property.ParseColor)
	// A null is a gap in a line.
	samplesType = listOf(valueType[float64]{schema{"type": []string{"number", "null"}}, func(r *reader) (float64, error) {
		if null, err := r.null(); null {
			return math.NaN(), err
		}
		return numberType.read(r)
	}})
	seriesType = recordOf("values", map[string]field[widget.Series]{
		"values": fieldOf(samplesType, func(s *widget.Series) *[]float64 { return &s.Values }),
		"text":   fieldOf(textType, func(s *widget.Series) *string { return &s.Name }),
		"color":  fieldOf(colorType, func(s *widget.Series) *ui.Color { return &s.Color }),
	})

	// The names are in the order of [widget.Tone].
	tone    = define("tone", oneOf[widget.Tone]("tone", "info", "success", "warning", "danger"), "What a message or a measure means.")
	samples = define("values", samplesType, "The evenly spaced numbers of one line. A null leaves a gap.")
	series  = define("series", listOf(seriesType), "In place of values: several lines.")
	places  = define("labels", listOf(textType), "A name for each place along the bottom of a chart.")
	filled  = define("filled", flagType, "Shades the area below a line.")

	displayKinds = []*kind{
		{name: "title", keys: keyText, render: func(n *node) ui.Element { return widget.Title(n.text) }},
		{name: "heading", keys: keyText, render: func(n *node) ui.Element { return widget.Heading(n.text) }},
		{name: "caption", keys: keyText, render: func(n *node) ui.Element { return widget.Caption(n.text) }},
		{name: "separator", render: func(*node) ui.Element { return widget.Separator() }},
		{name: "icon", keys: glyph.bit, render: func(n *node) ui.Element { return ui.Of(glyph.of(&n.content)) }, check: needs(glyph.key)},
		{name: "spinner", render: func(*node) ui.Element { return ui.Of(widget.Spinner{}) }},
		{name: "progress", keys: keyText | value.bit | maximum.bit | tone.bit, inner: within, render: progress, check: checkProgress},
		{name: "sparkline", keys: samples.bit | filled.bit, render: sparkline},
		{name: "chart", keys: samples.bit | series.bit | places.bit | minimum.bit | maximum.bit | filled.bit, inner: within, render: chart, check: checkChart},
	}
)

func checkProgress(c *content) error {
	if maximum.or(c, 1) <= 0 {
		return errors.New(`"max" must be positive`)
	}
	return checkValue(parseNumber)(c)
}

func progress(n *node) ui.Element {
	c := &n.content
	p := widget.Progress{Value: c.number() / maximum.or(c, 1), Indeterminate: !c.has(value.bit), Tone: tone.of(c)}
	p.Label, p.HideLabel = c.caption()
	return ui.Of(p)
}

// lineColor returns the colour of a node's one line: that of its own style, or else the widget's.
func (n *node) lineColor() (color ui.Color) {
	if n.style.sets(property.TextColor) {
		return ui.CurrentColor
	}
	return color
}

func sparkline(n *node) ui.Element {
	return ui.Of(widget.Sparkline{Values: samples.of(&n.content), Color: n.lineColor(), Filled: filled.of(&n.content)})
}

func checkChart(c *content) error {
	if c.has(minimum.bit|maximum.bit) && (!c.has(maximum.bit) || minimum.of(c) >= maximum.of(c)) {
		return errors.New(`a fixed range needs a "max" that is more than its "min"`)
	}
	return nil
}

func chart(n *node) ui.Element {
	c := &n.content
	plot := widget.Chart{
		Label: label.of(c), Series: series.or(c, []widget.Series{{Values: samples.of(c), Color: n.lineColor()}}),
		Min: minimum.of(c), Max: maximum.of(c), Filled: filled.of(c),
	}
	if names := places.of(c); names != nil {
		plot.FormatX = func(index int) string { return item(names, index) }
	}
	return ui.Of(plot)
}
