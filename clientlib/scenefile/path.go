package scenefile

import (
	"cmp"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
)

var (
	pathData = define("d", valueType[ui.Outline]{schema{"type": "string"}, (*reader).pathData}, "SVG path data.")
	points   = define("points", valueType[ui.Outline]{schema{"type": "array", "items": numbersSchema(2)}, (*reader).points}, "In place of d: points joined by straight lines.")
	viewBox  = define("view-box", valueType[ui.ViewBox]{numbersSchema(4), (*reader).viewBox}, "The x, y, width and height of the part of the path that is fitted to the node.")

	pathKind = &kind{name: "path", keys: pathData.bit | points.bit | viewBox.bit, render: func(n *node) ui.Element {
		return ui.Path(pathData.or(&n.content, points.of(&n.content)), viewBox.of(&n.content))
	}}
)

func (r *reader) pathData() (ui.Outline, error) {
	outline, err := parseText(&r.cursor, ui.ParseOutline)
	return outline, cmp.Or(err, r.checkPoints(len(outline.Points)))
}

func (r *reader) checkPoints(count int) error {
	return checkLimit("path has %d points", count, r.options.Limits.PathPoints, "path_points")
}

func (r *reader) points() (ui.Outline, error) {
	var points []ui.Vec
	err := r.array("an array of points such as [[0, 5], [10, 8]]", func() error {
		var xy [2]float32
		err := r.numbers("a point such as [10, 8]", xy[:])
		points = append(points, ui.Vec{X: xy[0], Y: xy[1]})
		return err
	})
	return ui.Polyline(points), cmp.Or(err, r.checkPoints(len(points)))
}

func (r *reader) viewBox() (ui.ViewBox, error) {
	var box [4]float32
	at := r.next()
	err := r.numbers("x, y, width and height", box[:])
	if err == nil && (box[2] <= 0 || box[3] <= 0) {
		err = r.errorf(at, "a view box's width and height must be positive")
	}
	return ui.ViewBox{X: box[0], Y: box[1], W: box[2], H: box[3]}, err
}

func numbersSchema(count int) schema {
	return anyOf(schema{"type": "string"}, schema{"type": "array", "items": numberSchema, "minItems": count, "maxItems": count})
}

// numbers fills into from an array, or from a string as SVG writes one.
func (c *cursor) numbers(expected string, into []float32) (err error) {
	at, count := c.next(), 0
	add := func(text string) (float32, error) {
		n, err := parseCoordinate(text)
		if count++; count <= len(into) {
			into[count-1] = n
		}
		return n, err
	}
	if c.json.PeekKind() == '"' {
		_, err = parseText(c, func(list string) (n float32, err error) {
			for text := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
				if n, err = add(text); err != nil {
					break
				}
			}
			return n, err
		})
	} else {
		err = c.array(expected, func() error { _, err := parseText(c, add); return err })
	}
	if err == nil && count != len(into) {
		return c.errorf(at, "expected %s, found %d numbers", expected, count)
	}
	return err
}
