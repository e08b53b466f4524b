package scenefile

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/widget"
)

// column is a table's, as it was written.
type column struct {
	title   string
	width   float32
	numeric bool
}

var (
	columnType = recordOf("text", map[string]field[column]{
		"text":    fieldOf(textType, func(c *column) *string { return &c.title }),
		"width":   fieldOf(pixelsType, func(c *column) *float32 { return &c.width }),
		"numeric": fieldOf(flagType, func(c *column) *bool { return &c.numeric }),
	})
	cellType = valueType[string]{anyOf(scalarType.schema, schema{"type": "null"}), func(r *reader) (string, error) {
		if null, err := r.null(); null {
			return "", err
		}
		return scalarType.read(r)
	}}
	rowType = recordOf("cells", map[string]field[option]{
		"cells": fieldOf(listOf(cellType), func(o *option) *[]string { return &o.cells }),
		"value": optionValue,
	})

	columns  = define("columns", listOf(columnType), "The headings of a table.")
	rows     = define("rows", choicesOf(rowType), "The rows of a table, each an array of cells. A row's value is its first cell, unless it has its own.")
	multiple = define("multiple", flagType, "Lets the user select several rows. A change's value is then an array.")

	selectionKeys = value.bit | multiple.bit | placeholder.bit
	rowKinds      = []*kind{
		{name: "list", keys: selectionKeys | items.bit, entry: value.bit, inner: byRef, render: list},
		{name: "table", keys: selectionKeys | columns.bit | rows.bit, entry: value.bit, inner: byRef, render: table, check: needs(columns.key)},
	}
)

// selection binds what is selected among c, and returns the handlers that report it.
func (n *node) selection(c choices) (selected *widget.Selection, onSelect, onActivate func(int)) {
	selected, known := n.entry.value.(*widget.Selection)
	if !known {
		selected = new(widget.Selection)
		if at := c.find(value.of(&n.content)); at >= 0 && n.has(value.bit) {
			selected.Set(c.key(at))
		}
	}
	enter, several := n.enterer(), multiple.of(&n.content)
	onSelect = func(index int) {
		enter(selected)
		event := Event{Kind: Change, Value: c.all[index].value, Row: &index}
		if several {
			values := []string{}
			for i, o := range c.all {
				if selected.Has(c.key(i)) {
					values = append(values, o.value)
				}
			}
			event.Value = values
		}
		n.report(event)
	}
	return selected, onSelect, func(index int) { n.report(Event{Kind: Choose, Value: c.all[index].value, Row: &index}) }
}

func list(n *node) ui.Element {
	c := items.of(&n.content)
	l := widget.List[int]{
		Label: label.of(&n.content), Items: c.indices, Key: c.key, Name: c.text,
		Empty: placeholder.of(&n.content), Multiple: multiple.of(&n.content), Ref: n.ref,
	}
	l.Selection, l.OnSelect, l.OnActivate = n.selection(c)
	return ui.Of(l)
}

func table(n *node) ui.Element {
	c := rows.of(&n.content)
	t := widget.Table[int]{
		Label: label.of(&n.content), Rows: c.indices, Key: c.key, Revision: 0, // rows never change in place
		Empty: placeholder.of(&n.content), Multiple: multiple.of(&n.content), Ref: n.ref,
	}
	for i, column := range columns.of(&n.content) {
		cell := func(row int) string { return item(c.all[row].cells, i) }
		compare := byKey(len(c.all), cell, strings.ToLower)
		if column.numeric {
			compare = byKey(len(c.all), cell, leadingNumber)
		}
		t.Columns = append(t.Columns, widget.Column[int]{Title: column.title, Width: column.width, Numeric: column.numeric, Text: cell, Compare: compare})
	}
	t.Selection, t.OnSelect, t.OnActivate = n.selection(c)
	return ui.Of(t)
}

var numberAtStart = regexp.MustCompile(`^[-+]?(\d+(,\d{3})*(\.\d+)?|\.\d+)([eE][-+]?\d+)?`)

// leadingNumber reads a cell such as 12.5%, 1,200 kB or 3 d 4 h. One with no number sorts first.
func leadingNumber(cell string) float64 {
	n, err := parseNumber(strings.ReplaceAll(numberAtStart.FindString(strings.TrimSpace(cell)), ",", ""))
	if err != nil {
		return math.Inf(-1)
	}
	return n
}

// byKey returns a comparison of rows that works out their keys once, and only if it is used.
func byKey[K cmp.Ordered](rows int, cell func(row int) string, key func(string) K) func(a, b int) int {
	var keys []K
	return func(a, b int) int {
		for row := len(keys); row < rows; row++ {
			keys = append(keys, key(cell(row)))
		}
		return cmp.Compare(keys[a], keys[b])
	}
}
