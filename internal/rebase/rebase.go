package rebase

import (
	"slices"
	"strings"

	"github.com/compositord/compositord/ipc"
)

// Change is one change that a text has had.
type Change struct {
	Start    int
	Removed  string
	Inserted int // bytes
	ByClient bool
}

func (c *Change) end() int { return c.Start + len(c.Removed) }

// Growth returns how many bytes longer the change made the text.
func (c *Change) Growth() int { return c.Inserted - len(c.Removed) }

// Text is the text after all the changes that an [Edit] has followed.
type Text interface {
	Slice(start, end int) string
	// RuneStart returns the last rune boundary that is not after offset.
	RuneStart(offset int) int
}

// Edit is a client's edit, with the text that it replaces followed through later changes.
type Edit struct {
	wanted string
	pieces []piece // in order, with the user's newer typing between them
	spare  []piece
	hull   span
	whole  bool
}

// New starts to follow an edit of a text of some length.
func New(edit ipc.Edit, length int) *Edit {
	start, end := min(int(edit.Start), length), min(int(edit.End), length)
	e := &Edit{wanted: edit.Text, hull: span{start, max(start, end)}, whole: edit.Start == 0 && edit.End > 0 && end == length}
	if start < end {
		e.pieces = []piece{{span: e.hull}}
	}
	return e
}

// span is the bytes from start up to end.
type span struct{ start, end int }

func (s span) shifted(by int) span { return span{s.start + by, s.end + by} }

// piece is bytes of the text, or an empty span where the user erased some.
type piece struct {
	span
	erased string
}

// Follow takes in the next change to the text.
func (e *Edit) Follow(c *Change) {
	moved := e.spare[:0]
	for _, p := range e.pieces {
		switch {
		case p.end <= c.Start:
			moved = append(moved, p)
		case p.start >= c.end():
			moved = append(moved, piece{p.shifted(c.Growth()), p.erased})
		default:
			moved = p.appendRemains(moved, c)
		}
	}
	within := e.hull.start <= c.Start && c.end() <= e.hull.end
	adopted := c.ByClient && (e.whole || within && (c.Removed != "" || e.hull.start < c.Start && c.Start < e.hull.end))
	if adopted && c.Inserted > 0 {
		i, _ := slices.BinarySearchFunc(moved, c.Start+c.Inserted, func(p piece, end int) int { return p.start - end })
		moved = slices.Insert(moved, i, piece{span: span{c.Start, c.Start + c.Inserted}})
	}
	// At the same place, a client's insertions keep their order, and come before newer typing.
	start := c.carry(e.hull.start)
	if c.ByClient && !adopted && e.hull.start == c.Start && c.Removed == "" {
		start += c.Inserted
	}
	e.pieces, e.spare, e.hull = moved, e.pieces, span{start, max(start, c.carry(e.hull.end))}
}

// carry returns where an offset lies after the change. It stays before text inserted at it.
func (c *Change) carry(offset int) int {
	if offset > c.Start && offset >= c.end() {
		return offset + c.Growth()
	}
	return min(offset, c.Start)
}

// appendRemains appends what becomes of a piece that a change reaches into.
func (p piece) appendRemains(pieces []piece, c *Change) []piece {
	if p.start < c.Start {
		pieces = append(pieces, piece{span: span{p.start, c.Start}})
	}
	erased := p.erased
	if erased == "" {
		erased = c.Removed[max(p.start-c.Start, 0):min(p.end-c.Start, len(c.Removed))]
	}
	if erased != "" && !c.ByClient {
		pieces = append(pieces, piece{span{c.Start, c.Start}, erased})
	}
	if p.end > c.end() {
		pieces = append(pieces, piece{span: span{c.end(), p.end}.shifted(c.Growth())})
	}
	return pieces
}

// Replacement is text to put in place of some bytes.
type Replacement struct {
	Start, End int
	Text       string
}

// Replacements shares out the wanted text among the pieces, and returns what differs, in order.
func (e *Edit) Replacements(doc Text) (changes []Replacement) {
	front := doc.RuneStart(e.hull.start)
	pieces := []piece{{span: span{front, front}}} // takes what is put before all else
	for _, p := range e.pieces {
		// The client's offsets may have been inside runes.
		p = piece{span{doc.RuneStart(p.start), doc.RuneStart(p.end)}, strings.ToValidUTF8(p.erased, "")}
		if last := &pieces[len(pieces)-1]; last.end == p.start && (last.erased == "") == (p.erased == "") {
			last.end, last.erased = p.end, last.erased+p.erased
		} else {
			pieces = append(pieces, p)
		}
	}
	old := make([]string, len(pieces))
	for i, p := range pieces {
		old[i] = p.erased + doc.Slice(p.start, p.end)
	}
	for i, share := range divide(old, e.wanted) {
		differing, inserted := trimCommon(old[i], share)
		if p := pieces[i]; p.erased == "" {
			changes = append(changes, Replacement{p.start + differing.start, p.start + differing.end, inserted})
		} else if !strings.EqualFold(p.erased[differing.start:differing.end], inserted) {
			changes = append(changes, Replacement{p.start, p.end, inserted})
		}
	}
	return changes
}

// Apply returns what the edit makes of the present text.
func (e *Edit) Apply(text string) string {
	for _, r := range slices.Backward(e.Replacements(plain(text))) {
		text = text[:r.Start] + r.Text + text[r.End:]
	}
	return text
}

type plain string

func (p plain) Slice(start, end int) string { return string(p[start:end]) }
func (p plain) RuneStart(offset int) int    { return RuneStart(string(p), offset) }
