package layout

// intrinsicWidth returns the container's min-content or max-content width
// (§9.9.1), by the rules that browsers ship.
func (f *flexbox) intrinsicWidth() dim {
	switch {
	case f.main == vertical && f.wrap && f.ask == askMaxWidth:
		return f.wrappedColumnsWidth()
	case f.main == vertical, f.wrap && f.ask == askMinWidth:
		return f.widestItem(f.ask)
	}
	total := f.gaps[horizontal] * dim(max(len(f.items)-1, 0))
	for i := range f.items {
		it := &f.items[i]
		total += f.rowContribution(it) + it.margins(horizontal)
	}
	switch {
	case !f.wrap:
		return total
	case f.takesWidest(f.node, askMinWidth):
		return max(total, f.askWidth(f.node, askMinWidth))
	}
	return max(total, f.widestItem(askMinWidth))
}

func (f *flexbox) widestItem(which ask) (widest dim) {
	for i := range f.items {
		it := &f.items[i]
		widest = max(widest, f.contribution(&it.box, which)+it.margins(horizontal))
	}
	return widest
}

// rowContribution is an item's contribution, unless it cannot flex from a
// definite base size to there.
func (f *flexbox) rowContribution(it *flexItem) dim {
	wanted := f.contribution(&it.box, f.ask)
	if base := it.definite(horizontal, it.basis); base != auto && (it.shrink == 0 && base > wanted || it.grow == 0 && base < wanted) {
		f.findBaseSize(it)
		return it.extent[horizontal]
	}
	return wanted
}

// wrappedColumnsWidth breaks the items into columns at their max-content widths.
func (f *flexbox) wrappedColumnsWidth() dim {
	f.sizeMainAxis()
	return f.sizeLines()
}
