package atspi

import (
	"math"
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene"
	"github.com/compositord/compositord/scene/access"
)

// grid is the rows and columns of a table, however deep in boxes they lie.
type grid struct {
	tree    *scene.Access
	headers []*access.Object
	// The rows are the children of body from the index first on. It is nil if there are none.
	body          *access.Object
	first         uint64
	rows, columns int32
}

func (o *object) grid() *grid { return gridOf(o.tree, o.Object) }

func gridOf(tree *scene.Access, table *access.Object) *grid {
	g := &grid{tree: tree}
	g.search(table)
	if g.columns = int32(len(g.headers)); g.body == nil {
		return g
	}
	if g.rows = saturate(g.body.Count - g.first); g.columns == 0 && len(g.body.Children) > 0 {
		g.columns = int32(len(g.parts(tree.Object(g.body.Child(max(g.first, g.body.First))), ipc.RoleCell)))
	}
	return g
}

// search stops at a virtual list, or else at the first row that holds no headers.
func (g *grid) search(in *access.Object) {
	if in.Kind == ipc.KindList {
		g.body = in
	}
	for i := 0; i < len(in.Children) && g.body == nil; i++ {
		if child := g.tree.Object(in.Children[i]); child.Role != ipc.RoleRow {
			g.search(child)
		} else if headers := g.parts(child, ipc.RoleColumnHeader); headers != nil {
			g.headers = headers
		} else {
			g.body, g.first = in, uint64(i)
		}
	}
}

// parts returns the outermost objects of a role within another.
func (g *grid) parts(of *access.Object, role ipc.Role) (all []*access.Object) {
	for _, id := range of.Children {
		if child := g.tree.Object(id); child.Role == role {
			all = append(all, child)
		} else {
			all = append(all, g.parts(child, role)...)
		}
	}
	return all
}

func (g *grid) row(index int32) *access.Object {
	if index < 0 || index >= g.rows {
		return nil
	}
	return g.tree.Object(g.body.Child(g.first + uint64(index)))
}

// cell returns the row itself if that is absent, so that a reader can scroll to it.
func (g *grid) cell(index, column int32) *access.Object {
	row := g.row(index)
	if row == nil || row.ID.Row != 0 {
		return row
	}
	return nth(g.parts(row, ipc.RoleCell), column)
}

// index returns a cell's number, or -1.
func (g *grid) index(row, column int32) int32 {
	index := int64(row)*int64(g.columns) + int64(column)
	if row < 0 || row >= g.rows || column < 0 || column >= g.columns || index > math.MaxInt32 {
		return -1
	}
	return int32(index)
}

// place is the inverse of index.
func (g *grid) place(index int32) (row, column int32) {
	if index < 0 || g.columns == 0 || index/g.columns >= g.rows {
		return -1, -1
	}
	return index / g.columns, index % g.columns
}

// selected knows only of the rows that exist.
func (g *grid) selected() (rows []int32) {
	if g.body == nil {
		return nil
	}
	for i, id := range g.body.Children {
		if index := g.body.First + uint64(i); index >= g.first && isSelected(g.tree.Object(id)) {
			rows = append(rows, saturate(index-g.first))
		}
	}
	return rows
}

// cellIndex returns the number of a cell in its table, or -1.
func (o *object) cellIndex() int32 {
	above := func(from *access.Object, role ipc.Role) *access.Object {
		for from.Role != role && from.ID != access.Window {
			from = o.tree.Object(from.Parent)
		}
		return from
	}
	row := above(o.Object, ipc.RoleRow)
	table := above(row, ipc.RoleTable)
	if !isTable(table) {
		return -1
	}
	g := gridOf(o.tree, table)
	column := slices.IndexFunc(g.parts(row, ipc.RoleCell), func(cell *access.Object) bool { return cell.ID == o.ID })
	return g.index(saturate(o.tree.Index(row.ID)-g.first), int32(column))
}

func isSelected(o *access.Object) bool { return o != nil && o.States&ipc.StateSelected != 0 }

func nth(all []*access.Object, index int32) *access.Object {
	if index < 0 || int(index) >= len(all) {
		return nil
	}
	return all[index]
}
