package layout

import "github.com/compositord/compositord/layout/style"

// Style is a [style.Layout] compiled for the engine. It is immutable, and any
// number of nodes, trees and goroutines may share it.
type Style struct {
	outer

	gap          [2]length
	alignContent [2]style.Align // justify-content, then align-content
	alignItems   [2]style.Align

	main                       axis
	reverse, wrap, wrapReverse bool

	// asContainer and asChild are the traits that the style gives to its own
	// node and to that node's parent, and passesOn those that go from one to the other.
	asContainer, asChild, passesOn flags

	plain plainSizes
	grid  *gridStyle // of a grid container
	err   *LimitError
}

// outer is the part of a style that the node's container reads.
type outer struct {
	display                   style.Display
	absolute, rtl, contentBox bool
	scrolls                   bool // it is a scroll container
	clips                     [2]bool
	gutter                    [2]bool // a scrollbar takes room along this axis
	shifted                   bool    // it has an inset
	percentEdges              bool    // a margin or padding is a percentage
	looseOrigin               bool    // where the content box starts depends on more than the style
	usesRoom                  [2]bool // a size along this axis is stretch
	autoMargins               [2]bool
	alignSelf                 [2]style.Align // justify-self, then align-self

	size, minSize, maxSize [2]length
	basis                  length
	grow, shrink, ratio    float32
	order                  int32
	placement              *sides[gridLine] // nil if it is all auto

	// edges holds the margins, padding and borders that are not percentages.
	edges                  edges
	border                 sides[dim]
	inset, margin, padding sides[length]
}

// edges is the room around a content box.
type edges struct {
	margin sides[dim] // auto counts as 0
	frame  [2]dim     // padding and border, of both sides
}

// NewStyle compiles l, in which no length may be in em, and whose Direction is
// the node's own: layout inherits nothing. NaN counts as 0, as does a negative
// value where CSS allows none, and infinities saturate.
func NewStyle(l style.Layout) *Style {
	s := &Style{
		outer:        compileOuter(&l),
		gap:          [2]length{compileSize(l.ColumnGap), compileSize(l.RowGap)},
		alignContent: [2]style.Align{l.JustifyContent, l.AlignContent},
		alignItems:   [2]style.Align{l.JustifyItems, l.AlignItems},
		reverse:      l.FlexDirection == style.RowReverse || l.FlexDirection == style.ColumnReverse,
		wrap:         l.FlexWrap != style.NoWrap,
		wrapReverse:  l.FlexWrap == style.WrapReverse,
	}
	if l.FlexDirection == style.Column || l.FlexDirection == style.ColumnReverse {
		s.main = vertical
	}
	if s.display == style.DisplayGrid {
		s.compileGrid(&l)
	}
	s.compilePlacement(&l)
	s.deriveTraits()
	return s
}

// Check returns a [*LimitError] if the style is past one of the package's
// limits, in which case laying out a node that has it would fail.
func (s *Style) Check() error {
	if s.err == nil {
		return nil
	}
	return s.err.at(0)
}

// CheckStyle is [Style.Check] for a style that is not compiled. Only grids have limits.
func CheckStyle(l style.Layout) error {
	if l.Display != style.DisplayGrid && placementOf(&l) == (sides[style.GridLine]{}) {
		return nil
	}
	return NewStyle(l).Check()
}

func compileOuter(l *style.Layout) outer {
	o := outer{
		display:    l.Display,
		absolute:   l.Position == style.Absolute,
		rtl:        l.Direction == style.RTL,
		contentBox: l.BoxSizing == style.ContentBox,
		scrolls:    l.OverflowX >= style.OverflowHidden || l.OverflowY >= style.OverflowHidden,
		clips:      [2]bool{l.OverflowX == style.OverflowClip, l.OverflowY == style.OverflowClip},
		gutter:     [2]bool{l.OverflowY == style.OverflowScroll, l.OverflowX == style.OverflowScroll},
		alignSelf:  [2]style.Align{l.JustifySelf, l.AlignSelf},
		size:       [2]length{compileSize(l.Width), compileSize(l.Height)},
		minSize:    [2]length{compileSize(l.MinWidth), compileSize(l.MinHeight)},
		maxSize:    [2]length{compileSize(l.MaxWidth), compileSize(l.MaxHeight)},
		basis:      compileSize(l.FlexBasis),
		grow:       finite(l.FlexGrow, 0),
		shrink:     finite(l.FlexShrink, 0),
		ratio:      finite(l.AspectRatio, 0),
		order:      l.Order,
		margin:     compileSides(l.Margin, -maxFactor),
		padding:    compileSides(l.Padding, 0),
	}
	if l.Position != style.Sticky {
		o.inset = compileSides(l.Inset, -maxFactor)
	}
	border := compileSides(l.Border, 0)
	o.border = resolveSides(&border, 0)
	o.shifted = o.inset != sides[length]{}
	o.percentEdges = hasPercent(&o.margin) || hasPercent(&o.padding)
	o.looseOrigin = o.percentEdges || o.gutterLeads()
	o.edges = o.resolveEdges(0)
	for a, m := range o.margin {
		o.usesRoom[a] = o.size[a].unit == style.UnitStretch || o.minSize[a].unit == style.UnitStretch || o.maxSize[a].unit == style.UnitStretch
		o.autoMargins[a] = m[0].isAuto() || m[1].isAuto()
	}
	return o
}

// hasRelativeSize reports whether the size or its bounds depend on the containing block.
func (o *outer) hasRelativeSize(a axis) bool {
	return o.size[a].isRelative() || o.minSize[a].isRelative() || o.maxSize[a].isRelative()
}

// isRigid reports whether the size along an axis starts from pixels, and has no bound that needs content.
func (o *outer) isRigid(a axis) bool {
	return o.size[a].unit == style.UnitPx && o.basis.isAuto() && !o.hasContentBound(a)
}

func (o *outer) hasContentBound(a axis) bool {
	return o.minSize[a].isContent() || o.maxSize[a].isContent()
}

// gutterLeads reports whether a scrollbar takes room on the left.
func (o *outer) gutterLeads() bool { return o.rtl && o.gutter[horizontal] }

// resolveEdges resolves percentages against the containing block's width.
func (o *outer) resolveEdges(basis dim) edges {
	e := edges{margin: resolveSides(&o.margin, basis)}
	for a, p := range resolveSides(&o.padding, basis) {
		e.frame[a] = p[0] + p[1] + o.border[a][0] + o.border[a][1]
	}
	return e
}

func (s *Style) deriveTraits() {
	isGrid := s.display == style.DisplayGrid
	if isGrid && s.grid.templates[vertical].repeated > 0 || s.wrapsColumns() || s.boundsShapeTracks() {
		s.asContainer |= widthNeedsHeight | heightIsBasis
	}
	if isGrid || s.gap[vertical].isPercent() {
		s.asContainer |= heightIsBasis
	}
	// A size in pixels shields the container from all that goes on inside.
	s.passesOn = inheritedTraits
	if s.isRigid(horizontal) {
		s.passesOn &^= widthNeedsHeight
	}
	if s.isRigid(vertical) {
		s.passesOn &^= heightIsBasis
	}
	if s.ratio != 0 {
		s.asChild |= s.passesOn | unstackable
		if s.passesOn != 0 || s.grow != 0 {
			s.asChild |= intricate
		}
	}
	if s.hasRelativeSize(vertical) || s.inset[vertical][0].isPercent() || s.inset[vertical][1].isPercent() {
		s.asChild |= heightIsBasis
	}
	s.asChild |= s.stackTraits() | s.resolvePlainSizes()
	if s.basis.isRelative() {
		s.asChild |= relativeBasis
	}
	if s.order != 0 {
		s.asChild |= reordered
	}
}

func (s *Style) wrapsRows() bool    { return s.grid == nil && s.main == horizontal && s.wrap }
func (s *Style) wrapsColumns() bool { return s.grid == nil && s.main == vertical && s.wrap }

// boundsShapeTracks reports whether a grid's intrinsic width depends on its
// containing block, through the bounds within which its columns repeat or stretch.
func (s *Style) boundsShapeTracks() bool {
	lo, hi := s.minSize[horizontal], s.maxSize[horizontal]
	return s.grid != nil && (lo.isRelative() || hi.isRelative() || s.percentEdges && (!lo.isAuto() || !hi.isAuto()))
}

// inFlow reports whether the node is a flex or grid item.
func (s *Style) inFlow() bool { return !s.absolute && s.display != style.DisplayNone }
