package lookups

import (
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"
)

// Profile says how a glyph, and all that it may become, takes part in rules.
type Profile struct {
	// Patterns are those of the rules that begin with it.
	Patterns []*Pattern
	// Vanishes says that a ligature may swallow it, which makes its neighbours adjacent.
	Vanishes bool
	member   []uint64
}

// In reports whether the glyph may be in a set.
func (p *Profile) In(set Set) bool { return p.member[set/64]>>(set%64)&1 != 0 }

// Bytes returns the memory to which p points.
func (p *Profile) Bytes() int { return 8 * (cap(p.Patterns) + cap(p.member)) }

// maxForms is the most glyphs that one may turn into and still be worth following.
const maxForms = 64

// Profile returns the profile of a glyph. It fails for one that patterns cannot
// describe, because it may split in two, attach to another, or be passed over.
func (r *Rules) Profile(glyph uint16) (p Profile, ok bool) {
	forms := []glyphID{glyph}
	p.member = make([]uint64, len(r.sets)/64+1)
	for i := 0; i < len(forms); i++ {
		form := forms[i]
		if len(forms) > maxForms || r.gdef.GlyphClassDef != nil && r.gdef.GlyphProps(form)&tables.GPMark != 0 {
			return p, false
		}
		p.Vanishes = p.Vanishes || r.components[form]
		for j := range r.sets {
			if r.sets[j].has(form) {
				p.member[j/64] |= 1 << (j % 64)
			}
		}
		for j := range r.subtables {
			s := &r.subtables[j]
			if !p.In(s.covered) {
				continue
			}
			index, covered := s.Cov().Index(form)
			if !covered {
				continue
			}
			results, plain := s.results(form, index)
			if !plain || s.skips {
				return p, false
			}
			for _, result := range results {
				if !slices.Contains(forms, result) {
					forms = append(forms, result)
				}
			}
			patterns := s.patternsOf(form, index)
			for k := range patterns {
				if i == 0 || !slices.Contains(p.Patterns, &patterns[k]) {
					p.Patterns = append(p.Patterns, &patterns[k])
				}
			}
		}
	}
	return p, true
}

func (s *activeSubtable) patternsOf(g glyphID, index int) []Pattern {
	if s.shared {
		index = 0
	} else if s.classes != nil {
		class, _ := s.classes.Class(g)
		index = int(class)
	}
	if index >= len(s.patterns) {
		return nil
	}
	return s.patterns[index]
}

// results returns what s may put in the place of g, which is at index in its
// coverage, and whether that is always one glyph that stands on its own.
func (s *activeSubtable) results(g glyphID, index int) (results []glyphID, plain bool) {
	switch s := s.subtable.(type) {
	case tables.SingleSubs:
		switch data := s.Data.(type) {
		case tables.SingleSubstData1:
			results = []glyphID{g + glyphID(data.DeltaGlyphID)}
		case tables.SingleSubstData2:
			results = data.SubstituteGlyphIDs[index : index+1]
		}
	case tables.AlternateSubs:
		results = s.AlternateSets[index].AlternateGlyphIDs
	case tables.ReverseChainSingleSubs:
		results = s.SubstituteGlyphIDs[index : index+1]
	case tables.LigatureSubs:
		for _, ligature := range s.LigatureSets[index].Ligatures {
			results = append(results, ligature.LigatureGlyph)
		}
	case tables.MultipleSubs:
		results = s.Sequences[index].SubstituteGlyphIDs
		return results, len(results) == 1
	case tables.CursivePos, tables.MarkBasePos, tables.MarkLigPos, tables.MarkMarkPos:
		return nil, false
	}
	return results, true
}
