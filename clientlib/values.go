package clientlib

import (
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// The types that most apps need, so that one import is enough.
type (
	// Color is an sRGB colour, or the name of one in the window's theme.
	Color = style.Color
	// Scheme chooses between the light and dark values of theme colours.
	Scheme = style.Scheme
	// Alignment places children in a box, or a box in its parent.
	Alignment = style.Align
	// Outline is the shape of a [Path].
	Outline = geom.Path
	// Vec is a point of an [Outline].
	Vec = geom.Vec
	// ViewBox is the part of an outline's coordinates that a [Path] shows.
	ViewBox = geom.ViewBox
	// WindowID names a window among those of all the daemon's clients.
	WindowID = ipc.WindowID
)

// The common keywords. Package style has the rest.
const (
	Start        = style.AlignStart
	Center       = style.AlignCenter
	End          = style.AlignEnd
	Stretch      = style.AlignStretch
	Baseline     = style.AlignBaseline
	SpaceBetween = style.AlignSpaceBetween
	SpaceAround  = style.AlignSpaceAround
	SpaceEvenly  = style.AlignSpaceEvenly

	TextStart  = style.TextStart
	TextEnd    = style.TextEnd
	TextLeft   = style.TextLeft
	TextRight  = style.TextRight
	TextCenter = style.TextCenter

	FitFill      = style.FitFill
	FitContain   = style.FitContain
	FitCover     = style.FitCover
	FitNone      = style.FitNone
	FitScaleDown = style.FitScaleDown

	SchemeSystem = style.SchemeSystem
	SchemeLight  = style.SchemeLight
	SchemeDark   = style.SchemeDark
)

// Colours with a meaning of their own.
var (
	Transparent  = Color{}
	CurrentColor = style.CurrentColor // the element's text colour
)

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color { return style.RGB(hex) }

// RGBA returns the colour 0xRRGGBBAA.
func RGBA(hex uint32) Color { return style.RGBA(hex) }

// Token returns the colour that [Window.Theme] gives to name. The daemon looks it
// up, so a change of theme or scheme renders no view.
func Token(name string) Color { return style.Token(name) }
