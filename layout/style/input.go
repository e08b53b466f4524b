package style

// Input holds the properties of what the daemon does with the pointer and the
// keyboard. All of them inherit.
type Input struct {
	Cursor        Cursor
	PointerEvents PointerEvents
	UserSelect    UserSelect
	// A transparent colour is auto: the daemon derives one from the text colour.
	CaretColor, SelectionColor, PlaceholderColor, ScrollbarColor Color
	ScrollbarWidth                                               ScrollbarWidth
}

// Cursor is the value of cursor.
type Cursor uint8

// The values of cursor.
const (
	CursorAuto Cursor = iota // text over what can be edited or selected, else the arrow
	CursorDefault
	CursorPointer
	CursorText
	CursorCrosshair
	CursorColumnResize
	CursorRowResize
	CursorNone
)

// PointerEvents says whether the pointer can hit a box.
type PointerEvents uint8

// The values of pointer-events.
const (
	PointerAuto PointerEvents = iota
	PointerNone
)

// UserSelect says whether plain text can be selected.
type UserSelect uint8

// The values of user-select.
const (
	SelectNone UserSelect = iota
	SelectText
)

// ScrollbarWidth says how scrollbars are drawn. They take no room.
type ScrollbarWidth uint8

// The values of scrollbar-width.
const (
	ScrollbarAuto ScrollbarWidth = iota
	ScrollbarNone
)
