package layout

// This file is auto-placement (§8.5). It speaks of rows and columns as for
// grid-auto-flow: row; for column, the two change places.

// placer records which cells are taken. A tree has one, since placing the items
// of one grid never starts on another.
type placer struct {
	// rows holds the head of each row's list of taken stretches, in order.
	// Neighbours merge, so memory follows the items and not the grid's area.
	rows      []int32
	stretches []stretch
	// resume remembers where the search for a shape last ended. Cells are never
	// freed, so dense packing need not look at earlier ones again.
	resume map[shape]cell
	named  []int
}

type stretch struct {
	lines
	next int32 // index 0 is none
}

type cell struct{ row, column int32 }

// shape is the size of an area, and the lines that it is locked to, or -1.
type shape struct{ size, at cell }

func (p *placer) reset() {
	p.rows, p.stretches = p.rows[:0], append(p.stretches[:0], stretch{})
	if p.resume == nil {
		p.resume = map[shape]cell{}
	}
	clear(p.resume)
}

// occupy marks an area as taken.
func (g *grid) occupy(rows, columns lines) {
	p := &g.placer
	for len(p.rows) < int(rows.end) {
		p.rows = append(p.rows, 0)
	}
	for row := rows.start; row < rows.end && g.budget >= 0; row++ {
		link := &p.rows[row]
		for ; *link != 0 && p.stretches[*link].end < columns.start; g.budget-- {
			link = &p.stretches[*link].next
		}
		if *link == 0 || p.stretches[*link].start > columns.end {
			added := stretch{columns, *link}
			*link = int32(len(p.stretches))
			p.stretches = append(p.stretches, added)
			continue
		}
		s := &p.stretches[*link]
		s.lines = lines{min(s.start, columns.start), max(s.end, columns.end)}
		for s.next != 0 && p.stretches[s.next].start <= s.end {
			s.end, s.next = max(s.end, p.stretches[s.next].end), p.stretches[s.next].next
		}
	}
}

// obstacle returns the far corner of something that is in the way of an area.
func (g *grid) obstacle(at, size cell) (past cell, found bool) {
	p := &g.placer
	for row := min(at.row+size.row, int32(len(p.rows))) - 1; row >= at.row; row-- {
		g.budget--
		for i := p.rows[row]; i != 0 && p.stretches[i].start < at.column+size.column; i = p.stretches[i].next {
			if g.budget--; p.stretches[i].end > at.column {
				return cell{row + 1, p.stretches[i].end}, true
			}
		}
	}
	return cell{}, false
}

// findRoom returns the first place for a shape, at or after a cursor, in a grid of the given width.
func (g *grid) findRoom(s shape, at cell, width int32) cell {
	for g.budget >= 0 {
		if s.at.row < 0 && at.column+s.size.column > width {
			at = cell{at.row + 1, 0}
		}
		past, found := g.obstacle(at, s.size)
		switch {
		case !found:
			return at
		case s.at.column >= 0:
			at.row = past.row
		default:
			at.column = past.column
		}
	}
	return at
}

// autoPlace gives every item an area, in a grid that is at least width columns wide.
func (g *grid) autoPlace(width int32) {
	g.placer.reset()
	across, down := g.flow, g.flow.other()
	// Step 1: the items that are not auto-placed.
	for i := range g.items {
		if it := &g.items[i]; it.anchored[across] && it.anchored[down] {
			g.occupy(it.area[down], it.area[across])
		}
	}
	// Steps 2 and 3: the items that are locked to a row, which may add columns.
	for i := range g.items {
		if it := &g.items[i]; !it.anchored[across] && it.anchored[down] {
			g.placeInRow(it)
			width = max(width, it.area[across].end)
		}
	}
	// Step 4: the rest.
	var cursor cell
	for i := range g.items {
		it := &g.items[i]
		if it.anchored[down] {
			continue
		}
		s := g.shapeOf(it)
		if g.dense {
			cursor = g.placer.resume[s]
		}
		if s.at.column >= 0 {
			if s.at.column < cursor.column {
				cursor.row++
			}
			cursor.column = s.at.column
		}
		cursor = g.findRoom(s, cursor, width)
		g.settleItem(it, cursor, s.size)
		if g.dense {
			g.placer.resume[s] = cursor
		} else {
			cursor.column += s.size.column
		}
	}
}

func (g *grid) placeInRow(it *gridItem) {
	s := g.shapeOf(it)
	key := s
	if !g.dense {
		key.size = cell{} // all items that start in the row share a cursor
	}
	at := g.findRoom(s, cell{s.at.row, g.placer.resume[key].column}, 0)
	g.settleItem(it, at, s.size)
	g.placer.resume[key] = cell{at.row, at.column + s.size.column}
}

func (g *grid) shapeOf(it *gridItem) shape {
	across, down := g.flow, g.flow.other()
	s := shape{size: cell{it.area[down].count(), it.area[across].count()}, at: cell{-1, -1}}
	if it.anchored[down] {
		s.at.row = it.area[down].start
	}
	if it.anchored[across] {
		s.at.column = it.area[across].start
	}
	return s
}

func (g *grid) settleItem(it *gridItem, at, size cell) {
	rows, columns := lines{at.row, at.row + size.row}, lines{at.column, at.column + size.column}
	it.area[g.flow], it.area[g.flow.other()] = columns, rows
	g.occupy(rows, columns)
}
