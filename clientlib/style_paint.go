package clientlib

import (
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// The methods that change pixels. Lengths are logical pixels.

// Background sets background-color.
func (e Element) Background(c Color) Element { return e.color(c, properties(property.BackgroundColor)) }

// Gradient draws a CSS gradient over the background, such as "linear-gradient(red, blue)".
func (e Element) Gradient(gradient string) Element { return e.CSS("background-image", gradient) }

// Border sets the border on every side.
func (e Element) Border(width float32, c Color) Element {
	e = e.number(width, four(property.BorderTopWidth, property.BorderRightWidth, property.BorderBottomWidth, property.BorderLeftWidth))
	return e.color(c, four(property.BorderTopColor, property.BorderRightColor, property.BorderBottomColor, property.BorderLeftColor))
}

// BorderTop sets the top border.
func (e Element) BorderTop(width float32, c Color) Element {
	return e.line(property.BorderTopWidth, property.BorderTopColor, width, c)
}

// BorderRight sets the right border.
func (e Element) BorderRight(width float32, c Color) Element {
	return e.line(property.BorderRightWidth, property.BorderRightColor, width, c)
}

// BorderBottom sets the bottom border.
func (e Element) BorderBottom(width float32, c Color) Element {
	return e.line(property.BorderBottomWidth, property.BorderBottomColor, width, c)
}

// BorderLeft sets the left border.
func (e Element) BorderLeft(width float32, c Color) Element {
	return e.line(property.BorderLeftWidth, property.BorderLeftColor, width, c)
}

// Outline draws a line around the border, which takes no room.
func (e Element) Outline(width float32, c Color) Element {
	return e.line(property.OutlineWidth, property.OutlineColor, width, c)
}

// OutlineOffset moves the outline, or the focus ring, away from the border. A negative one lies inside.
func (e Element) OutlineOffset(px float32) Element {
	return e.number(px, properties(property.OutlineOffset))
}

func (e Element) line(widthID, colorID property.ID, width float32, c Color) Element {
	return e.number(width, properties(widthID)).color(c, properties(colorID))
}

// Radius rounds every corner.
func (e Element) Radius(px float32) Element {
	return e.number(px, four(
		property.BorderTopLeftRadius, property.BorderTopRightRadius,
		property.BorderBottomRightRadius, property.BorderBottomLeftRadius,
	))
}

// Shadow sets box-shadow, such as "0 2px 8px #0006".
func (e Element) Shadow(shadows string) Element { return e.CSS("box-shadow", shadows) }

// Opacity fades e and its descendants as a group, from 0 to 1.
func (e Element) Opacity(opacity float32) Element {
	return e.number(opacity, properties(property.Opacity))
}

// Invisible hides e, which still takes room.
func (e Element) Invisible() Element { return e.keyword(property.Visibility, uint8(style.Hidden)) }

// ZIndex sets z-index.
func (e Element) ZIndex(n int) Element { return e.styled(e.rule.integer(property.ZIndex, n)) }

// Translate moves e without moving its neighbours.
func (e Element) Translate(x, y float32) Element {
	return e.Set(property.Translate, property.Pair(style.Px(x), style.Px(y)))
}

// Rotate turns e clockwise about its centre.
func (e Element) Rotate(degrees float32) Element {
	return e.number(degrees, properties(property.Rotate))
}

// Scale enlarges e about its centre.
func (e Element) Scale(factor float32) Element { return e.number(factor, properties(property.Scale)) }

// Fit says how an image or a path's view box is fitted to e.
func (e Element) Fit(v style.ObjectFit) Element { return e.keyword(property.ObjectFit, uint8(v)) }

// Fill sets the colour inside a path, which is black unless set.
func (e Element) Fill(c Color) Element { return e.color(c, properties(property.Fill)) }

// Stroke draws a path's outline.
func (e Element) Stroke(width float32, c Color) Element {
	return e.line(property.StrokeWidth, property.Stroke, width, c)
}

// RoundStroke rounds the ends and corners of a stroke.
func (e Element) RoundStroke() Element {
	e = e.keyword(property.StrokeLinecap, uint8(style.CapRound))
	return e.keyword(property.StrokeLinejoin, uint8(style.JoinRound))
}
