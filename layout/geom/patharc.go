package geom

import "math"

// arcPiece is the widest angle that one cubic curve stands for. It strays from
// a circle by 4 millionths of the radius, which no window is large enough to show.
const arcPiece = math.Pi / 4

// arc draws an elliptical arc from the pen to end, as the implementation notes
// of SVG lay down. It works where the ellipse is a unit circle.
func (p *pathParser) arc(radii position, degrees float64, large, clockwise bool, end position) {
	if end == p.pen {
		return
	}
	rx, ry := math.Abs(radii.x), math.Abs(radii.y)
	sin, cos := math.Sincos(math.Mod(degrees, 360) * math.Pi / 180)
	dx, dy := (end.x-p.pen.x)/2, (end.y-p.pen.y)/2
	half := position{(cos*dx + sin*dy) / rx, (cos*dy - sin*dx) / ry} // half of the chord
	length := math.Hypot(half.x, half.y)
	if !(length > 0) || math.IsInf(length, 0) { // a radius is zero, or as good as infinite
		p.add(LineTo, end)
		return
	}
	if length > 1 { // the ellipse grows until it reaches
		rx, ry, length = rx*length, ry*length, 1
	}
	sweep := 2 * math.Asin(length)
	if large {
		sweep = 2*math.Pi - sweep
	}
	if !clockwise {
		sweep = -sweep
	}

	// along moves from a point by a distance in a direction of the unit circle's plane.
	along := func(from position, distance, direction float64) position {
		y, x := math.Sincos(direction)
		x, y = x*distance*rx, y*distance*ry
		return position{from.x + cos*x - sin*y, from.y + sin*x + cos*y}
	}
	pieces := max(math.Ceil(math.Abs(sweep)/arcPiece-1e-9), 1)
	step := sweep / pieces
	chord, handle := 2*math.Sin(math.Abs(step)/2), 4.0/3*math.Tan(math.Abs(step)/4)
	heading := math.Atan2(half.y, half.x) - sweep/2
	for left := int(pieces); left > 0; left-- {
		next := end
		if left > 1 {
			next = along(p.pen, chord, heading+step/2)
		}
		p.add(CubeTo, along(p.pen, handle, heading), along(next, -handle, heading+step), next)
		heading += step
	}
}
