package widget

import (
	"cmp"
	"slices"
	"unsafe"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// Column is one of a [Table].
type Column[T any] struct {
	Title string
	// Width is where it starts, in logical pixels. With 0 it shares the free room.
	Width float32
	// Numeric aligns it to the end, with digits of one width.
	Numeric bool
	// Text gives a cell's text, and Cell, if set, what is shown in its place.
	Text func(T) string
	Cell func(T) ui.Child
	// Compare orders two rows, and makes the column sortable. See [By].
	Compare func(a, b T) int
}

// By returns the [Column.Compare] that orders rows by a value of each.
func By[T any, V cmp.Ordered](value func(T) V) func(a, b T) int {
	return func(a, b T) int { return cmp.Compare(value(a), value(b)) }
}

// Sort is the order of a table's rows. The zero value is the order in which they are given.
type Sort struct {
	Column     string // a title
	Descending bool
}

// Table shows rows under columns that the user sorts and resizes. Only the rows near
// the screen exist, so it takes no size from them: it grows, or needs a height.
//
// It never reorders Rows itself. It sorts its own index of them, which each render
// checks and puts right. A click on a header scrolls to the top; any other sorting
// leaves the scroll position alone.
type Table[T any] struct {
	Label   string
	Columns []Column[T]
	Rows    []T
	// Revision, if set, holds the order until it, the sort or the slice changes. Rows whose
	// values move then keep their places, and a render compares none. It must be comparable.
	Revision any
	// Key identifies a row, to the selection and to [ui.Ref.NotifyRow]. The default is its index in Rows.
	Key func(T) any
	// RowHeight is 32 by default.
	RowHeight float32
	// Empty is shown while there are no rows.
	Empty string
	// Menu is the context menu. Opening it on a row selects that row.
	Menu []MenuItem
	// Sort and Selection may be nil, and the widget then keeps its own.
	Sort      *Sort
	Selection *Selection
	Multiple  bool
	// Ref is attached to the virtual list.
	Ref    *ui.Ref
	OnSort func(Sort)
	// OnSelect follows each change to the selection, with the row at which it was made.
	OnSelect func(T)
	// OnActivate is called for a double click or Enter.
	OnActivate func(T)
}

type tableState struct {
	rowsState
	headerState
	sort Sort
	// order holds indices of rows as they were sorted for sorted, and is nil for their own order.
	order  []int
	sorted sorting
}

// sorting is all that an order depends on.
type sorting struct {
	Sort
	first    unsafe.Pointer
	count    int
	revision any
}

// Render implements [ui.Child].
func (t Table[T]) Render() ui.Child {
	return ui.Stateful(func(state *tableState) []ui.Child {
		ref := cmp.Or(t.Ref, &state.ref)
		sort := bindOr(t.Sort, &state.sort, func(sort Sort) {
			if ref.ScrollToRow(0, ui.Jump); t.OnSort != nil {
				t.OnSort(sort)
			}
		})
		order := t.order(state, sort.get())
		source := func(index int) int {
			if order != nil {
				return order[index]
			}
			return index
		}
		item := func(index int) T { return t.Rows[source(index)] }
		head := header{headerState: &state.headerState, sort: sort, columns: make([]heading, len(t.Columns))}
		for i, c := range t.Columns {
			head.columns[i] = heading{title: c.Title, width: c.Width, numeric: c.Numeric, sortable: c.Compare != nil}
		}
		looks, width := head.looks()
		body := rows{
			rowsState: &state.rowsState, label: t.Label, count: len(t.Rows), rowHeight: cmp.Or(t.RowHeight, theme.ControlHeight),
			key:   func(index int) any { return keyOf(t.Key, t.Rows, source(index)) },
			gone:  func(index int) bool { return cleared(item(index)) },
			row:   func(index int, popup ui.Child) ui.Element { return t.row(item(index), looks, popup) },
			empty: t.Empty, menu: t.Menu, multiple: t.Multiple, selection: t.Selection, ref: ref,
			onSelect: indexed(t.OnSelect, item), onActivate: indexed(t.OnActivate, item),
		}
		if len(t.Columns) > 0 && t.Columns[0].Text != nil {
			body.name = func(index int) string { return t.Columns[0].Text(item(index)) }
		}
		list := body.render(func(list ui.Element) ui.Element {
			if order != nil {
				return list.Unanchored()
			}
			return list
		})
		return []ui.Child{ui.Column(head.render(looks), list.Flex(1)).MinWidth(width)}
	}).Apply(framed).ScrollX().Role(ui.RoleTable).Label(t.Label)
}

// order never changes a slice that it has returned, since the last frame's handlers hold it.
func (t Table[T]) order(state *tableState, sort Sort) []int {
	at := slices.IndexFunc(t.Columns, func(c Column[T]) bool { return c.Title == sort.Column && c.Compare != nil })
	if at < 0 || sort == (Sort{}) {
		state.sorted, state.order = sorting{}, nil
		return nil
	}
	byColumn, sign := t.Columns[at].Compare, 1
	if sort.Descending {
		sign = -1
	}
	compare := func(a, b int) int { return cmp.Or(sign*byColumn(t.Rows[a], t.Rows[b]), a-b) }
	now := sorting{sort, unsafe.Pointer(unsafe.SliceData(t.Rows)), len(t.Rows), t.Revision}
	if t.Revision != nil && now == state.sorted {
		return state.order
	}
	state.sorted = now
	if state.order != nil && len(state.order) == len(t.Rows) && slices.IsSortedFunc(state.order, compare) {
		return state.order
	}
	state.order = make([]int, len(t.Rows))
	for i := range state.order {
		state.order[i] = i
	}
	slices.SortFunc(state.order, compare)
	return state.order
}

var (
	rowLook  = ui.Style{}.BorderBottom(1, theme.Hover)
	cellLook = ui.Style{}.Align(ui.Center).PaddingX(12).Clip()
)

func (t Table[T]) row(item T, looks []ui.Style, popup ui.Child) ui.Element {
	cells := make([]ui.Child, len(t.Columns), len(t.Columns)+1)
	for i, c := range t.Columns {
		var content ui.Child
		if c.Cell != nil {
			content = c.Cell(item)
		} else if c.Text != nil {
			content = ui.Text(c.Text(item)).Ellipsis()
		}
		cell := ui.Row(content).Apply(looks[i]).Role(ui.RoleCell)
		if c.Cell != nil && c.Text != nil {
			cell = cell.Label(c.Text(item))
		}
		cells[i] = cell
	}
	return ui.Row(append(cells, popup)...).Apply(rowLook).Role(ui.RoleRow)
}
