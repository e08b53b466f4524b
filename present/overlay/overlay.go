package overlay

import (
	"image"
	"slices"
	"time"

	"github.com/compositord/compositord/present/display"
)

// Options says which aids are drawn.
type Options struct {
	Damage, FrameTime bool
	// Boxes, unless nil, lists the boxes to outline, each with the part that can be seen.
	Boxes func(visit func(box, visible image.Rectangle))
	// Zoom is the device pixels in a dot of the chart, and at least 1.
	Zoom int
	// Times are those of the frames so far, oldest first, with which the chart starts.
	Times []time.Duration
}

// Overlay implements present.Overlay. It is not safe for concurrent use.
type Overlay struct {
	options Options
	flashes []flash // oldest first
	chart   chart

	marks, shown []mark
	primitives   display.Primitives
	item         display.Item
}

// mark is a filled rectangle.
type mark struct {
	rect  image.Rectangle
	color display.Color
}

type flash struct {
	rect image.Rectangle
	ends time.Time
}

// flashTime is long enough to see one frame's damage, and short enough to tell it from the next second's.
const flashTime = 250 * time.Millisecond

var (
	flashFill = display.Color{R: 0x50, B: 0x30, A: 0x50}
	flashEdge = display.Color{R: 0xff, B: 0x99, A: 0xff}
	boxEdge   = display.Color{G: 0x80, B: 0xa0, A: 0xa0}
)

// New returns an overlay with nothing flashing.
func New(options Options) *Overlay {
	o := &Overlay{options: options}
	for _, took := range options.Times {
		o.chart.add(took)
	}
	return o
}

// Painted tells the overlay of a frame, and the time that all its stages took.
func (o *Overlay) Painted(plan *display.Plan, took time.Duration, now time.Time) {
	o.chart.add(took)
	if !o.options.Damage {
		return
	}
	for _, pass := range plan.Passes {
		// Otherwise what is painted in every frame would vanish under its flashes.
		o.flashes = slices.DeleteFunc(o.flashes, func(f flash) bool { return f.rect.Overlaps(pass.Rect) || !f.ends.After(now) })
		o.flashes = append(o.flashes, flash{pass.Rect, now.Add(flashTime)})
	}
}

// Draw implements present.Overlay.
func (o *Overlay) Draw(now time.Time, size image.Point, damage *display.Region) (item *display.Item, again time.Time) {
	o.shown, o.marks = o.marks, o.shown[:0]
	if o.options.Boxes != nil {
		o.options.Boxes(func(box, visible image.Rectangle) { o.outline(box, visible, boxEdge) })
	}
	o.flashes = slices.DeleteFunc(o.flashes, func(f flash) bool { return !f.ends.After(now) })
	for _, f := range o.flashes {
		o.fill(f.rect, flashFill)
		o.outline(f.rect, f.rect, flashEdge)
	}
	if len(o.flashes) > 0 {
		again = o.flashes[0].ends
	}
	if o.options.FrameTime {
		corner := image.Pt(max(size.X-chartSize.X*o.options.Zoom, 0), 0)
		o.chart.draw(func(r image.Rectangle, color display.Color) {
			o.fill(image.Rectangle{Min: r.Min.Mul(o.options.Zoom), Max: r.Max.Mul(o.options.Zoom)}.Add(corner), color)
		})
	}
	if !slices.Equal(o.marks, o.shown) {
		damageDifference(o.shown, o.marks, damage)
		o.store()
	}
	return &o.item, again
}

func (o *Overlay) fill(r image.Rectangle, color display.Color) {
	if !r.Empty() {
		o.marks = append(o.marks, mark{r, color})
	}
}

func (o *Overlay) outline(r, within image.Rectangle, color display.Color) {
	for _, edge := range display.Subtract(r, r.Inset(1)) {
		o.fill(edge.Intersect(within), color)
	}
}

// damageDifference damages all but the marks with which both lists start and end.
func damageDifference(a, b []mark, damage *display.Region) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for _, m := range slices.Concat(a, b) {
		damage.Add(m.rect)
	}
}

// store makes the item show the marks.
func (o *Overlay) store() {
	for _, run := range o.item.Runs {
		o.primitives.Shapes.Remove(run.Span)
	}
	o.item = display.Item{Primitives: &o.primitives, Runs: o.item.Runs[:0], Reach: display.Everywhere}
	for _, m := range o.marks {
		span := o.primitives.Shapes.Add(display.Shape{RoundRect: display.RoundRect{Rect: display.RectOf(m.rect)}, Color: m.color})
		o.item.Runs = append(o.item.Runs, display.Run{Kind: display.Fill, Span: span, Ink: m.rect})
	}
}

// Release implements present.Overlay.
func (o *Overlay) Release() { o.primitives.Release() }
