package theme

import ui "github.com/compositord/compositord/clientlib"

// Spacing, in logical pixels.
const (
	Tight   = 4  // within a control
	Snug    = 8  // between related controls
	Roomy   = 16 // between groups, and inside a card
	Section = 24 // between sections, and inside a page
)

// The sizes that controls share.
const (
	ControlHeight = 32
	ControlRadius = 7
	SurfaceRadius = 12
)

// The type scale. Each step's line is a whole number of pixels.
var (
	Caption = step(12, 16, 400)
	Body    = step(14, 20, 400)
	Strong  = step(14, 20, 600)
	Heading = step(16, 24, 600).LetterSpacing(-0.1)
	Title   = step(22, 28, 700).LetterSpacing(-0.3)
	Display = step(40, 48, 700).LetterSpacing(-0.8).TabularNums()
	Code    = step(13, 20, 400).FontFamily("monospace")
)

func step(size, line, weight float32) ui.Style {
	return ui.Style{}.FontSize(size).LineHeight(line / size).FontWeight(weight)
}

// Surfaces, as styles.
var (
	// Page gives a window's root its background, and the text that all else inherits.
	Page = Body.FontFamily("Inter, sans-serif").Background(Background).Color(Text)
	// Card groups related content on a page.
	Card = ui.Style{}.Background(Surface).Color(Text).Border(1, Border).Radius(SurfaceRadius)
	// Floating is for what lies over the page.
	Floating = Card.Background(Raised).Shadow("0 6px 20px -2px var(--shadow)")
)
