package clientlib

import (
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// The methods that style text. What they set is inherited.

// Color sets the colour of text.
func (e Element) Color(c Color) Element { return e.color(c, properties(property.TextColor)) }

// FontFamily sets font-family, such as "Inter, sans-serif".
func (e Element) FontFamily(families string) Element { return e.CSS("font-family", families) }

// FontSize sets font-size.
func (e Element) FontSize(px float32) Element { return e.number(px, properties(property.FontSize)) }

// FontWeight sets font-weight, from 1 to 1000. Regular is 400.
func (e Element) FontWeight(weight float32) Element {
	return e.number(weight, properties(property.FontWeight))
}

// Bold sets font-weight to 700.
func (e Element) Bold() Element { return e.FontWeight(700) }

// Italic sets font-style to italic.
func (e Element) Italic() Element { return e.keyword(property.FontStyle, property.Italic) }

// TabularNums gives every digit the same width, so that changing numbers stand still.
func (e Element) TabularNums() Element {
	return e.keyword(property.FontVariantNumeric, uint8(style.TabularNums))
}

// LetterSpacing sets letter-spacing.
func (e Element) LetterSpacing(px float32) Element {
	return e.number(px, properties(property.LetterSpacing))
}

// LineHeight sets line-height as a multiple of the font size.
func (e Element) LineHeight(multiple float32) Element {
	return e.number(multiple, properties(property.LineHeight))
}

// TextAlign places each line in the width of its box.
func (e Element) TextAlign(v style.TextAlign) Element { return e.keyword(property.TextAlign, uint8(v)) }

// NoWrap breaks lines at newlines only.
func (e Element) NoWrap() Element { return e.keyword(property.WhiteSpace, uint8(style.Pre)) }

// Ellipsis keeps text from wrapping, and ends it with an ellipsis if it does not fit.
func (e Element) Ellipsis() Element {
	return e.NoWrap().Clip().keyword(property.TextOverflow, uint8(style.TextEllipsis))
}

// LineClamp keeps n lines, and ends the last with an ellipsis if there are more.
func (e Element) LineClamp(n int) Element { return e.styled(e.rule.integer(property.LineClamp, n)) }

// Underline draws a line under text.
func (e Element) Underline() Element {
	return e.keyword(property.TextDecorationLine, uint8(style.Underline))
}

// LineThrough draws a line through text.
func (e Element) LineThrough() Element {
	return e.keyword(property.TextDecorationLine, uint8(style.LineThrough))
}
