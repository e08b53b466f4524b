package style

import "github.com/compositord/compositord/layout/geom"

// Layout holds the properties that decide where boxes go. Start from
// [DefaultLayout]: the zero value has auto margins and does not shrink.
type Layout struct {
	Display              Display
	Position             Position
	BoxSizing            BoxSizing
	Direction            Direction
	OverflowX, OverflowY Overflow

	Width, Height       Length
	MinWidth, MinHeight Length
	MaxWidth, MaxHeight Length
	AspectRatio         float32 // width / height; 0 is auto

	Inset, Margin, Padding, Border geom.Sides[Length]
	RowGap, ColumnGap              Length

	AlignContent, AlignItems, AlignSelf       Align
	JustifyContent, JustifyItems, JustifySelf Align
	Order                                     int32

	FlexDirection        FlexDirection
	FlexWrap             FlexWrap
	FlexGrow, FlexShrink float32
	FlexBasis            Length

	GridTemplateRows, GridTemplateColumns Template
	GridTemplateAreas                     Areas
	GridAutoRows, GridAutoColumns         []Track // empty is one auto track
	GridAutoFlow                          GridFlow
	GridRowStart, GridRowEnd              GridLine
	GridColumnStart, GridColumnEnd        GridLine
}

// DefaultLayout returns the initial value of every layout property.
func DefaultLayout() Layout {
	zero := geom.AllSides(Px(0))
	return Layout{Margin: zero, Padding: zero, Border: zero, RowGap: Px(0), ColumnGap: Px(0), FlexShrink: 1}
}

// Display chooses how a box lays out its children.
type Display uint8

// The values of display.
const (
	DisplayFlex Display = iota
	DisplayGrid
	DisplayNone
)

// Position says whether a box takes room among its siblings. Every box is
// positioned, so the containing block of an absolute box is its parent's.
type Position uint8

// The values of position. Layout leaves a sticky box where it is in the flow;
// its insets apply when it is scrolled.
const (
	Relative Position = iota
	Absolute
	Sticky
)

// BoxSizing says which box the size properties measure.
type BoxSizing uint8

// The values of box-sizing.
const (
	BorderBox BoxSizing = iota
	ContentBox
)

// Direction is the direction in which a line of boxes or text runs.
type Direction uint8

// The values of direction.
const (
	LTR Direction = iota
	RTL
)

// Overflow says what becomes of content outside the padding box.
type Overflow uint8

// The values of overflow-x and overflow-y.
const (
	OverflowVisible Overflow = iota
	OverflowClip
	OverflowHidden
	OverflowScroll
	OverflowAuto
)

// Align is a value of the align-* and justify-* properties.
type Align uint8

// The alignments. For align-self and justify-self, AlignAuto defers to the
// parent; elsewhere it is the same as AlignNormal.
const (
	AlignAuto Align = iota
	AlignNormal
	AlignStretch
	AlignStart
	AlignEnd
	AlignCenter
	AlignFlexStart
	AlignFlexEnd
	AlignSelfStart
	AlignSelfEnd
	AlignLeft
	AlignRight
	AlignBaseline
	AlignLastBaseline
	AlignSpaceBetween
	AlignSpaceAround
	AlignSpaceEvenly

	// AlignSafe, or-ed with a position, falls back to the start on overflow.
	AlignSafe Align = 1 << 7
)

// FlexDirection is the main axis of a flex container.
type FlexDirection uint8

// The values of flex-direction.
const (
	Row FlexDirection = iota
	Column
	RowReverse
	ColumnReverse
)

// FlexWrap says whether flex items may form several lines.
type FlexWrap uint8

// The values of flex-wrap.
const (
	NoWrap FlexWrap = iota
	Wrap
	WrapReverse
)
