package atspi

import "github.com/compositord/compositord/ipc"

var isTable = playing(ipc.RoleTable)

// table has no spans, row headers or selected columns. Cells are numbered row by row.
var table = iface{
	name: prefix + "Table",
	has:  func(o *object) bool { return isTable(o.Object) },
	getters: map[string]any{
		"NRows":            func(o *object) int32 { return o.grid().rows },
		"NColumns":         func(o *object) int32 { return o.grid().columns },
		"NSelectedRows":    func(o *object) int32 { return int32(len(o.grid().selected())) },
		"NSelectedColumns": func(*object) int32 { return 0 },
		"Caption":          func(*object) reference { return null },
		"Summary":          func(*object) reference { return null },
	},
	methods: map[string]any{
		"GetAccessibleAt":   func(o *object, row, column int32) reference { return o.referTo(o.grid().cell(row, column)) },
		"GetColumnHeader":   func(o *object, column int32) reference { return o.referTo(nth(o.grid().headers, column)) },
		"GetRowHeader":      func(*object, int32) reference { return null },
		"GetRowDescription": func(*object, int32) string { return "" },
		"GetColumnDescription": func(o *object, column int32) string {
			if header := nth(o.grid().headers, column); header != nil {
				return nameOf(header)
			}
			return ""
		},

		"GetIndexAt":        func(o *object, row, column int32) int32 { return o.grid().index(row, column) },
		"GetRowAtIndex":     func(o *object, index int32) int32 { row, _ := o.grid().place(index); return row },
		"GetColumnAtIndex":  func(o *object, index int32) int32 { _, column := o.grid().place(index); return column },
		"GetRowExtentAt":    func(*object, int32, int32) int32 { return 1 },
		"GetColumnExtentAt": func(*object, int32, int32) int32 { return 1 },
		"GetRowColumnExtentsAtIndex": func(o *object, index int32) (ok bool, row, column, rows, columns int32, selected bool) {
			g := o.grid()
			row, column = g.place(index)
			return row >= 0, row, column, 1, 1, isSelected(g.row(row))
		},

		"GetSelectedRows": func(o *object) []int32 { return o.grid().selected() },
		"IsRowSelected":   func(o *object, row int32) bool { return isSelected(o.grid().row(row)) },
		"IsSelected":      func(o *object, row, _ int32) bool { return isSelected(o.grid().row(row)) },
		"AddRowSelection": func(o *object, index int32) bool {
			row := o.grid().row(index)
			return row != nil && o.tree.Press(row.ID, ipc.Click)
		},
		"RemoveRowSelection":    func(*object, int32) bool { return false },
		"GetSelectedColumns":    func(*object) []int32 { return nil },
		"IsColumnSelected":      func(*object, int32) bool { return false },
		"AddColumnSelection":    func(*object, int32) bool { return false },
		"RemoveColumnSelection": func(*object, int32) bool { return false },
	},
}
