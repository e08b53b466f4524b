package style

import "github.com/compositord/compositord/layout/geom"

// Paint holds the properties that change pixels and move no box. Lengths given
// as plain numbers are logical pixels.
type Paint struct {
	Background  Color
	Gradient    Gradient // drawn over Background
	BorderColor geom.Sides[Color]
	Radius      geom.Corners[Length] // a percentage gives an ellipse
	Shadows     []Shadow             // the first is on top

	OutlineWidth, OutlineOffset float32
	OutlineColor                Color

	Opacity    float32
	Visibility Visibility // inherits
	ZIndex     ZIndex

	// Translate, Rotate and Scale apply outside Transform, as in CSS.
	Translate       Offset
	Rotate          float32 // degrees, clockwise
	Scale           geom.Vec
	Transform       []Transform
	TransformOrigin Offset

	// ObjectFit fits an image or a path's view box to the content box.
	ObjectFit ObjectFit

	// How paths are drawn. These inherit, and the stroke's width is not scaled
	// by the view box.
	Fill, Stroke Color
	FillRule     FillRule
	StrokeWidth  float32
	LineCap      LineCap
	LineJoin     LineJoin
}

// DefaultPaint returns the initial value of every paint property.
func DefaultPaint() Paint {
	return Paint{
		BorderColor:     geom.AllSides(CurrentColor),
		Radius:          geom.Corners[Length]{TopLeft: Px(0), TopRight: Px(0), BottomRight: Px(0), BottomLeft: Px(0)},
		OutlineColor:    CurrentColor,
		Opacity:         1,
		Translate:       Offset{Px(0), Px(0)},
		Scale:           geom.Vec{X: 1, Y: 1},
		TransformOrigin: Offset{Percent(50), Percent(50)},
		Fill:            RGB(0),
		StrokeWidth:     1,
	}
}

// Offset is a displacement whose percentages refer to the border box.
type Offset struct{ X, Y Length }

// Gradient is a linear gradient. With no stops it is none.
type Gradient struct {
	// Angle is in degrees, clockwise from "to top".
	Angle float32
	// ToCorner says that Angle is 45, 135, 225 or 315 and names a corner, so
	// that the true angle depends on the box.
	ToCorner bool
	Stops    []Stop
}

// Stop is a colour on a gradient's line. An auto position is spaced evenly.
type Stop struct {
	Color    Color
	Position Length
}

// Shadow is one box-shadow.
type Shadow struct {
	X, Y, Blur, Spread float32
	Color              Color
	Inset              bool
}

// ZIndex is the value of z-index. The zero value is auto.
type ZIndex struct {
	Level int32
	Set   bool
}

// Transform is one function of the transform property.
type Transform struct {
	Kind      TransformKind
	Translate Offset
	Scale     geom.Vec
	Rotate    float32 // degrees, clockwise
}

// TransformKind says which field of a [Transform] applies.
type TransformKind uint8

// The transform functions.
const (
	TransformTranslate TransformKind = iota
	TransformScale
	TransformRotate
)

// Visibility says whether a box is drawn. A hidden box still takes room.
type Visibility uint8

// The values of visibility.
const (
	Visible Visibility = iota
	Hidden
)

// ObjectFit is the value of object-fit.
type ObjectFit uint8

// The values of object-fit.
const (
	FitFill ObjectFit = iota
	FitContain
	FitCover
	FitNone
	FitScaleDown
)

// FillRule decides which points a path encloses.
type FillRule uint8

// The values of fill-rule.
const (
	NonZero FillRule = iota
	EvenOdd
)

// LineCap is the shape of a stroke's ends.
type LineCap uint8

// The values of stroke-linecap.
const (
	CapButt LineCap = iota
	CapRound
	CapSquare
)

// LineJoin is the shape of a stroke's corners.
type LineJoin uint8

// The values of stroke-linejoin. A mitre longer than four widths is bevelled.
const (
	JoinMiter LineJoin = iota
	JoinRound
	JoinBevel
)
