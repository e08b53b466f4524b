package widget

import (
	"cmp"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// List shows items to select from. Only the rows near the screen exist, so it takes
// no size from them: it grows, or needs a height.
type List[T any] struct {
	Label string
	Items []T
	// Key identifies an item, to the selection and to [ui.Ref.NotifyRow]. The default is its index.
	Key func(T) any
	// Name gives an item's text, which typing finds it by. The default is [fmt.Sprint].
	Name func(T) string
	// Row shows an item, in place of its name.
	Row func(T) ui.Child
	// RowHeight is 32 by default.
	RowHeight float32
	// Empty is shown while there are no items.
	Empty string
	// Menu is the context menu. Opening it on a row selects that row.
	Menu []MenuItem
	// Selection may be nil, and the widget then keeps its own.
	Selection *Selection
	Multiple  bool
	// Ref is attached to the virtual list.
	Ref *ui.Ref
	// OnSelect follows each change to the selection, with the item at which it was made.
	OnSelect func(T)
	// OnActivate is called for a double click or Enter.
	OnActivate func(T)
}

// framed is the box of a list or table, which is never too small to show that it has rows.
var framed = filled.Grow(1).MinWidth(0).MinHeight(3 * theme.ControlHeight)

// Render implements [ui.Child].
func (l List[T]) Render() ui.Child {
	return ui.Stateful(func(state *rowsState) []ui.Child {
		item := func(index int) T { return l.Items[index] }
		return []ui.Child{rows{
			rowsState: state, label: l.Label, count: len(l.Items), rowHeight: cmp.Or(l.RowHeight, theme.ControlHeight),
			key:  func(index int) any { return keyOf(l.Key, l.Items, index) },
			gone: func(index int) bool { return cleared(item(index)) },
			name: func(index int) string { return nameOf(l.Name, l.Items[index]) },
			row:  l.row, empty: l.Empty, menu: l.Menu, multiple: l.Multiple, selection: l.Selection, ref: l.Ref,
			onSelect: indexed(l.OnSelect, item), onActivate: indexed(l.OnActivate, item),
		}.render(func(list ui.Element) ui.Element {
			return list.Role(ui.RoleListBox).Padding(theme.Tight).Radius(theme.SurfaceRadius - 1)
		})}
	}).Apply(framed)
}

func (l List[T]) row(index int, popup ui.Child) ui.Element {
	var content ui.Child
	if l.Row != nil {
		content = l.Row(l.Items[index])
	} else {
		content = ui.Text(nameOf(l.Name, l.Items[index])).Ellipsis()
	}
	return ui.Row(content, popup).Align(ui.Center).PaddingX(10).Radius(theme.ControlRadius).Role(ui.RoleOption)
}
