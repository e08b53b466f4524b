package theme

import ui "github.com/compositord/compositord/clientlib"

func solid(name string, light, dark uint32) ui.Color {
	return ui.NewToken(name, ui.RGB(light), ui.RGB(dark))
}

func tint(name string, light, dark uint32) ui.Color {
	return ui.NewToken(name, ui.RGBA(light), ui.RGBA(dark))
}

// Surfaces. Every ink has a contrast of 4.5 or more on each.
var (
	Background = solid("background", 0xf7f7f9, 0x1b1c20) // of a window
	Sunken     = solid("sunken", 0xeeeff2, 0x151619)     // sidebars and bars
	Surface    = solid("surface", 0xffffff, 0x24262b)    // cards, fields and tables
	Raised     = solid("raised", 0xffffff, 0x2d2f36)     // menus, dialogs and toasts
	Control    = solid("control", 0xe2e4e9, 0x3a3d46)    // buttons and tracks
)

// Inks, for text and icons. All but Text and Muted also fill a shape, under OnAccent.
var (
	Text     = solid("text", 0x1b1d22, 0xeceef2)
	Muted    = solid("muted", 0x585d69, 0xafb4c0)
	Accent   = solid("accent", 0x1f57cc, 0x8ab4ff)
	Success  = solid("success", 0x11693b, 0x62d49a)
	Warning  = solid("warning", 0x825200, 0xf0bb55)
	Danger   = solid("danger", 0xb71f2d, 0xff9a9e)
	OnAccent = solid("on-accent", 0xffffff, 0x10141c)
)

// Lines.
var (
	Border  = tint("border", 0x10142020, 0xffffff1a) // a hairline, which only decorates
	Outline = solid("outline", 0x82879a, 0x7d8290)   // the edge of a control, with a contrast of 3
	Focus   = ui.NewToken("focus", Accent, Accent)   // the focus ring
)

// Tints, which are translucent and lie over a surface.
var (
	Hover     = tint("hover", 0x1014200e, 0xffffff0e)
	Pressed   = tint("pressed", 0x10142018, 0xffffff1a)
	Selected  = tint("selected", 0x2f6df021, 0x6ea0ff26)
	Highlight = tint("highlight", 0x2f6df047, 0x6ea0ff59) // behind selected text
	Scrim     = tint("scrim", 0x10142059, 0x00000099)     // behind a dialog
	Shadow    = tint("shadow", 0x10142029, 0x00000073)
)

var series = [...]ui.Color{
	ui.NewToken("series-1", Accent, Accent),
	solid("series-2", 0x0a8f87, 0x4fd1c5),
	solid("series-3", 0x9046d6, 0xc9a0ff),
	solid("series-4", 0xc85a08, 0xffa45e),
	solid("series-5", 0xcf3a7c, 0xff8ec0),
}

// Series returns the colour for the line of a chart with an index, from 0. They repeat after five.
func Series(index int) ui.Color { return series[uint(index)%uint(len(series))] }
