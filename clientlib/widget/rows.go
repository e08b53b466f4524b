package widget

import (
	"cmp"
	"reflect"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// rowsState is what lasts of a list or of a table's body.
type rowsState struct {
	selection Selection
	ref       ui.Ref
	height    float64
	search    typeahead
	context   contextState
}

// rows is the virtual list that List and Table share, with its selection and keys.
// Indices count rows as they are shown.
type rows struct {
	*rowsState
	label     string
	count     int
	rowHeight float32
	key       func(index int) any
	gone      func(index int) bool
	row       func(index int, popup ui.Child) ui.Element
	name      func(index int) string // for typeahead; may be nil
	empty     string
	menu      []MenuItem
	multiple  bool
	selection *Selection
	ref       *ui.Ref
	// These may be nil.
	onSelect, onActivate func(index int)
}

// render returns the list, as finish completes it.
func (r rows) render(finish func(list ui.Element) ui.Element) ui.Element {
	r.selection, r.ref = cmp.Or(r.selection, &r.rowsState.selection), cmp.Or(r.ref, &r.rowsState.ref)
	list := ui.List(r.count, r.renderRow).RowKeys(r.key).RowHeight(r.rowHeight).Ref(r.ref).Label(r.label).Focusable().
		OnResize(func(_, height float64) { r.height = height })
	var notice ui.Child
	if r.count == 0 && r.empty != "" {
		notice = ui.Box(ui.Text(r.empty)).Absolute().Inset(0).Center().Color(theme.Muted).IgnorePointer()
	}
	if r.context.open {
		_, r.context.open = r.find(&r.selection.cursor)
	}
	return ui.Box(finish(r.keys(list)), notice).Apply(filled)
}

var (
	selectedRow = ui.Style{}.Background(theme.Selected)
	hoveredRow  = ui.Style{}.Hover(shaded(theme.Hover))
	cursorRow   = ui.Style{}.Outline(1, theme.Focus).OutlineOffset(-1)
)

func (r rows) renderRow(index int) ui.Child {
	key := r.key(index)
	seen := mark{key, index}
	selected := r.selection.Has(key)
	// Where the selection does not show where the keyboard is, an outline does.
	cursor := r.multiple && r.selection.cursor.key == key && (!selected || r.selection.Len() > 1)
	var popup ui.Child
	if r.selection.cursor.key == key {
		popup = r.context.popup(r.label, r.menu)
	}
	e := r.row(index, popup).Apply(hoveredRow).ApplyIf(selected, selectedRow).ApplyIf(cursor, cursorRow).Is(ui.StateSelected, selected).
		OnClickAt(func(e ui.Event) { r.at(&seen, func(index int) { r.pick(index, e.Mods, true) }) })
	if r.onActivate != nil {
		e = e.OnDoubleClick(func() { r.at(&seen, r.onActivate) })
	}
	if r.menu != nil {
		e = e.OnContextClick(func(e ui.Event) { r.at(&seen, func(index int) { r.showMenu(index, e.X, e.Y) }) })
	}
	return e
}

// showMenu opens the context menu at a point of a row, which it selects unless it is selected.
func (r rows) showMenu(index int, x, y float64) {
	if key := r.key(index); r.selection.Has(key) {
		r.selection.cursor = mark{key, index}
	} else {
		r.pick(index, 0, false)
	}
	r.context.show(x, y, r.menu)
}

// find returns the index of a marked row. If that has gone, it is the one now in its place.
func (r rows) find(m *mark) (index int, exists bool) {
	if m.key == nil || r.count == 0 {
		return -1, false
	}
	is := func(index int) bool { return !r.gone(index) && r.key(index) == m.key }
	if m.index < r.count && is(m.index) {
		return m.index, true
	}
	for index := range r.count {
		if is(index) {
			m.index = index
			return index, true
		}
	}
	return min(m.index, r.count-1), false
}

// pick moves the cursor to a row and selects it. With several allowed, Shift selects
// a range, and Control leaves the others alone and, if toggles, turns this one over.
func (r rows) pick(index int, mods ui.Mods, toggles bool) {
	s, picked := r.selection, mark{r.key(index), index}
	anchor, anchored := -1, false
	if !r.multiple {
		mods = 0
	} else if mods&ui.Shift != 0 {
		anchor, anchored = r.find(&s.anchor)
	}
	switch {
	case anchored:
		r.selectRange(min(anchor, index), max(anchor, index))
	case mods&ui.Control == 0:
		s.Set(picked.key)
		s.anchor = picked
	case toggles:
		s.toggle(picked.key)
		s.anchor = picked
	default:
		s.cursor = picked
		return
	}
	if s.cursor = picked; r.onSelect != nil {
		r.onSelect(index)
	}
}

func (r rows) selectRange(first, last int) {
	r.selection.keys = make(map[any]struct{}, last-first+1)
	for index := first; index <= last; index++ {
		if !r.gone(index) {
			r.selection.keys[r.key(index)] = struct{}{}
		}
	}
}

func (r rows) cursor(mods ui.Mods) roving {
	return roving{
		count: r.count, skip: r.gone,
		at: func() int {
			index, _ := r.find(&r.selection.cursor)
			return index
		},
		moveTo: func(index int) {
			r.pick(index, mods, false)
			r.ref.RevealRow(index, ui.Jump)
		},
	}
}

// at acts on a marked row, wherever that is by now, unless it has gone.
func (r rows) at(m *mark, act func(index int)) {
	if index, exists := r.find(m); exists {
		act(index)
	}
}

func (r rows) atCursor(act func(index int)) func() {
	return func() { r.at(&r.selection.cursor, act) }
}

var modifiers = [...]struct {
	prefix string
	mods   ui.Mods
}{{"", 0}, {"shift+", ui.Shift}, {"ctrl+", ui.Control}}

func (r rows) keys(list ui.Element) ui.Element {
	page := func() int { return max(int(r.height/float64(r.rowHeight))-1, 1) }
	for _, m := range modifiers {
		cursor := r.cursor(m.mods)
		list = cursor.keys(list, m.prefix, down)
		if m.mods != ui.Control { // those switch tabs
			list = list.Shortcut(m.prefix+"pageup", func() { cursor.step(-page()) }).Shortcut(m.prefix+"pagedown", func() { cursor.step(page()) })
		}
	}
	if r.onActivate != nil {
		list = list.Shortcut("enter", r.atCursor(r.onActivate))
	}
	if r.menu != nil {
		show := r.atCursor(func(index int) {
			r.ref.RevealRow(index, ui.Jump)
			r.showMenu(index, theme.Roomy, float64(r.rowHeight))
		})
		list = list.Shortcut("menu", show).Shortcut("shift+f10", show)
	}
	if r.name != nil {
		list = list.OnText(func(e ui.Event) { r.search.find(e.Text, r.cursor(0), r.name) })
	}
	toggle := r.atCursor(func(index int) {
		if !r.search.searching() {
			r.pick(index, ui.Control, true)
		}
	})
	list = list.Shortcut("space", toggle).Shortcut("ctrl+space", toggle)
	if r.multiple && r.count > 0 {
		list = list.Shortcut("ctrl+a", func() {
			r.selectRange(0, r.count-1)
			if _, exists := r.find(&r.selection.cursor); !exists && !r.gone(0) {
				r.selection.cursor = mark{r.key(0), 0}
			}
			if r.onSelect != nil {
				r.at(&r.selection.cursor, r.onSelect)
			}
		})
	}
	return list
}

// indexed makes a function of items one of indices. It keeps nil.
func indexed[T any](f func(T), item func(index int) T) func(int) {
	if f == nil {
		return nil
	}
	return func(index int) { f(item(index)) }
}

// keyOf returns the key of items[index], which by default is the index.
func keyOf[T any](key func(T) any, items []T, index int) any {
	if key == nil {
		return index
	}
	return key(items[index])
}

// cleared reports whether an item is nil. Input may come before the render that follows
// [slices.Delete], and its handlers then still see the places that this has cleared.
func cleared[T any](item T) bool {
	value := reflect.ValueOf(item)
	return !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil()
}
