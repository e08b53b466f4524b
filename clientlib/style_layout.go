package clientlib

import (
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// The methods that place boxes. Lengths are logical pixels; [Element.CSS] takes other units.

// Width sets width.
func (e Element) Width(px float32) Element { return e.number(px, properties(property.Width)) }

// Height sets height.
func (e Element) Height(px float32) Element { return e.number(px, properties(property.Height)) }

// MinWidth sets min-width.
func (e Element) MinWidth(px float32) Element { return e.number(px, properties(property.MinWidth)) }

// MinHeight sets min-height.
func (e Element) MinHeight(px float32) Element { return e.number(px, properties(property.MinHeight)) }

// MaxWidth sets max-width.
func (e Element) MaxWidth(px float32) Element { return e.number(px, properties(property.MaxWidth)) }

// MaxHeight sets max-height.
func (e Element) MaxHeight(px float32) Element { return e.number(px, properties(property.MaxHeight)) }

// Size sets width and height.
func (e Element) Size(width, height float32) Element { return e.Width(width).Height(height) }

// WidthPercent sets width as a part of the parent's; 100 is the whole.
func (e Element) WidthPercent(percent float32) Element {
	return e.styled(e.rule.percent(property.Width, percent))
}

// HeightPercent sets height as a part of the parent's; 100 is the whole.
func (e Element) HeightPercent(percent float32) Element {
	return e.styled(e.rule.percent(property.Height, percent))
}

// AspectRatio sets aspect-ratio, as width over height.
func (e Element) AspectRatio(ratio float32) Element {
	return e.number(ratio, properties(property.AspectRatio))
}

// Padding sets the padding on every side.
func (e Element) Padding(px float32) Element {
	return e.number(px, four(property.PaddingTop, property.PaddingRight, property.PaddingBottom, property.PaddingLeft))
}

// PaddingX sets the left and right padding.
func (e Element) PaddingX(px float32) Element {
	return e.number(px, two(property.PaddingLeft, property.PaddingRight))
}

// PaddingY sets the top and bottom padding.
func (e Element) PaddingY(px float32) Element {
	return e.number(px, two(property.PaddingTop, property.PaddingBottom))
}

// PaddingTop sets padding-top.
func (e Element) PaddingTop(px float32) Element { return e.number(px, properties(property.PaddingTop)) }

// PaddingRight sets padding-right.
func (e Element) PaddingRight(px float32) Element {
	return e.number(px, properties(property.PaddingRight))
}

// PaddingBottom sets padding-bottom.
func (e Element) PaddingBottom(px float32) Element {
	return e.number(px, properties(property.PaddingBottom))
}

// PaddingLeft sets padding-left.
func (e Element) PaddingLeft(px float32) Element {
	return e.number(px, properties(property.PaddingLeft))
}

// Margin sets the margin on every side.
func (e Element) Margin(px float32) Element {
	return e.number(px, four(property.MarginTop, property.MarginRight, property.MarginBottom, property.MarginLeft))
}

// MarginX sets the left and right margin.
func (e Element) MarginX(px float32) Element {
	return e.number(px, two(property.MarginLeft, property.MarginRight))
}

// MarginY sets the top and bottom margin.
func (e Element) MarginY(px float32) Element {
	return e.number(px, two(property.MarginTop, property.MarginBottom))
}

// MarginTop sets margin-top.
func (e Element) MarginTop(px float32) Element { return e.number(px, properties(property.MarginTop)) }

// MarginRight sets margin-right.
func (e Element) MarginRight(px float32) Element {
	return e.number(px, properties(property.MarginRight))
}

// MarginBottom sets margin-bottom.
func (e Element) MarginBottom(px float32) Element {
	return e.number(px, properties(property.MarginBottom))
}

// MarginLeft sets margin-left.
func (e Element) MarginLeft(px float32) Element { return e.number(px, properties(property.MarginLeft)) }

// Gap sets the room between children.
func (e Element) Gap(px float32) Element {
	return e.number(px, two(property.RowGap, property.ColumnGap))
}

// RowGap sets the room between rows.
func (e Element) RowGap(px float32) Element { return e.number(px, properties(property.RowGap)) }

// ColumnGap sets the room between columns.
func (e Element) ColumnGap(px float32) Element { return e.number(px, properties(property.ColumnGap)) }

// Display sets display.
func (e Element) Display(v style.Display) Element { return e.keyword(property.Display, uint8(v)) }

// FlexDirection sets the main axis.
func (e Element) FlexDirection(v style.FlexDirection) Element {
	return e.keyword(property.FlexDirection, uint8(v))
}

// Wrap lets the children form several lines.
func (e Element) Wrap() Element { return e.keyword(property.FlexWrap, uint8(style.Wrap)) }

// Grow sets flex-grow: e's share of the free room.
func (e Element) Grow(share float32) Element { return e.number(share, properties(property.FlexGrow)) }

// Shrink sets flex-shrink: e's share of a shortage. 0 keeps its size.
func (e Element) Shrink(share float32) Element {
	return e.number(share, properties(property.FlexShrink))
}

// Basis sets flex-basis.
func (e Element) Basis(px float32) Element { return e.number(px, properties(property.FlexBasis)) }

// Flex gives e a share of its parent's main axis, whatever the size of its content.
// It also sets both minimum sizes to 0.
func (e Element) Flex(share float32) Element {
	return e.Grow(share).Basis(0).number(0, two(property.MinWidth, property.MinHeight))
}

// Align sets align-items: where the children sit across the main axis.
func (e Element) Align(v Alignment) Element { return e.keyword(property.AlignItems, uint8(v)) }

// Justify sets justify-content: where the children sit along the main axis.
func (e Element) Justify(v Alignment) Element { return e.keyword(property.JustifyContent, uint8(v)) }

// AlignSelf sets align-self, overriding the parent's [Element.Align].
func (e Element) AlignSelf(v Alignment) Element { return e.keyword(property.AlignSelf, uint8(v)) }

// AlignContent sets align-content: where wrapped lines or grid rows sit.
func (e Element) AlignContent(v Alignment) Element { return e.keyword(property.AlignContent, uint8(v)) }

// Center centres the children on both axes.
func (e Element) Center() Element { return e.Align(Center).Justify(Center) }

// Order sets order.
func (e Element) Order(n int) Element { return e.styled(e.rule.integer(property.Order, n)) }

// Columns sets grid-template-columns, such as "80px 1fr auto".
func (e Element) Columns(tracks string) Element { return e.CSS("grid-template-columns", tracks) }

// Rows sets grid-template-rows.
func (e Element) Rows(tracks string) Element { return e.CSS("grid-template-rows", tracks) }

// GridColumn places e among its parent's columns, such as "2" or "1 / span 3".
func (e Element) GridColumn(lines string) Element { return e.CSS("grid-column", lines) }

// GridRow places e among its parent's rows.
func (e Element) GridRow(lines string) Element { return e.CSS("grid-row", lines) }

// Absolute takes e out of the flow, to be placed in its parent by its insets.
func (e Element) Absolute() Element { return e.keyword(property.Position, uint8(style.Absolute)) }

// Inset sets top, right, bottom and left.
func (e Element) Inset(px float32) Element {
	return e.number(px, four(property.Top, property.Right, property.Bottom, property.Left))
}

// Top sets the top inset.
func (e Element) Top(px float32) Element { return e.number(px, properties(property.Top)) }

// Right sets the right inset.
func (e Element) Right(px float32) Element { return e.number(px, properties(property.Right)) }

// Bottom sets the bottom inset.
func (e Element) Bottom(px float32) Element { return e.number(px, properties(property.Bottom)) }

// Left sets the left inset.
func (e Element) Left(px float32) Element { return e.number(px, properties(property.Left)) }

// Overflow sets what becomes of content outside e, on both axes.
func (e Element) Overflow(v style.Overflow) Element {
	return e.keyword(property.OverflowX, uint8(v)).keyword(property.OverflowY, uint8(v))
}

// Clip hides content outside e.
func (e Element) Clip() Element { return e.Overflow(style.OverflowHidden) }

// Direction sets the direction of rows and text.
func (e Element) Direction(v style.Direction) Element { return e.keyword(property.Direction, uint8(v)) }
