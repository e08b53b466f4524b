package geom

// Point is a position or an offset.
type Point struct{ X, Y Unit }

// Size is a width and a height.
type Size struct{ W, H Unit }

// Rect is a rectangle, given by its top left corner and its size.
type Rect struct{ X, Y, W, H Unit }

// Size returns the size of r.
func (r Rect) Size() Size { return Size{r.W, r.H} }

// Inset returns r with each side moved inwards. The size stops at zero.
func (r Rect) Inset(by Sides[Unit]) Rect {
	return Rect{
		X: r.X.Add(by.Left),
		Y: r.Y.Add(by.Top),
		W: max(r.W.Sub(by.Left).Sub(by.Right), 0),
		H: max(r.H.Sub(by.Top).Sub(by.Bottom), 0),
	}
}

// Sides holds a value for each side of a box, in CSS order.
type Sides[T any] struct{ Top, Right, Bottom, Left T }

// AllSides returns v on every side.
func AllSides[T any](v T) Sides[T] { return Sides[T]{v, v, v, v} }

// Corners holds a value for each corner of a box, in CSS order.
type Corners[T any] struct{ TopLeft, TopRight, BottomRight, BottomLeft T }
