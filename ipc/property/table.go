package property

import (
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// Short names for the table.
const (
	moves    = AffectsLayout
	shapes   = AffectsShaping
	flows    = AffectsFlow
	paints   = AffectsPaint
	composes = AffectsTransform
	inherits = AffectsChildren
)

// table defines every longhand: its number on the wire, CSS name, type, default,
// effects and field. To add one, add a row with the next number and run go
// generate. A number never changes.
var table = []definition{
	// Text. font-size has the lowest number, so that it is set before any em is resolved.
	define(1, "font-size", fontSize, "16px", shapes|inherits, func(s *style.Style) *float32 { return &s.Text.Font.Size }),
	define(2, "font-family", fontFamilies, "sans-serif", shapes|inherits, func(s *style.Style) *string { return &s.Text.Font.Family }),
	define(3, "font-weight", fontWeight, "400", shapes|inherits, func(s *style.Style) *float32 { return &s.Text.Font.Weight }),
	define(4, "font-style", fontStyle, "normal", shapes|inherits, func(s *style.Style) *bool { return &s.Text.Font.Italic }),
	define(5, "font-feature-settings", fontFeatures, "normal", shapes|inherits, func(s *style.Style) *string { return &s.Text.Font.Features }),
	define(6, "font-variant-numeric", numeric, "normal", shapes|inherits, func(s *style.Style) *style.Numeric { return &s.Text.Font.Numeric }),
	define(7, "letter-spacing", spacing, "normal", shapes|inherits, func(s *style.Style) *float32 { return &s.Text.Font.LetterSpacing }),
	define(8, "line-height", lineHeight, "normal", shapes|inherits, func(s *style.Style) *style.Length { return &s.Text.Font.LineHeight }),
	define(9, "white-space", whiteSpace, "pre-wrap", flows|inherits, func(s *style.Style) *style.WhiteSpace { return &s.Text.Flow.WhiteSpace }),
	define(10, "overflow-wrap", overflowWrap, "normal", flows|inherits, func(s *style.Style) *style.OverflowWrap { return &s.Text.Flow.OverflowWrap }),
	define(11, "text-align", textAlign, "start", flows|inherits, func(s *style.Style) *style.TextAlign { return &s.Text.Flow.Align }),
	define(12, "text-overflow", textOverflow, "clip", flows|inherits, func(s *style.Style) *style.TextOverflow { return &s.Text.Flow.Overflow }),
	define(13, "line-clamp", lineClamp, "none", flows|inherits, func(s *style.Style) *int32 { return &s.Text.Flow.LineClamp }),
	define(14, "tab-size", tabSize, "8", flows|inherits, func(s *style.Style) *int32 { return &s.Text.Flow.TabSize }),
	define(15, "color", textColor, "black", paints|inherits, func(s *style.Style) *style.Color { return &s.Text.Color }),
	define(16, "text-decoration-line", decoration, "none", paints|inherits, func(s *style.Style) *style.Decoration { return &s.Text.Decoration }),
	define(17, "text-decoration-color", color, "currentcolor", paints|inherits, func(s *style.Style) *style.Color { return &s.Text.DecorationColor }),

	// Boxes.
	define(18, "display", display, "flex", moves, func(s *style.Style) *style.Display { return &s.Layout.Display }),
	define(19, "position", position, "relative", moves|paints, func(s *style.Style) *style.Position { return &s.Layout.Position }),
	define(20, "box-sizing", boxSizing, "border-box", moves, func(s *style.Style) *style.BoxSizing { return &s.Layout.BoxSizing }),
	define(21, "direction", direction, "ltr", moves|shapes|inherits, func(s *style.Style) *style.Direction { return &s.Layout.Direction }),
	define(22, "overflow-x", overflow, "visible", moves|paints, func(s *style.Style) *style.Overflow { return &s.Layout.OverflowX }),
	define(23, "overflow-y", overflow, "visible", moves|paints, func(s *style.Style) *style.Overflow { return &s.Layout.OverflowY }),
	define(24, "width", size, "auto", moves, func(s *style.Style) *style.Length { return &s.Layout.Width }),
	define(25, "height", size, "auto", moves, func(s *style.Style) *style.Length { return &s.Layout.Height }),
	define(26, "min-width", size, "auto", moves, func(s *style.Style) *style.Length { return &s.Layout.MinWidth }),
	define(27, "min-height", size, "auto", moves, func(s *style.Style) *style.Length { return &s.Layout.MinHeight }),
	define(28, "max-width", maxSize, "none", moves, func(s *style.Style) *style.Length { return &s.Layout.MaxWidth }),
	define(29, "max-height", maxSize, "none", moves, func(s *style.Style) *style.Length { return &s.Layout.MaxHeight }),
	define(30, "aspect-ratio", aspectRatio, "auto", moves, func(s *style.Style) *float32 { return &s.Layout.AspectRatio }),
	define(31, "top", margin, "auto", moves, func(s *style.Style) *style.Length { return &s.Layout.Inset.Top }),
	define(32, "right", margin, "auto", moves, func(s *style.Style) *style.Length { return &s.Layout.Inset.Right }),
	define(33, "bottom", margin, "auto", moves, func(s *style.Style) *style.Length { return &s.Layout.Inset.Bottom }),
	define(34, "left", margin, "auto", moves, func(s *style.Style) *style.Length { return &s.Layout.Inset.Left }),
	define(35, "margin-top", margin, "0", moves, func(s *style.Style) *style.Length { return &s.Layout.Margin.Top }),
	define(36, "margin-right", margin, "0", moves, func(s *style.Style) *style.Length { return &s.Layout.Margin.Right }),
	define(37, "margin-bottom", margin, "0", moves, func(s *style.Style) *style.Length { return &s.Layout.Margin.Bottom }),
	define(38, "margin-left", margin, "0", moves, func(s *style.Style) *style.Length { return &s.Layout.Margin.Left }),
	define(39, "padding-top", extent, "0", moves, func(s *style.Style) *style.Length { return &s.Layout.Padding.Top }),
	define(40, "padding-right", extent, "0", moves, func(s *style.Style) *style.Length { return &s.Layout.Padding.Right }),
	define(41, "padding-bottom", extent, "0", moves, func(s *style.Style) *style.Length { return &s.Layout.Padding.Bottom }),
	define(42, "padding-left", extent, "0", moves, func(s *style.Style) *style.Length { return &s.Layout.Padding.Left }),
	define(43, "border-top-width", borderWidth, "0", moves|paints, func(s *style.Style) *style.Length { return &s.Layout.Border.Top }),
	define(44, "border-right-width", borderWidth, "0", moves|paints, func(s *style.Style) *style.Length { return &s.Layout.Border.Right }),
	define(45, "border-bottom-width", borderWidth, "0", moves|paints, func(s *style.Style) *style.Length { return &s.Layout.Border.Bottom }),
	define(46, "border-left-width", borderWidth, "0", moves|paints, func(s *style.Style) *style.Length { return &s.Layout.Border.Left }),

	// Alignment and flexbox.
	define(47, "row-gap", gap, "0", moves, func(s *style.Style) *style.Length { return &s.Layout.RowGap }),
	define(48, "column-gap", gap, "0", moves, func(s *style.Style) *style.Length { return &s.Layout.ColumnGap }),
	define(49, "align-content", alignContent, "normal", moves, func(s *style.Style) *style.Align { return &s.Layout.AlignContent }),
	define(50, "align-items", alignItems, "normal", moves, func(s *style.Style) *style.Align { return &s.Layout.AlignItems }),
	define(51, "align-self", alignSelf, "auto", moves, func(s *style.Style) *style.Align { return &s.Layout.AlignSelf }),
	define(52, "justify-content", justifyContent, "normal", moves, func(s *style.Style) *style.Align { return &s.Layout.JustifyContent }),
	define(53, "justify-items", justifyItems, "normal", moves, func(s *style.Style) *style.Align { return &s.Layout.JustifyItems }),
	define(54, "justify-self", justifySelf, "auto", moves, func(s *style.Style) *style.Align { return &s.Layout.JustifySelf }),
	define(55, "order", integer, "0", moves|paints, func(s *style.Style) *int32 { return &s.Layout.Order }),
	define(56, "flex-direction", flexDirection, "row", moves, func(s *style.Style) *style.FlexDirection { return &s.Layout.FlexDirection }),
	define(57, "flex-wrap", flexWrap, "nowrap", moves, func(s *style.Style) *style.FlexWrap { return &s.Layout.FlexWrap }),
	define(58, "flex-grow", flexFactor, "0", moves, func(s *style.Style) *float32 { return &s.Layout.FlexGrow }),
	define(59, "flex-shrink", flexFactor, "1", moves, func(s *style.Style) *float32 { return &s.Layout.FlexShrink }),
	define(60, "flex-basis", flexBasis, "auto", moves, func(s *style.Style) *style.Length { return &s.Layout.FlexBasis }),

	// Grid.
	define(61, "grid-template-rows", template, "none", moves, func(s *style.Style) *style.Template { return &s.Layout.GridTemplateRows }),
	define(62, "grid-template-columns", template, "none", moves, func(s *style.Style) *style.Template { return &s.Layout.GridTemplateColumns }),
	define(63, "grid-template-areas", areas, "none", moves, func(s *style.Style) *style.Areas { return &s.Layout.GridTemplateAreas }),
	define(64, "grid-auto-rows", autoTracks, "auto", moves, func(s *style.Style) *[]style.Track { return &s.Layout.GridAutoRows }),
	define(65, "grid-auto-columns", autoTracks, "auto", moves, func(s *style.Style) *[]style.Track { return &s.Layout.GridAutoColumns }),
	define(66, "grid-auto-flow", gridFlow, "row", moves, func(s *style.Style) *style.GridFlow { return &s.Layout.GridAutoFlow }),
	define(67, "grid-row-start", gridLine, "auto", moves, func(s *style.Style) *style.GridLine { return &s.Layout.GridRowStart }),
	define(68, "grid-row-end", gridLine, "auto", moves, func(s *style.Style) *style.GridLine { return &s.Layout.GridRowEnd }),
	define(69, "grid-column-start", gridLine, "auto", moves, func(s *style.Style) *style.GridLine { return &s.Layout.GridColumnStart }),
	define(70, "grid-column-end", gridLine, "auto", moves, func(s *style.Style) *style.GridLine { return &s.Layout.GridColumnEnd }),

	// Paint.
	define(71, "background-color", color, "transparent", paints, func(s *style.Style) *style.Color { return &s.Paint.Background }),
	define(72, "background-image", gradient, "none", paints, func(s *style.Style) *style.Gradient { return &s.Paint.Gradient }),
	define(73, "border-top-color", color, "currentcolor", paints, func(s *style.Style) *style.Color { return &s.Paint.BorderColor.Top }),
	define(74, "border-right-color", color, "currentcolor", paints, func(s *style.Style) *style.Color { return &s.Paint.BorderColor.Right }),
	define(75, "border-bottom-color", color, "currentcolor", paints, func(s *style.Style) *style.Color { return &s.Paint.BorderColor.Bottom }),
	define(76, "border-left-color", color, "currentcolor", paints, func(s *style.Style) *style.Color { return &s.Paint.BorderColor.Left }),
	define(77, "border-top-left-radius", extent, "0", paints, func(s *style.Style) *style.Length { return &s.Paint.Radius.TopLeft }),
	define(78, "border-top-right-radius", extent, "0", paints, func(s *style.Style) *style.Length { return &s.Paint.Radius.TopRight }),
	define(79, "border-bottom-right-radius", extent, "0", paints, func(s *style.Style) *style.Length { return &s.Paint.Radius.BottomRight }),
	define(80, "border-bottom-left-radius", extent, "0", paints, func(s *style.Style) *style.Length { return &s.Paint.Radius.BottomLeft }),
	define(81, "box-shadow", shadows, "none", paints, func(s *style.Style) *[]style.Shadow { return &s.Paint.Shadows }),
	define(82, "outline-width", lineWidth, "0", paints, func(s *style.Style) *float32 { return &s.Paint.OutlineWidth }),
	define(83, "outline-offset", distance, "0", paints, func(s *style.Style) *float32 { return &s.Paint.OutlineOffset }),
	define(84, "outline-color", color, "currentcolor", paints, func(s *style.Style) *style.Color { return &s.Paint.OutlineColor }),
	define(85, "opacity", opacity, "1", composes, func(s *style.Style) *float32 { return &s.Paint.Opacity }),
	define(86, "visibility", visibility, "visible", paints|inherits, func(s *style.Style) *style.Visibility { return &s.Paint.Visibility }),
	define(87, "z-index", zIndex, "auto", paints, func(s *style.Style) *style.ZIndex { return &s.Paint.ZIndex }),
	define(88, "translate", translation, "none", composes, func(s *style.Style) *style.Offset { return &s.Paint.Translate }),
	define(89, "rotate", angle, "none", composes, func(s *style.Style) *float32 { return &s.Paint.Rotate }),
	define(90, "scale", scaling, "none", composes, func(s *style.Style) *geom.Vec { return &s.Paint.Scale }),
	define(91, "transform", transforms, "none", composes, func(s *style.Style) *[]style.Transform { return &s.Paint.Transform }),
	define(92, "transform-origin", origin, "center", composes, func(s *style.Style) *style.Offset { return &s.Paint.TransformOrigin }),

	// Images and paths.
	define(93, "object-fit", objectFit, "fill", paints, func(s *style.Style) *style.ObjectFit { return &s.Paint.ObjectFit }),
	define(94, "fill", ink, "black", paints|inherits, func(s *style.Style) *style.Color { return &s.Paint.Fill }),
	define(95, "stroke", ink, "none", paints|inherits, func(s *style.Style) *style.Color { return &s.Paint.Stroke }),
	define(96, "fill-rule", fillRule, "nonzero", paints|inherits, func(s *style.Style) *style.FillRule { return &s.Paint.FillRule }),
	define(97, "stroke-width", lineWidth, "1", paints|inherits, func(s *style.Style) *float32 { return &s.Paint.StrokeWidth }),
	define(98, "stroke-linecap", lineCap, "butt", paints|inherits, func(s *style.Style) *style.LineCap { return &s.Paint.LineCap }),
	define(99, "stroke-linejoin", lineJoin, "miter", paints|inherits, func(s *style.Style) *style.LineJoin { return &s.Paint.LineJoin }),

	// Input.
	define(100, "cursor", cursor, "auto", AffectsInput|inherits, func(s *style.Style) *style.Cursor { return &s.Input.Cursor }),
	define(101, "pointer-events", pointerEvents, "auto", AffectsInput|inherits, func(s *style.Style) *style.PointerEvents { return &s.Input.PointerEvents }),
	define(102, "user-select", userSelect, "none", AffectsInput|paints|inherits, func(s *style.Style) *style.UserSelect { return &s.Input.UserSelect }),
	define(103, "caret-color", autoColor, "auto", paints|inherits, func(s *style.Style) *style.Color { return &s.Input.CaretColor }),
	define(104, "selection-color", autoColor, "auto", paints|inherits, func(s *style.Style) *style.Color { return &s.Input.SelectionColor }),
	define(105, "placeholder-color", autoColor, "auto", paints|inherits, func(s *style.Style) *style.Color { return &s.Input.PlaceholderColor }),
	define(106, "scrollbar-color", autoColor, "auto", paints|inherits, func(s *style.Style) *style.Color { return &s.Input.ScrollbarColor }),
	define(107, "scrollbar-width", scrollbarWidth, "auto", AffectsInput|paints|inherits, func(s *style.Style) *style.ScrollbarWidth { return &s.Input.ScrollbarWidth }),

	// Motion.
	define(108, "transition", transitions, "none", AffectsMotion, func(s *style.Style) *[]style.Transition { return &s.Motion.Transitions }),
	define(109, "animation", animations, "none", AffectsMotion, func(s *style.Style) *[]style.Animation { return &s.Motion.Animations }),
}
