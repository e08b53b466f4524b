package widget_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
	"github.com/compositord/compositord/clientlib/widget"
)

type file struct {
	name string
	size int
}

func files(count int) (all []*file) {
	for i := range count {
		all = append(all, &file{fmt.Sprint("f", i), i * 7 % 10})
	}
	return all
}

func fileName(f *file) string { return f.name }

func fileTable(rows []*file) widget.Table[*file] {
	return widget.Table[*file]{Label: "Files", Rows: rows, Key: func(f *file) any { return f.name }, Columns: []widget.Column[*file]{
		{Title: "Name", Text: fileName},
		{Title: "Size", Width: 100, Numeric: true, Text: func(f *file) string { return fmt.Sprint(f.size) }, Compare: widget.By(func(f *file) int { return f.size })},
	}}
}

func selected(s *widget.Selection) string {
	var keys []string
	for key := range s.Keys() {
		keys = append(keys, fmt.Sprint(key))
	}
	slices.Sort(keys)
	return strings.Join(keys, " ")
}

func TestAListOfAMillionMovesByKeysAndMakesFewRows(t *testing.T) {
	items, current, opened := make([]int, 1_000_000), -1, -1
	for i := range items {
		items[i] = i
	}
	show(t, func(r rig) {
		r.FindRole(ui.RoleListBox, "Numbers").TabTo()
		follow(r, func() int {
			row := r.FindRole(ui.RoleOption, fmt.Sprint(current))
			r.want("selected and in view", row.Is(ui.StateSelected) && row.Visible(), true)
			return current
		}, after(0, "down"), after(0, "up"), after(8, "pagedown"), after(999_999, "end"), after(999_991, "pageup"), after(0, "home"), after(57, "5", "7"))
		if r.Press("enter"); len(r.All(ui.RoleOption)) > 50 {
			t.Errorf("%d rows exist", len(r.All(ui.RoleOption)))
		}
		r.want("opened by Enter", opened, 57)
		r.Find("56").DoubleClick()
		r.want("opened by a double click", []int{current, opened}, []int{56, 56})
	}, widget.List[int]{Label: "Numbers", Items: items, OnSelect: func(n int) { current = n }, OnActivate: func(n int) { opened = n }})
}

func TestSelectingSeveralRows(t *testing.T) {
	var s widget.Selection
	table := fileTable(files(6))
	table.Selection, table.Multiple = &s, true
	list := widget.List[*file]{Items: table.Rows, Key: table.Key, Name: fileName, Selection: &s, Multiple: true}
	for _, w := range []ui.Child{table, list} {
		show(t, func(r rig) {
			r.Find("f1").Click()
			r.Holding(ui.Shift, r.Find("f3").Click)
			r.Holding(ui.Control, r.Find("f2").Click)
			r.want("by pointer", selected(&s), "f1 f3")
			follow(r, func() string { return selected(&s) },
				after("f1 f3", "ctrl+down", "ctrl+down"), after("f1 f3 f4", "space"), after("f4 f5", "shift+down"), after("f3 f4", "shift+up", "shift+up"),
				after("f0 f1 f2 f3 f4 f5", "ctrl+a"), after("f2", "up"), after("f0 f1 f2", "shift+home"))
		}, w)
	}
}

// names returns the first cell of each row that exists.
func names(r rig) string {
	var names []string
	for _, row := range r.All(ui.RoleRow)[1:] {
		names = append(names, row.Texts()[0])
	}
	return strings.Join(names, " ")
}

func TestSortingIsStableLeavesTheRowsAloneAndKeepsTheSelection(t *testing.T) {
	rows := []*file{{"a", 2}, {"b", 1}, {"c", 2}, {"d", 3}}
	var s widget.Selection
	table := fileTable(slices.Clone(rows))
	table.Selection, table.Revision = &s, 1
	showing(t, func() []ui.Child { return []ui.Child{table} }, func(r rig) {
		r.Find("b").Click()
		r.Find("Name").Click()
		r.want("by a column that does not sort", names(r), "a b c d")
		r.Find("Size").Click()
		r.want("ascending", []any{names(r), r.Find("Size").Is(ui.StateAscending)}, []any{"b a c d", true})
		r.Press("enter")
		r.want("descending", []any{names(r), r.Find("Size").Is(ui.StateDescending)}, []any{"d a c b", true})
		r.Press("tab", "up")
		r.want("above the selected row", selected(&s), "c")
		r.want("the app's rows", table.Rows, rows)

		rows[1].size = 9
		r.page.Notify()
		r.want("changed in place", names(r), "d a c b")
		table.Revision = 2
		r.page.Notify()
		r.want("revised", names(r), "b d a c")
		table.Rows = []*file{rows[0], rows[1], {"e", 5}}
		r.page.Notify()
		r.want("replaced", names(r), "b e a")
		r.Press("down")
		r.want("after its row has gone", selected(&s), "a")
	})
}

func TestWithNoRevisionRowsStayInOrderHoweverTheyChange(t *testing.T) {
	table := fileTable([]*file{{"a", 1}, {"b", 3}, {"c", 2}})
	table.Sort = &widget.Sort{Column: "Size"}
	showing(t, func() []ui.Child { return []ui.Child{table} }, func(r rig) {
		table.Rows = append(slices.Delete(table.Rows, 0, 1), &file{"d", 4})
		r.page.Notify()
		r.want("in the same array, at the same length", names(r), "c b d")
		table.Rows[0].size = 0
		r.page.Notify()
		r.want("edited", names(r), "b c d")
	})
}

func TestSortingStartsAtTheTopAndSortingAgainStaysInPlace(t *testing.T) {
	table := fileTable(files(500))
	showing(t, func() []ui.Child { return []ui.Child{table} }, func(r rig) {
		top := func() string {
			rows := r.All(ui.RoleRow)[1:]
			return rows[slices.IndexFunc(rows, (*uitest.Node).Visible)].Text()
		}
		r.Find("f1").Scroll(0, 3200)
		r.Find("Size").Click()
		r.want("sorted", top(), "f0 0")
		r.Find("f0").Scroll(0, 64)
		table.Rows[20].size = 5
		r.page.Notify()
		r.want("after its top row has moved away", top(), "f30 0")
	})
}

func TestColumnsResizeByPointerAndKeysAndCellsFollow(t *testing.T) {
	show(t, func(r rig) {
		widths := func() (widths []float64) {
			for i, head := range r.All(ui.RoleColumnHeader) {
				cell := r.All(ui.RoleCell)[i].Bounds()
				r.want("a cell under its header", []float64{cell.X, cell.Width}, []float64{head.Bounds().X, head.Bounds().Width})
				widths = append(widths, cell.Width)
			}
			return widths
		}
		r.want("at first", widths(), []float64{300, 100})
		r.FindName("resize Size").Drag(-20, 0)
		r.want("the last edge dragged", widths(), []float64{300, 80})
		r.FindName("resize Name").Drag(-280, 0)
		r.want("dragged past the least", widths(), []float64{48, 80})
		r.want("sorted by a drag", r.Find("Size").Is(ui.StateAscending), false)
		follow(r, widths, after([]float64{64, 80}, "shift+right"), after([]float64{64, 64}, "right", "shift+left"))
		r.FindName("resize Name").DoubleClick()
		r.want("put back", widths(), []float64{336, 64})
		r.FindName("resize Name").Drag(40, 0)
		r.Find("f1").Scroll(100, 0)
		r.want("too wide, and scrolled", []any{widths(), r.Find("Name").Bounds().X}, []any{[]float64{376, 64}, -40.0})
	}, fileTable(files(3)))
}

func TestATickCostsOneRowOrNothing(t *testing.T) {
	var ref ui.Ref
	rows := files(2000)
	table := fileTable(rows)
	table.Ref = &ref
	show(t, func(r rig) {
		tick := func(f *file) uitest.Work { return r.Measure(func() { f.size = 12345; ref.NotifyRow(f.name) }) }
		r.want("out of sight", tick(rows[1500]), uitest.Work{})
		if work := tick(rows[2]); work.Renders != 0 || work.Frames != 1 || work.PixelsDamaged > 100*32 {
			t.Errorf("a tick in view cost %+v", work)
		}
		r.Find("12345")
	}, table)
}

func TestARowsMenuActsOnThatRow(t *testing.T) {
	var s widget.Selection
	var acted []string
	table := fileTable(files(100))
	table.Selection, table.Multiple = &s, true
	table.Menu = []widget.MenuItem{{Label: "Act", OnClick: func() { acted = append(acted, selected(&s)) }}}
	show(t, func(r rig) {
		r.Find("f1").ContextClick()
		r.Find("Act").Click()
		r.Press("shift+down")
		r.Find("f1").ContextClick()
		r.Press("enter", "up")
		r.Find("f3").Scroll(0, 2000)
		r.Press("menu")
		r.want("below its row", r.FindRole(ui.RoleMenu, "Files").Bounds().Y, 64.0)
		r.Press("enter")
		r.want("acted on", acted, []string{"f1", "f1 f2", "f0"})
		r.wantFocus("Files")
	}, table)
}

func TestKeysThatOutrunADeletionReachNoClearedRow(t *testing.T) {
	rows, picked := files(30), []string{}
	showing(t, func() []ui.Child {
		return []ui.Child{widget.List[*file]{
			Items: rows, Key: func(f *file) any { return f.name }, Name: fileName,
			OnSelect:   func(f *file) { picked = append(picked, f.name) },
			OnActivate: func(f *file) { rows = slices.DeleteFunc(rows, func(g *file) bool { return g == f }) },
		}}
	}, func(r rig) {
		r.Press("tab", "end")
		r.Type("\t\t\n\nf\n\nf")
		r.want("picked, and left", []any{picked, len(rows)}, []any{[]string{"f29", "f0", "f2"}, 28})
	})
}

func TestAnEmptyTableSaysSo(t *testing.T) {
	table := fileTable(nil)
	table.Empty = "No files"
	show(t, func(r rig) { r.want("texts", r.Texts(), []string{"Name", "Size", "No files"}) }, table)
}
