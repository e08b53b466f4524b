package display

import "image"

// Run is a stretch of primitives of one kind.
type Run struct {
	Kind    Kind
	Span    Span
	Texture *Texture        // for Image, Mask and Picture
	Layer   *Layer          // the space of the primitives and of Ink
	Ink     image.Rectangle // every pixel that they may touch
}

// Item is a place in the paint order: its runs are drawn, then its children.
type Item struct {
	Primitives *Primitives
	Runs       []Run
	Children   []*Item
	// Reach holds the ink of the item and of all below it, in Layer.
	Reach image.Rectangle
	Layer *Layer
	// Transparency is one minus the opacity with which the item and all below
	// it are drawn, as a group.
	Transparency float32
}

// Move copies pixels within the retained frame, which is cheaper than painting
// what has only scrolled.
type Move struct {
	To image.Rectangle
	By image.Point // the source is To.Sub(By), and may overlap To
}

// List is what a window shows, and how that differs from its retained frame.
type List struct {
	Root *Item
	// Background is the opaque colour under everything.
	Background Color
	// Moves, in order, and then repainting Damage bring the frame up to date.
	Moves  []Move
	Damage Region
}

// Changed reports whether the retained frame is out of date.
func (l *List) Changed() bool { return len(l.Moves) > 0 || !l.Damage.Empty() }

// Settle records that the retained frame is up to date.
func (l *List) Settle() {
	l.Moves = l.Moves[:0]
	l.Damage.Clear()
}

// DropMoves turns the moves into damage, for a frame that will not be painted
// before the list changes again.
func (l *List) DropMoves() {
	for _, move := range l.Moves {
		l.Damage.Add(move.To)
	}
	l.Moves = l.Moves[:0]
}

// Within returns the part of m that reads and writes only pixels of frame.
func (m Move) Within(frame image.Rectangle) Move {
	return Move{To: m.To.Intersect(frame).Intersect(frame.Add(m.By)), By: m.By}
}
