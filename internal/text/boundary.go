package text

import "github.com/compositord/compositord/internal/text/segment"

// These functions read only the text near offset, which may be any number.

// NextGrapheme returns the first grapheme boundary after offset, or the end of text.
func NextGrapheme(text string, offset int) int {
	if offset = max(offset, 0); offset >= len(text) {
		return len(text)
	}
	_, end := segment.GraphemeAt(text, offset)
	return end
}

// PreviousGrapheme returns the last grapheme boundary before offset, or 0.
func PreviousGrapheme(text string, offset int) int {
	if offset = min(offset, len(text)); offset <= 0 {
		return 0
	}
	start, _ := segment.GraphemeAt(text, offset-1)
	return start
}

// NextWord returns the first end of a word after offset, or the end of text. A
// word or a gap of more than 128 characters may take several steps.
func NextWord(text string, offset int) int { return segment.WordEnd(text, within(text, offset)) }

// PreviousWord returns the last start of a word before offset, or 0, like [NextWord].
func PreviousWord(text string, offset int) int { return segment.WordStart(text, within(text, offset)) }

// WordAround returns what a double click on the character at offset selects: a
// word, a run of spaces, or else one grapheme. The end of text counts as its last character.
func WordAround(text string, offset int) (start, end int) {
	if text == "" {
		return 0, 0
	}
	return segment.WordAt(text, min(within(text, offset), len(text)-1))
}

func within(text string, offset int) int { return max(0, min(offset, len(text))) }
