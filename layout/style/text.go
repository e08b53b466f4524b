package style

// Text holds the properties of text. All of them inherit.
type Text struct {
	Font            Font
	Flow            Flow
	Color           Color
	Decoration      Decoration
	DecorationColor Color
}

// DefaultText returns black 16 px sans-serif that keeps its spaces and wraps.
func DefaultText() Text {
	return Text{
		Font:            Font{Family: "sans-serif", Size: 16, Weight: 400},
		Flow:            Flow{TabSize: 8},
		Color:           RGB(0),
		DecorationColor: CurrentColor,
	}
}

// Font holds what decides the glyphs of a stretch of text and the room they take.
type Font struct {
	Family        string  // names without quotes, separated by commas
	Size          float32 // pixels
	Weight        float32 // 1 to 1000
	Italic        bool
	Features      string  // OpenType settings such as "liga=0,ss01=1"
	Numeric       Numeric // applied before Features
	LetterSpacing float32 // pixels
	// LineHeight is auto for the font's own, pixels, or a multiple of Size as [Em].
	LineHeight Length
}

// Numeric is the value of font-variant-numeric.
type Numeric uint8

// The numeric variants, which may be combined.
const (
	TabularNums Numeric = 1 << iota
	ProportionalNums
	LiningNums
	OldstyleNums
	SlashedZero
)

// Flow holds what decides how a paragraph is set in lines.
type Flow struct {
	WhiteSpace   WhiteSpace
	OverflowWrap OverflowWrap
	Align        TextAlign
	Overflow     TextOverflow
	LineClamp    int32 // 0 is none; the last line kept ends in an ellipsis
	TabSize      int32 // spaces
}

// WhiteSpace says whether lines wrap. Spaces and newlines are always kept.
type WhiteSpace uint8

// The values of white-space. CSS's normal is read as PreWrap, and nowrap as Pre.
const (
	PreWrap WhiteSpace = iota
	Pre
)

// OverflowWrap says whether a word wider than the line is broken.
type OverflowWrap uint8

// The values of overflow-wrap.
const (
	WrapNormal OverflowWrap = iota
	WrapBreakWord
	WrapAnywhere // also lowers the min-content width
)

// TextAlign places each line in the width of its box.
type TextAlign uint8

// The values of text-align.
const (
	TextStart TextAlign = iota
	TextEnd
	TextLeft
	TextRight
	TextCenter
)

// TextOverflow says how a line wider than its box ends.
type TextOverflow uint8

// The values of text-overflow.
const (
	TextClip TextOverflow = iota
	TextEllipsis
)

// Decoration is the value of text-decoration-line.
type Decoration uint8

// The lines, which may be combined.
const (
	Underline Decoration = 1 << iota
	LineThrough
)
