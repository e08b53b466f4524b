package layout_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// element is a node as a browser would be given it.
type element struct {
	CSS      string     `json:"css,omitempty"`   // declarations, separated by semicolons
	Text     string     `json:"text,omitempty"`  // makes it a leaf
	Image    []int      `json:"image,omitempty"` // a natural width and height make it replaced
	Children []*element `json:"children,omitempty"`

	node     layout.Node
	adjust   func(*style.Layout) // sets what CSS cannot
	compiled compiled
}

// compiled saves parsing a style again for every copy of a tree.
type compiled struct {
	from      string
	direction style.Direction
	style     *layout.Style
}

func div(css string, children ...*element) *element { return &element{CSS: css, Children: children} }
func text(css, words string) *element               { return &element{CSS: css, Text: words} }

// all returns e and everything below it, in document order.
func (e *element) all() []*element {
	list := []*element{e}
	for _, c := range e.Children {
		list = append(list, c.all()...)
	}
	return list
}

func (e *element) clone() *element {
	c := &element{CSS: e.CSS, Text: e.Text, Image: e.Image, compiled: e.compiled}
	for _, child := range e.Children {
		c.Children = append(c.Children, child.clone())
	}
	return c
}

// outline prints the tree, with a note after each element.
func (e *element) outline(note func(i int) string) string {
	var out strings.Builder
	var write func(e *element, depth int)
	i := 0
	write = func(e *element, depth int) {
		fmt.Fprintf(&out, "%*s{%s} %s%s  %s\n", 2*depth, "", e.CSS, e.Text, strings.TrimSuffix(fmt.Sprint(e.Image), "[]"), note(i))
		i++
		for _, c := range e.Children {
			write(c, depth+1)
		}
	}
	write(e, 0)
	return out.String()
}

func joinCSS(declarations map[string]string) string {
	var list []string
	for _, name := range slices.Sorted(maps.Keys(declarations)) {
		list = append(list, name+":"+declarations[name])
	}
	return strings.Join(list, ";")
}

// parse computes the style that css gives to a node that inherits a direction.
func parse(tb testing.TB, css string, inherited style.Direction) style.Layout {
	tb.Helper()
	parent := style.Default()
	parent.Layout.Direction = inherited
	var declared property.Declared
	for declaration := range strings.SplitSeq(css, ";") {
		if name, value, ok := strings.Cut(declaration, ":"); ok {
			parsed, err := property.Parse(strings.TrimSpace(name), strings.TrimSpace(value))
			if err != nil {
				tb.Fatal(err)
			}
			if declared, err = declared.With(parsed); err != nil {
				tb.Fatal(err)
			}
		}
	}
	return property.Compute(declared, 0, &parent).Layout
}

func (e *element) compile(tb testing.TB, inherited style.Direction) *layout.Style {
	if e.compiled.from != e.CSS || e.compiled.style == nil {
		computed := parse(tb, e.CSS, inherited)
		if e.Image != nil {
			computed.AspectRatio = float32(e.Image[0]) / float32(e.Image[1])
		}
		if e.adjust != nil {
			e.adjust(&computed)
		}
		e.compiled = compiled{e.CSS, computed.Direction, layout.NewStyle(computed)}
	}
	return e.compiled.style
}

func (e *element) isLeaf() bool { return e.Text != "" || e.Image != nil }

// document is a tree of elements and its layout.
type document struct {
	*layout.Tree
	tb       testing.TB
	root     *element
	elements map[layout.Node]*element
	measured int
}

const gutter = 15 * geom.Px

func newDocument(tb testing.TB, root *element) *document {
	d := &document{tb: tb, root: root, elements: map[layout.Node]*element{}}
	d.Tree = layout.NewTree(layout.Options{Measurer: d, ScrollbarGutter: gutter})
	d.build(root, style.LTR)
	return d
}

func (d *document) build(e *element, inherited style.Direction) layout.Node {
	switch s := e.compile(d.tb, inherited); {
	case e.Image != nil:
		e.node = d.NewReplaced(s)
	case e.Text != "":
		e.node = d.NewLeaf(s)
	default:
		e.node = d.NewBox(s)
	}
	d.elements[e.node] = e
	for _, c := range e.Children {
		d.Append(e.node, d.build(c, e.compiled.direction))
	}
	return e.node
}

// Measure sets text as the Ahem font does at 10 px: every letter is a square.
// Lines may break at a slash, which takes no room.
func (d *document) Measure(leaf layout.Node, width geom.Unit) layout.Metrics {
	const letter, ascent = 10 * geom.Px, 8 * geom.Px
	d.measured++
	if image := d.elements[leaf].Image; image != nil {
		return layout.Metrics{Size: geom.Size{W: geom.Unit(image[0]) * geom.Px, H: geom.Unit(image[1]) * geom.Px}}
	}
	content := d.elements[leaf].Text
	for word := range strings.SplitSeq(content, "/") {
		width = max(width, geom.Unit(len(word))*letter)
	}
	var line geom.Unit
	size := geom.Size{H: letter}
	for word := range strings.SplitSeq(content, "/") {
		w := geom.Unit(len(word)) * letter
		if line+w > width {
			line, size.H = 0, size.H+letter
		}
		line += w
		size.W = max(size.W, line)
	}
	return layout.Metrics{Size: size, Baseline: ascent, LastBaseline: size.H - letter + ascent}
}

// layOut returns the boxes of all elements in document order.
func (d *document) layOut(width, height layout.Constraint) []geom.Rect {
	d.tb.Helper()
	if err := d.Layout(d.root.node, width, height); err != nil {
		d.tb.Fatal(err)
	}
	var boxes []geom.Rect
	for _, e := range d.root.all() {
		boxes = append(boxes, d.Box(e.node))
	}
	return boxes
}

// pixels is x, y, width and height.
type pixels [4]float64

func inPixels(r geom.Rect) pixels {
	return pixels{r.X.Pixels(), r.Y.Pixels(), r.W.Pixels(), r.H.Pixels()}
}

func (p pixels) within(q pixels, tolerance float64) bool {
	for i := range p {
		if p[i]-q[i] > tolerance || q[i]-p[i] > tolerance {
			return false
		}
	}
	return true
}
