package lookups

import (
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// IsBarrier reports whether no rule of f, for any script or feature, sees past a
// glyph. What lies on one side of it then has no effect on the other, as long as
// the glyph itself is left as it is.
func IsBarrier(f *font.Font, glyph uint16) bool {
	if !shapesByLookups(f) {
		return false
	}
	var class uint16
	if f.GDEF.GlyphClassDef != nil {
		class = f.GDEF.GlyphProps(glyph)
	}
	for _, t := range tablesOf(f) {
		for _, l := range t.lookups {
			if class&tables.GPMark != 0 || l.flags&class&skipsLetters != 0 ||
				slices.ContainsFunc(l.subtables, func(s subtable) bool { return seesPast(s, glyph) }) {
				return false
			}
		}
	}
	return true
}

func seesPast(s subtable, glyph glyphID) bool {
	_, begins := s.Cov().Index(glyph)
	if _, joins := s.(tables.CursivePos); joins {
		return begins
	}
	r, c := Rules{coverages: map[string]Set{}}, contextOf(s)
	passes := func(side []Set) bool {
		return slices.ContainsFunc(side[:max(len(side)-1, 0)], func(set Set) bool { return r.sets[set].has(glyph) })
	}
	return slices.ContainsFunc(slices.Concat(r.patterns(&c)...), func(p Pattern) bool {
		return begins || passes(p.Before) || passes(p.After)
	})
}
