package main

import (
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// shape is a kind of tree. yoga.mjs builds the same ones, but for the grid.
type shape struct {
	name  string
	build func(s *subject, count int)
}

var (
	rows     = shape{"rows", buildRows}
	scroller = shape{"scroller", buildScroller}
	nest     = shape{"nest", buildNest}
	gallery  = shape{"gallery", buildGallery}
	grid     = shape{"grid", buildGrid}
)

func compile(change func(*style.Layout)) *layout.Style {
	l := style.DefaultLayout()
	change(&l)
	return layout.NewStyle(l)
}

func pad(l *style.Layout, px float32) { l.Padding = geom.AllSides(style.Px(px)) }

var (
	plainStyle  = compile(func(*style.Layout) {})
	columnStyle = compile(func(l *style.Layout) { l.FlexDirection = style.Column })
	rowStyle    = compile(func(l *style.Layout) { pad(l, 4); l.ColumnGap, l.AlignItems = style.Px(8), style.AlignCenter })
	swatchStyle = compile(func(l *style.Layout) { l.Width, l.Height = style.Px(16), style.Px(16) })
	growStyle   = compile(func(l *style.Layout) { l.FlexGrow = 1 })
	buttonStyle = compile(func(l *style.Layout) { pad(l, 4) })
	cardStyle   = compile(func(l *style.Layout) { pad(l, 4); l.FlexDirection, l.FlexGrow = style.Column, 1 })

	windowStyle   = compile(func(l *style.Layout) { l.Height = style.Px(600) })
	scrollerStyle = compile(func(l *style.Layout) { l.FlexDirection, l.FlexGrow, l.OverflowY = style.Column, 1, style.OverflowAuto })
	galleryStyle  = compile(func(l *style.Layout) { l.FlexWrap, l.RowGap, l.ColumnGap = style.Wrap, style.Px(8), style.Px(8) })
	pictureStyle  = compile(func(l *style.Layout) { l.Height = style.Px(90) })
)

// buildRows stacks rows of a swatch, a label that grows, and a button around a label.
func buildRows(s *subject, count int) {
	s.root = s.NewBox(columnStyle)
	s.appendRows(s.root, count)
}

// buildScroller puts those rows where an app would: in a window, beside a sidebar.
func buildScroller(s *subject, count int) {
	s.root = s.NewBox(windowStyle)
	s.box(s.root, swatchStyle)
	s.appendRows(s.box(s.root, scrollerStyle), count)
}

func (s *subject) appendRows(list layout.Node, count int) {
	s.list = list
	for i := range count {
		row := s.box(list, rowStyle)
		s.box(row, swatchStyle)
		s.label(row, growStyle, i)
		s.text(s.box(row, buttonStyle), plainStyle, 30+i%13)
	}
}

// buildNest nests columns and rows in turn, each with a label of its own.
func buildNest(s *subject, depth int) {
	s.root = s.NewBox(columnStyle)
	s.list = s.root
	for parent, i := s.root, 0; i < depth; i++ {
		s.label(parent, plainStyle, i)
		parent = s.box(parent, [...]*layout.Style{growStyle, cardStyle}[i%2])
	}
}

// buildGallery wraps cards of a picture over a caption.
func buildGallery(s *subject, count int) {
	s.root = s.NewBox(galleryStyle)
	s.list = s.root
	for i := range count {
		card := s.box(s.root, cardStyle)
		s.box(card, pictureStyle)
		s.label(card, plainStyle, i)
	}
}

// buildGrid fills a square of content-sized tracks with labels.
func buildGrid(s *subject, side int) {
	s.root = s.NewBox(compile(func(l *style.Layout) {
		l.Display = style.DisplayGrid
		l.GridTemplateColumns = style.Template{{Repeat: style.Repeat(side), Tracks: []style.Track{{}}}}
	}))
	s.list = s.root
	for i := range side * side {
		s.label(s.root, plainStyle, i)
	}
}

// subject is a tree under test. Its text never wraps, and has a stored width.
type subject struct {
	*layout.Tree
	root, list layout.Node
	labels     []layout.Node // those that the benchmark edits
	widths     []uint8       // in pixels, by node
	order      []layout.Node // of the children of list
	width      geom.Unit
}

// newSubject makes room for the benchmark's own data, which is then not counted.
func newSubject(nodes int) *subject {
	return &subject{labels: make([]layout.Node, 0, nodes), widths: make([]uint8, nodes+1), width: 800 * geom.Px}
}

func (s *subject) Measure(leaf layout.Node, _ geom.Unit) layout.Metrics {
	return layout.Metrics{Size: geom.Size{W: geom.Unit(s.widths[leaf]) * geom.Px, H: 16 * geom.Px}}
}

func (s *subject) box(parent layout.Node, style *layout.Style) layout.Node {
	n := s.NewBox(style)
	s.Append(parent, n)
	return n
}

func (s *subject) text(parent layout.Node, style *layout.Style, width int) layout.Node {
	n := s.NewLeaf(style)
	s.widths[n] = uint8(width)
	s.Append(parent, n)
	return n
}

func (s *subject) label(parent layout.Node, style *layout.Style, i int) {
	s.labels = append(s.labels, s.text(parent, style, 40+i*37%160))
}

func (s *subject) layOut() {
	if err := s.Layout(s.root, layout.Exactly(s.width), layout.MaxContent); err != nil {
		panic(err)
	}
}

func (s *subject) relabel(i int) {
	s.widths[s.labels[i]] ^= 1
	s.Invalidate(s.labels[i])
}
