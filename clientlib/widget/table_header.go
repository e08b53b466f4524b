package widget

import (
	"cmp"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
)

const (
	// minColumn is the least width that the user can give a column.
	minColumn = 48
	// minShare is the least width of a column that shares the free room.
	minShare = 96
)

// heading is what a header needs to know of a column.
type heading struct {
	title             string
	width             float32
	numeric, sortable bool
}

// columnID tells columns apart, when others come and go and when titles repeat.
type columnID struct {
	title  string
	repeat int
}

type headerState struct {
	// resized holds the widths that the user has set, and measured those on screen.
	resized, measured map[columnID]float32
	grabbed           float32
	focused           int
	current           ui.Ref
}

// header is the row of a table's titles, which sorts and resizes its columns.
type header struct {
	*headerState
	columns []heading
	sort    binding[Sort]
}

func (h header) id(index int) columnID {
	id := columnID{title: h.columns[index].title}
	for _, c := range h.columns[:index] {
		if c.title == id.title {
			id.repeat++
		}
	}
	return id
}

// fixed returns a column's width, or 0 if it shares the free room.
func (h header) fixed(index int) float32 {
	return cmp.Or(h.resized[h.id(index)], h.columns[index].width)
}

func (h header) width(index int) float32 { return cmp.Or(h.fixed(index), h.measured[h.id(index)]) }

// looks returns the style of each column's cells, and the least width of a row.
func (h header) looks() (looks []ui.Style, least float32) {
	for i, c := range h.columns {
		look := cellLook.Grow(1).Basis(0).MinWidth(minShare)
		if width := h.fixed(i); width > 0 {
			look = cellLook.Width(width).Shrink(0)
		}
		least += cmp.Or(h.fixed(i), minShare)
		looks = append(looks, look.ApplyIf(c.numeric, ui.Style{}.Justify(ui.End).TabularNums()))
	}
	return looks, least
}

// resize also fixes the columns before index, so that the edge follows the pointer.
func (h header) resize(index int, width float32) {
	if h.resized == nil {
		h.resized = map[columnID]float32{}
	}
	for i := range index {
		h.resized[h.id(i)] = h.width(i)
	}
	h.resized[h.id(index)] = max(width, minColumn)
}

func (h header) render(looks []ui.Style) ui.Element {
	cursor := roving{
		count:  len(h.columns),
		at:     func() int { return min(h.focused, len(h.columns)-1) },
		moveTo: func(index int) { h.focused = index; h.current.Focus() },
	}
	widen := func(by int) { h.resize(cursor.at(), h.width(cursor.at())+float32(by*nudge)) }
	cells := make([]ui.Child, len(h.columns))
	for i := range cells {
		cells[i] = stop(h.cell(i, looks[i]), i == cursor.at(), &h.current).Key(h.id(i))
	}
	return cursor.keys(ui.Row(cells...), "", across).OnArrows("shift+", widen).
		Height(theme.ControlHeight).Shrink(0).BorderBottom(1, theme.Border).Apply(secondary).Apply(medium).Role(ui.RoleRow)
}

func (h header) cell(index int, look ui.Style) ui.Element {
	c, sort := h.columns[index], h.sort.get()
	sorted := c.sortable && sort.Column == c.title
	title, arrow := ui.Text(c.title).Ellipsis(), icon.ArrowUp
	if sort.Descending {
		arrow = icon.ArrowDown
	}
	var mark ui.Child
	if sorted {
		title, mark = title.Color(theme.Text), ui.Of(arrow).Size(12, 12).Color(theme.Text).ApplyIf(c.numeric, ui.Style{}.Order(-1))
	}
	handle := grip(false).Name("resize " + c.title).
		OnDragStart(func(ui.Event) { h.grabbed = h.width(index) }).
		OnDrag(func(e ui.Event) { h.resize(index, h.grabbed+float32(e.DX*e.Forward())) }).
		OnDoubleClick(func() { delete(h.resized, h.id(index)) })
	line := ui.Box(handle).Apply(hairline(theme.Border)).CSS("pointer-events", "auto")
	if index == len(h.columns)-1 {
		line = line.MarginX(theme.Tight).Apply(hairline(ui.Transparent)) // its grip must not reach past the table
	}
	edge := ui.Row(line).Absolute().Inset(0).PaddingY(theme.Snug).Justify(ui.End).ZIndex(1).IgnorePointer()
	e := ui.Row(title, mark, edge).Apply(look).CSS("overflow", "visible").Gap(theme.Tight).Apply(innerRing).
		ApplyIf(h.fixed(index) > 0, ui.Style{}.MinWidth(0)).
		Role(ui.RoleColumnHeader).Is(ui.StateAscending, sorted && !sort.Descending).Is(ui.StateDescending, sorted && sort.Descending).
		OnFocus(func() { h.focused = index })
	if h.fixed(index) == 0 {
		e = e.OnResize(func(width, _ float64) {
			if h.measured == nil {
				h.measured = map[columnID]float32{}
			}
			h.measured[h.id(index)] = float32(width)
		})
	}
	if !c.sortable {
		return e
	}
	return e.Apply(reactive).OnClick(func() {
		now := h.sort.get()
		h.sort.set(Sort{Column: c.title, Descending: now.Column == c.title && !now.Descending})
	})
}
