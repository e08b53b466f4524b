package cpu

import (
	"image"
	"math"

	"github.com/compositord/compositord/present/display"
)

// outline is a rounded rectangle placed in the window.
type outline struct {
	placement
	extent
	pixels image.Rectangle // in the window, unless transformed
	// corners holds those that are round, and maxU and maxV their largest radii.
	corners    [4]corner
	rounded    int
	maxU, maxV float64
}

// corner is a quarter of an ellipse.
type corner struct {
	u, v         float64 // the centre
	signU, signV float64 // the direction from the centre to the corner
	ru, rv       float64
	perRU, perRV float64
}

// init places shape, measuring from the top left of origin.
func (o *outline) init(shape *display.RoundRect, space *display.Space, origin display.Rect) {
	from := origin.Bounds().Min
	o.place(space, from)
	r := shape.Rect.Bounds().Sub(from)
	o.extent = extent{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
	o.pixels = r.Add(o.Pixel)
	for i := range 4 {
		ru, rv := float64(shape.RX[i]), float64(shape.RY[i])
		if !(ru > 0 && rv > 0) {
			continue
		}
		c := corner{u: o.u0 + ru, v: o.v0 + rv, signU: -1, signV: -1, ru: ru, rv: rv, perRU: 1 / ru, perRV: 1 / rv}
		if i == 1 || i == 2 {
			c.u, c.signU = o.u1-ru, 1
		}
		if i >= 2 {
			c.v, c.signV = o.v1-rv, 1
		}
		o.corners[o.rounded] = c
		o.rounded++
		o.maxU, o.maxV = max(o.maxU, ru), max(o.maxV, rv)
	}
}

// cover returns how much of the pixel centred on (u, v) lies inside.
func (o *outline) cover(u, v float64) float64 {
	coverage := saturate(saturate((u-o.u0)*o.perU+0.5)+saturate((o.u1-u)*o.perU+0.5)-1) *
		saturate(saturate((v-o.v0)*o.perV+0.5)+saturate((o.v1-v)*o.perV+0.5)-1)
	for i := range o.corners[:o.rounded] {
		c := &o.corners[i]
		du, dv := (u-c.u)*c.perRU, (v-c.v)*c.perRV
		if du*c.signU <= 0 || dv*c.signV <= 0 {
			continue
		}
		// The ellipse is where f is 1. Dividing by f's slope gives a distance.
		f := math.Sqrt(du*du + dv*dv)
		if arc := 0.5 - (f-1)*f/o.slope(du*c.perRU, dv*c.perRV); arc < coverage {
			coverage = saturate(arc)
		}
	}
	return coverage
}

// spans returns the part of row y outside which nothing is covered, and the
// part of that which is wholly covered.
func (o *outline) spans(y int) (reach, solid span) {
	if o.transformed {
		return o.transformedSpans(y)
	}
	if y < o.pixels.Min.Y || y >= o.pixels.Max.Y {
		return span{}, span{}
	}
	reach, solid = columns(o.pixels), columns(o.pixels)
	v := float64(y-o.Pixel.Y) + 0.5
	for i := range o.corners[:o.rounded] {
		c := &o.corners[i]
		dv := (v - c.v) * c.perRV * c.signV
		if dv <= 0 {
			continue
		}
		// The soft edge lies between two ellipses that are scaled by this much.
		margin := 0.5 * c.perRU
		if c.rv < c.ru {
			margin = 0.5 * c.perRV
		}
		outer, inner := c.halfChord(1+margin, dv), c.halfChord(1-margin, dv)
		if c.signU < 0 {
			reach.lo = max(reach.lo, o.Pixel.X+int(math.Ceil(c.u-outer-0.5)))
			solid.lo = max(solid.lo, o.Pixel.X+int(math.Ceil(c.u-inner-0.5)))
		} else {
			reach.hi = min(reach.hi, o.Pixel.X+int(math.Floor(c.u+outer+0.5)))
			solid.hi = min(solid.hi, o.Pixel.X+int(math.Floor(c.u+inner+0.5)))
		}
	}
	return reach, solid
}

// halfChord returns half the width of the ellipse scaled by size, at dv radii from its centre.
func (c *corner) halfChord(size, dv float64) float64 {
	if size <= dv {
		return 0
	}
	return c.ru * math.Sqrt(size*size-dv*dv)
}

func (o *outline) transformedSpans(y int) (reach, solid span) {
	halfU, halfV := 0.5/o.perU, 0.5/o.perV
	// The longer chord of the two bars of a cross that avoids the corners.
	solid = o.chord(y, o.inset(halfU+o.maxU, halfV))
	if o.rounded > 0 {
		if other := o.chord(y, o.inset(halfU, halfV+o.maxV)); other.len() > solid.len() {
			solid = other
		}
	}
	return o.chord(y, o.inset(-halfU, -halfV)), solid
}

// holds reports whether all of r is wholly covered. An outline is convex, so
// the first and last rows decide.
func (o *outline) holds(r image.Rectangle) bool {
	x := columns(r)
	_, top := o.spans(r.Min.Y)
	_, bottom := o.spans(r.Max.Y - 1)
	return top.within(x) == x && bottom.within(x) == x
}
