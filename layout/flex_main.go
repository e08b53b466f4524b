package layout

import "math"

// findBaseSize is step 3: the flex base size and the hypothetical main size.
func (f *flexbox) findBaseSize(it *flexItem) {
	basis := it.basis
	if basis.isAuto() {
		basis = it.size[f.main]
	}
	it.base = it.definite(f.main, basis)
	it.definiteBasis = it.base != auto
	if f.main == horizontal {
		if it.base == auto {
			if it.base = f.widthOf(&it.box, basis, askMaxWidth); it.base == auto {
				it.base = f.contentWidth(&it.box, askMaxWidth)
			}
		}
		it.lo, it.hi = f.widthBounds(&it.box, askMinWidth)
	} else {
		it.flexing = f.ask > askMaxWidth
		width := f.usedWidth(&it.box)
		it.extent[horizontal] = width
		if it.base == auto {
			it.base = f.contentHeight(&it.box, width, f.placing && f.keepsContentHeight(it))
		}
		it.lo, it.hi = f.heightBounds(&it.box, width)
	}
	it.minPending = it.minSize[f.main].isAuto() && !it.scrolls
	if it.minPending && (!it.basis.isAuto() || it.ratio != 0 || f.general) {
		f.applyAutomaticMinimum(it)
	}
	it.extent[f.main] = clamp(it.base, it.lo, it.hi)
}

// keepsContentHeight reports whether an item of a column is all but sure to be
// placed in the space that it is measured in.
func (f *flexbox) keepsContentHeight(it *flexItem) bool {
	if f.wrap || f.block[vertical] != auto && it.node.is(heightIsBasis) {
		return false
	}
	grows := it.grow != 0 && f.minHeight != 0
	shrinks := it.shrink != 0 && dim(f.maxHeight) != unbounded && (it.scrolls || !it.minSize[vertical].isAuto())
	return !grows && !shrinks
}

// applyAutomaticMinimum raises the item's minimum to its content-based one (§4.5).
func (f *flexbox) applyAutomaticMinimum(it *flexItem) {
	it.minPending = false
	b := &it.box
	outgrows := it.ratio != 0 && !it.node.is(isReplaced)
	var content, specified dim
	if f.main == horizontal {
		content = f.contentWidth(b, askMinWidth)
		if outgrows && b.widthFollowsHeight() {
			content = max(content, f.Tree.intrinsicWidth(b, askMinWidth))
		}
		specified = f.widthOf(b, it.size[horizontal], askMinWidth)
	} else {
		width := it.extent[horizontal]
		content = f.contentHeight(b, width, false)
		if outgrows {
			_, widest := f.widthBounds(b, askMaxWidth)
			content = max(content, min(f.intrinsicHeight(b, width, false), b.transfer(vertical, widest)))
		}
		if specified = f.heightOf(b, it.size[vertical], width); specified == auto && !it.size[vertical].isAuto() {
			specified = f.contentHeight(b, width, false)
		}
	}
	it.lo = max(it.lo, min(content, orElse(specified, unbounded), it.hi))
}

// flexLines is step 6.
func (f *flexbox) flexLines() {
	for i := range f.lines {
		line := &f.lines[i]
		if spare := f.container.size[f.main] - line.used; spare != 0 {
			f.resolveFlexibleLengths(f.itemsOf(line), spare)
		}
	}
}

// resolveFlexibleLengths is §9.7, for a line whose hypothetical sizes leave some
// space spare, or lack it.
func (f *flexbox) resolveFlexibleLengths(items []flexItem, spare dim) {
	growing := spare > 0
	free, flexible := f.freezeInflexible(items, spare)
	initial := free
	for flexible > 0 {
		var factors, weights float64
		for i := range items {
			if it := &items[i]; !it.frozen {
				factor, weight := it.flexFactor(f.main, growing)
				factors, weights = factors+factor, weights+weight
			}
		}
		share := float64(free)
		if scaled := float64(initial) * factors; factors < 1 && math.Abs(scaled) < math.Abs(share) {
			share = math.Trunc(scaled)
		}
		if growing != (share > 0) || weights == 0 {
			share, weights = 0, 1
		}
		violation := f.shareOut(items, growing, share/weights)
		for i := range items {
			it := &items[i]
			if it.frozen {
				continue
			}
			target := it.extent[f.main]
			it.extent[f.main] = clamp(target, it.lo, it.hi)
			if violation == 0 || violation > 0 && target < it.lo || violation < 0 && target > it.hi {
				it.frozen = true
				flexible--
				free -= it.extent[f.main] - it.base
			}
		}
	}
}

// freezeInflexible is §9.7.2 and 3. It returns the initial free space, and how
// many items are left to flex.
func (f *flexbox) freezeInflexible(items []flexItem, spare dim) (free dim, flexible int) {
	free = spare
	for i := range items {
		it := &items[i]
		hypothetical := it.extent[f.main]
		if spare > 0 {
			it.frozen = it.grow == 0 || it.base > hypothetical
		} else {
			it.frozen = it.shrink == 0 || it.base < hypothetical
			if !it.frozen && it.minPending {
				f.applyAutomaticMinimum(it)
			}
		}
		if !it.frozen {
			flexible++
			free += hypothetical - it.base
		}
	}
	return free, flexible
}

// flexFactor returns the item's flex factor, and its weight in the distribution.
func (it *flexItem) flexFactor(main axis, growing bool) (factor, weight float64) {
	if growing {
		return float64(it.grow), float64(it.grow)
	}
	return float64(it.shrink), float64(it.shrink) * float64(it.base-it.frame[main])
}

// shareOut gives each flexible item its target size, and returns the total
// violation of their bounds. It rounds the running sum, so no step is lost.
func (f *flexbox) shareOut(items []flexItem, growing bool, perWeight float64) (violation dim) {
	var weights float64
	var given dim
	for i := range items {
		it := &items[i]
		if it.frozen {
			continue
		}
		_, weight := it.flexFactor(f.main, growing)
		weights += weight
		due := dim(math.RoundToEven(weights * perWeight))
		target := it.base + due - given
		given = due
		it.extent[f.main] = target
		violation += clamp(target, it.lo, it.hi) - target
	}
	return violation
}

// alignMain is step 12: auto margins, then justify-content.
func (f *flexbox) alignMain(line *flexLine) {
	c, main, items := &f.container, f.main, f.itemsOf(line)
	free := c.size[main] - f.gaps[main]*dim(len(items)-1)
	var autos dim
	for i := range items {
		it := &items[i]
		free -= it.extent[main] + it.margins(main)
		if it.autoMargins[main] {
			autos += dim(index(it.Style.margin[main][0].isAuto()) + index(it.Style.margin[main][1].isAuto()))
		}
	}
	var forMargins dim
	if autos > 0 && free > 0 {
		forMargins, free = free, 0
	}
	spacing := c.distribute(f.alignContent[horizontal], main, f.reverse, free, len(items))
	start := c.startSide(main)
	var at dim
	pass := func(it *flexItem, side int) {
		at += it.edges.margin[main][side]
		if forMargins > 0 && it.Style.margin[main][side].isAuto() {
			share := forMargins / autos
			at, forMargins, autos = at+share, forMargins-share, autos-1
		}
	}
	for i := range items {
		it := &items[i]
		if f.reverse {
			it = &items[len(items)-1-i]
		}
		pass(it, start)
		it.at[main] = at + spacing.before(i)
		at += it.extent[main] + f.gaps[main]
		pass(it, 1-start)
	}
}
