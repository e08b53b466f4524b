package clientlib

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
)

// List returns a virtual list: a scroller of count rows, of which only those near
// the viewport exist. It never takes its size from them, so give it one, or let it grow.
//
// row is called on the UI goroutine, with an index below count: for the rows that
// exist when the list is rendered, and later for each that comes near or is named
// to [Ref.NotifyRow]. It may return or contain views. When the number or the order
// of the rows changes, notify the view that renders the list, its owner.
func List(count int, row func(index int) Child) Element {
	if count = int(min(uint64(max(count, 0)), ipc.MaxRows)); row == nil {
		count = 0
	}
	return Element{body: body{form: formList}}.behave(func(b *behavior) { b.rows = rowSource{count: count, row: row} })
}

// RowHeight gives every row of a list one height. Otherwise each has its own.
func (e Element) RowHeight(px float32) Element {
	return e.behave(func(b *behavior) { b.rows.height, b.rows.fixed = px, true })
}

// RowEstimate sets the height assumed for a list's rows until they are seen. The default is 24.
func (e Element) RowEstimate(px float32) Element {
	return e.behave(func(b *behavior) { b.rows.height, b.rows.fixed = px, false })
}

// RowKeys identifies a list's rows, so that sorting, prepending and trimming keep
// the reading position, the selection and each row's state. A key is any comparable
// value that no other row has. Without keys, a row's index is its key.
func (e Element) RowKeys(key func(index int) any) Element {
	return e.behave(func(b *behavior) { b.rows.key = key })
}

// RowIndex gives the inverse of [Element.RowKeys], which returns -1 for a key that
// has gone. Without it, a row that has moved is searched for from its old index outwards.
func (e Element) RowIndex(index func(key any) int) Element {
	return e.behave(func(b *behavior) { b.rows.index = index })
}

// rowSource is a list's rows, as its owner rendered them.
type rowSource struct {
	count  int
	row    func(int) Child
	key    func(int) any
	index  func(any) int
	height float32
	fixed  bool
}

func (s *rowSource) rowHeight() geom.Unit {
	const usual, most = 24, 1 << 16
	if !(s.height > 0) {
		return usual * geom.Px
	}
	return geom.FromPx(float64(max(1, min(s.height, most))))
}

// keyOf returns nil for a key that cannot be compared.
func (s *rowSource) keyOf(index int) any {
	if s.key == nil {
		return index
	}
	if key := s.key(index); isComparable(key) {
		return key
	}
	return nil
}

// stretch is the rows from first up to end.
type stretch struct{ first, end int }

func (s stretch) len() int           { return s.end - s.first }
func (s stretch) has(index int) bool { return s.first <= index && index < s.end }

func (s stretch) holds(o stretch) bool { return s.first <= o.first && o.end <= s.end }

func (s stretch) widened(rows int) stretch { return stretch{max(s.first-rows, 0), s.end + rows} }

// within slides s into a list of count rows, and cuts what still does not fit.
func (s stretch) within(count int) stretch {
	first := max(min(s.first, count-s.len()), 0)
	return stretch{first, min(first+s.len(), count)}
}

// list is the client's side of a [List]. Its node's children are the handles of its rows.
type list struct {
	node   *node
	source *rowSource
	residents
	sent ipc.List
	// wanted is the daemon's request, while it is unanswered.
	wanted *stretch
	// top is the row being read.
	top       int
	atEnd     bool
	follows   bool
	selection rowSelection

	// What the daemon shows while a change is in flight, and by how much the change moves top.
	changing bool
	shown    residents
	shift    int

	mu    sync.Mutex // guards changes to byKey, and other goroutines' use of it
	byKey map[any]*row
}

// residents are the rows that exist, from index first on.
type residents struct {
	first int
	rows  []*row
}

func (r residents) stretch() stretch { return stretch{r.first, r.first + len(r.rows)} }

// row is the view that renders one row.
type row struct {
	Base
	list  *list
	key   any
	index int
}

func (r *row) Render() Child { return r.list.source.row(r.index) }

func (r *row) String() string { return fmt.Sprint(r.key) }

func (n *node) list() *list {
	if n == nil || n.content == nil {
		return nil
	}
	return n.content.list
}

// screenful returns how many rows fill the window, which no list is likely to exceed.
func (t *tree) screenful(s *rowSource) int {
	return int(math.Ceil(t.windowHeight/s.rowHeight().Pixels())) + 1
}

// setList follows a render of the list's owner, after which any row may be different.
func (t *tree) setList(n *node) {
	l, does := n.list(), n.detail.does()
	source, follows := &does.rows, does.traits&ipc.FollowEnd != 0
	if l == nil {
		l = &list{node: n, source: new(rowSource), byKey: map[any]*row{}}
		n.content = &content{list: l}
		if does.ref != nil {
			does.ref.list.Store(l)
		}
	}
	next := l.stretch()
	if l.wanted != nil {
		next = *l.wanted
	}
	if next.end >= l.source.count { // there may have been room for more
		next.end = max(next.end, next.first+t.screenful(source))
	}
	l.atEnd, l.follows = l.atEnd || follows && !l.follows, follows
	t.beginChange(l)
	l.source = source
	shift := 0
	if does.traits&ipc.Unanchored == 0 {
		shift = l.findShift()
	}
	l.top, l.shift = max(min(l.top+shift, source.count-1), 0), l.shift+shift
	if next = (stretch{next.first + shift, next.end + shift}); follows && l.atEnd {
		next = stretch{source.count - next.len(), source.count}
	}
	t.placeRows(l, next.within(source.count), true)
	if l.renumberSelection(shift) {
		t.issued = append(t.issued, command{verb: selectText, node: n, selection: l.selection.Selection})
	}
}

func (t *tree) beginChange(l *list) {
	if !l.changing {
		l.changing, l.shown = true, l.residents
		t.changedLists = append(t.changedLists, l)
	}
}

// placeRows makes next the rows that exist. It renders the new ones, or all, and counts the new ones.
func (t *tree) placeRows(l *list, next stretch, all bool) (made uint64) {
	t.beginChange(l)
	n, old := l.node, l.residents
	rows := t.rowsFor(l, next, all)
	l.residents, l.wanted = residents{next.first, rows}, nil
	for _, r := range old.rows {
		if l.byKey[r.key] != r {
			t.letGo(n, &r.mount.Load().node)
		}
	}
	n.children = n.children[:0]
	for _, r := range rows {
		if m := r.mount.Load(); m == nil {
			t.mountView(n, r)
			made++
		} else if all {
			t.renderView(m)
		}
		n.children = append(n.children, &r.mount.Load().node)
	}
	clear(n.children[len(rows):cap(n.children)])
	if !slices.Equal(rows, old.rows) {
		t.rearrange(n)
	}
	wire := ipc.List{Count: uint64(l.source.count), First: uint64(next.first), RowHeight: l.source.rowHeight(), Fixed: l.source.fixed}
	if wire != l.sent {
		l.sent = wire
		t.ops.SetList(n.id, wire)
	}
	return made
}

// rowsFor finds or makes the rows of a stretch, and makes them all that can be notified.
func (t *tree) rowsFor(l *list, next stretch, rekey bool) []*row {
	rows, byKey := make([]*row, 0, next.len()), make(map[any]*row, next.len())
	for index := next.first; index < next.end; index++ {
		var key any
		if !rekey && l.stretch().has(index) {
			key = l.rows[index-l.first].key
		} else if key = l.source.keyOf(index); key == nil {
			t.fault(l.node, fmt.Errorf("the key of row %d is nil, or not comparable", index))
		}
		if byKey[key] != nil {
			t.fault(l.node, fmt.Errorf("%w %#v", ErrDuplicateKey, key))
			key = nil
		}
		r := l.byKey[key]
		if r == nil {
			if r = (&row{list: l, key: key}); key == nil {
				r.key = new(index)
			}
		}
		r.index, byKey[r.key] = index, r
		rows = append(rows, r)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.byKey = byKey
	return rows
}
