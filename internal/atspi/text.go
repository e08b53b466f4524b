package atspi

import (
	"unicode/utf8"

	"github.com/compositord/compositord/ipc"
)

// AT-SPI counts characters, and the scene bytes.

// characters returns how many characters come before a byte.
func characters(text string, offset int) int32 { return int32(utf8.RuneCountInString(text[:offset])) }

// offsetOf returns the byte at which a character starts. A negative index, or one past the last, is the end.
func offsetOf(text string, index int32) int {
	for offset := range text {
		if index == 0 {
			return offset
		}
		index--
	}
	return len(text)
}

// span is the bytes from start up to end.
type span struct{ start, end int }

func (o *object) offset(index int32) int { return offsetOf(o.Text, index) }

func (o *object) span(start, end int32) span {
	from, to := o.offset(max(start, 0)), o.offset(end)
	return span{min(from, to), max(from, to)}
}

// quote returns a part of the text, and where it starts and ends.
func (o *object) quote(s span) (text string, start, end int32) {
	return valid(o.Text[s.start:s.end]), characters(o.Text, s.start), characters(o.Text, s.end)
}

func (o *object) length() int32 { return characters(o.Text, len(o.Text)) }

func (o *object) selections() int32 {
	if o.Anchor == o.Caret {
		return 0
	}
	return 1
}

func (o *object) choose(anchor, caret int32) bool {
	return o.tree.Select(o.Object, o.offset(anchor), o.offset(caret))
}

func (o *object) textExtents(start, end int32, in frame) (x, y, width, height int32) {
	s := o.span(start, end)
	return o.place(o.tree.TextBounds(o.Object, s.start, s.end), in).spread()
}

// Text has no attributes, so it is all one run.
func (o *object) attributeRun() (attributes map[string]string, start, end int32) {
	return nil, 0, o.length()
}

func noAttributes(*object) map[string]string { return nil }

var text = iface{
	name: prefix + "Text",
	has:  func(o *object) bool { return o.HasText() },
	getters: map[string]any{
		"CharacterCount": (*object).length,
		"CaretOffset":    func(o *object) int32 { return characters(o.Text, o.Caret) },
	},
	methods: map[string]any{
		"GetText": func(o *object, start, end int32) string { s := o.span(start, end); return valid(o.Text[s.start:s.end]) },
		"GetCharacterAtOffset": func(o *object, index int32) rune {
			r, size := utf8.DecodeRuneInString(o.Text[o.offset(index):])
			return r * rune(min(size, 1))
		},
		"GetStringAtOffset": (*object).stringAt,
		"GetTextAtOffset": func(o *object, index int32, b boundary) (string, int32, int32) {
			return o.quote(o.unitAt(o.offset(index), b))
		},
		"GetTextBeforeOffset": func(o *object, index int32, b boundary) (string, int32, int32) {
			return o.quote(o.unitBefore(o.offset(index), b))
		},
		"GetTextAfterOffset": func(o *object, index int32, b boundary) (string, int32, int32) {
			return o.quote(o.unitAfter(o.offset(index), b))
		},

		"SetCaretOffset": func(o *object, index int32) bool { return o.choose(index, index) },
		"GetNSelections": (*object).selections,
		"GetSelection": func(o *object, _ int32) (start, end int32) {
			return characters(o.Text, min(o.Anchor, o.Caret)), characters(o.Text, max(o.Anchor, o.Caret))
		},
		"AddSelection":    func(o *object, start, end int32) bool { return o.selections() == 0 && o.choose(start, end) },
		"SetSelection":    func(o *object, which, start, end int32) bool { return which == 0 && o.choose(start, end) },
		"RemoveSelection": func(o *object, which int32) bool { return which == 0 && o.tree.Select(o.Object, o.Caret, o.Caret) },

		"GetRangeExtents": (*object).textExtents,
		"GetCharacterExtents": func(o *object, index int32, in frame) (x, y, width, height int32) {
			return o.textExtents(index, index+1, in)
		},
		"GetOffsetAtPoint": func(o *object, x, y int32, in frame) int32 {
			if offset, ok := o.tree.OffsetAt(o.Object, o.point(x, y, in)); ok {
				return characters(o.Text, offset)
			}
			return -1
		},
		"ScrollSubstringTo": func(o *object, _, _ int32, _ uint32) bool { return o.tree.Reveal(o.ID) },

		"GetAttributes":          func(o *object, _ int32) (map[string]string, int32, int32) { return o.attributeRun() },
		"GetAttributeRun":        func(o *object, _ int32, _ bool) (map[string]string, int32, int32) { return o.attributeRun() },
		"GetAttributeValue":      func(*object, int32, string) string { return "" },
		"GetDefaultAttributes":   noAttributes,
		"GetDefaultAttributeSet": noAttributes,
	},
}

var editableText = iface{
	name: prefix + "EditableText",
	has:  func(o *object) bool { return o.Kind == ipc.KindEditor },
	methods: map[string]any{
		"SetTextContents": func(o *object, text string) bool { return o.tree.Replace(o.Object, 0, len(o.Text), text) },
		"InsertText": func(o *object, index int32, text string, length int32) bool {
			// Callers count length in bytes or in characters. Taking characters cuts neither short.
			at := o.offset(index)
			return o.tree.Replace(o.Object, at, at, text[:offsetOf(text, length)])
		},
		"DeleteText": func(o *object, start, end int32) bool {
			s := o.span(start, end)
			return o.tree.Replace(o.Object, s.start, s.end, "")
		},
		"CopyText":  func(o *object, start, end int32) { o.command(o.span(start, end), "c") },
		"CutText":   func(o *object, start, end int32) bool { return o.command(o.span(start, end), "x") },
		"PasteText": func(o *object, index int32) bool { return o.command(span{o.offset(index), o.offset(index)}, "v") },
	},
}

func (o *object) command(s span, key string) bool {
	return o.tree.Command(o.Object, s.start, s.end, key)
}
