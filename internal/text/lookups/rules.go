package lookups

import (
	"slices"
	"unsafe"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
)

// Rules holds the lookups that apply to left-to-right text in a script that needs
// no shaper of its own, such as Latin. It is immutable.
type Rules struct {
	gdef       *tables.GDEF
	subtables  []activeSubtable
	sets       []glyphSet
	coverages  map[string]Set   // by their contents, which fonts repeat; only while reading
	components map[glyphID]bool // of ligatures, other than the first
	bytes      int
}

type activeSubtable struct {
	subtable
	covered  Set
	skips    bool            // it passes over letters to find its context
	classes  tables.ClassDef // of the first glyph, if they index patterns
	patterns [][]Pattern
	shared   bool // patterns has one entry, for all covered glyphs
}

// Pattern is what must surround a glyph for a rule to fire, nearest first.
type Pattern struct{ Before, After []Set }

// Set names a set of glyphs.
type Set uint32

// glyphSet is a coverage, a class, one glyph, or all glyphs.
type glyphSet struct {
	coverage tables.Coverage
	classes  tables.ClassDef
	value    uint16
	all      bool
}

func (s *glyphSet) has(g glyphID) bool {
	switch {
	case s.coverage != nil:
		_, ok := s.coverage.Index(g)
		return ok
	case s.classes != nil:
		class, _ := s.classes.Class(g)
		return class == s.value
	default:
		return s.all || g == s.value
	}
}

// defaultFeatures are those that HarfBuzz turns on for such text.
var defaultFeatures = []string{
	"rvrn", "ltra", "ltrm", "rand", "Harf", "HARF", "Buzz", "BUZZ", "abvm", "blwm", "ccmp", "locl", "mark", "mkmk",
	"rlig", "calt", "clig", "curs", "dist", "kern", "liga", "rclt",
}

// The lookup flags IgnoreBaseGlyphs and IgnoreLigatures, which are also the bits of
// those classes in a glyph's properties.
const skipsLetters = 0x2 | 0x4

// Read returns the rules of f under some feature settings, or nil if f shapes by other means.
func Read(f *font.Font, settings []harfbuzz.Feature) *Rules {
	if !shapesByLookups(f) {
		return nil
	}
	enabled := map[ot.Tag]bool{}
	for _, tag := range defaultFeatures {
		enabled[ot.MustNewTag(tag)] = true
	}
	for _, setting := range settings {
		enabled[setting.Tag] = setting.Value != 0
	}

	r := &Rules{gdef: &f.GDEF, components: map[glyphID]bool{}, coverages: map[string]Set{}}
	for _, t := range tablesOf(f) {
		// A lookup that a rule calls is treated as if it applied everywhere.
		seen := make([]bool, len(t.lookups))
		for queue := t.enabledLookups(enabled); len(queue) > 0; queue = queue[1:] {
			if index := int(queue[0]); index < len(seen) && !seen[index] {
				seen[index] = true
				queue = r.addLookup(t.lookups[index], queue)
			}
		}
	}
	r.coverages = nil
	r.bytes += cap(r.sets)*int(unsafe.Sizeof(glyphSet{})) + cap(r.subtables)*int(unsafe.Sizeof(activeSubtable{}))
	return r
}

// shapesByLookups reports whether f does without Apple's state machines, and without chance.
func shapesByLookups(f *font.Font) bool {
	_, random := f.GSUB.FindFeatureIndex(ot.MustNewTag("rand"))
	return !random && len(f.Morx) == 0 && len(f.Kerx) == 0 && f.Trak.IsEmpty() && !slices.ContainsFunc(f.Kern, func(s font.KernSubtable) bool {
		_, pairs := s.Data.(font.SimpleKerns)
		return !pairs || s.IsCrossStream() || s.IsBackwards()
	})
}

// Bytes returns the memory that r holds, besides the font's own.
func (r *Rules) Bytes() int { return r.bytes }

// enabledLookups returns those of the default language of every script.
func (t table) enabledLookups(enabled map[ot.Tag]bool) (lookups []uint16) {
	used := map[uint16]bool{}
	for _, script := range t.Scripts {
		systems := []tables.LangSys{script.GetLangSys(harfbuzz.DefaultLanguageIndex)}
		if i := script.FindLanguage(ot.MustNewTag("dflt")); i >= 0 {
			systems = append(systems, script.LangSys[i])
		}
		for _, system := range systems {
			used[system.RequiredFeatureIndex] = true
			for _, i := range system.FeatureIndices {
				used[i] = used[i] || int(i) < len(t.Features) && enabled[t.Features[i].Tag]
			}
		}
	}
	for i, feature := range t.Features {
		if used[uint16(i)] {
			lookups = append(lookups, feature.LookupListIndices...)
		}
	}
	for _, variation := range t.FeatureVariations {
		for _, substitution := range variation.Substitutions.Substitutions {
			if used[substitution.FeatureIndex] {
				lookups = append(lookups, substitution.AlternateFeature.LookupListIndices...)
			}
		}
	}
	return lookups
}

// addLookup adds the subtables of l, and appends the lookups that they call to queue.
func (r *Rules) addLookup(l lookup, queue []uint16) []uint16 {
	for _, s := range l.subtables {
		c := contextOf(s)
		for call := range c.nested {
			queue = append(queue, call.LookupListIndex)
		}
		r.subtables = append(r.subtables, activeSubtable{
			subtable: s, covered: r.coverageSet(s.Cov()), skips: l.flags&skipsLetters != 0, classes: c.classes[1], patterns: r.patterns(&c), shared: c.byCoverage,
		})
		if ligatures, ok := s.(tables.LigatureSubs); ok {
			for _, set := range ligatures.LigatureSets {
				for _, ligature := range set.Ligatures {
					for _, component := range ligature.ComponentGlyphIDs {
						r.components[component] = true
					}
				}
			}
		}
	}
	return queue
}

func (r *Rules) addSet(glyphs glyphSet) Set {
	r.sets = append(r.sets, glyphs)
	return Set(len(r.sets) - 1)
}

// coverageSet returns the set of a coverage. A nil one covers every glyph.
func (r *Rules) coverageSet(coverage tables.Coverage) Set {
	contents := make([]byte, 0, 1024)
	switch coverage := coverage.(type) {
	case tables.Coverage1:
		contents = append(contents, 1)
		for _, g := range coverage.Glyphs {
			contents = append(contents, byte(g), byte(g>>8))
		}
	case tables.Coverage2:
		contents = append(contents, 2)
		for _, g := range coverage.Ranges {
			contents = append(contents, byte(g.StartGlyphID), byte(g.StartGlyphID>>8), byte(g.EndGlyphID), byte(g.EndGlyphID>>8))
		}
	}
	set, ok := r.coverages[string(contents)]
	if !ok {
		set = r.addSet(glyphSet{coverage: coverage, all: coverage == nil})
		r.coverages[string(contents)] = set
	}
	return set
}

// patterns numbers the glyph sets of c, and returns a pattern for each rule with neighbours.
func (r *Rules) patterns(c *context) [][]Pattern {
	known := map[[2]uint16]Set{}
	appendSets := func(sets []Set, part uint16, values []uint16) []Set {
		for _, value := range values {
			if c.byCoverage {
				sets = append(sets, r.coverageSet(c.coverages[part][value]))
				continue
			}
			set, ok := known[[2]uint16{part, value}]
			if !ok {
				set = r.addSet(glyphSet{classes: c.classes[part], value: value})
				known[[2]uint16{part, value}] = set
			}
			sets = append(sets, set)
		}
		return sets
	}
	patterns := make([][]Pattern, len(c.ruleSets))
	for i, set := range c.ruleSets {
		for _, rule := range set.ChainedSeqRules {
			p := Pattern{appendSets(nil, 0, rule.BacktrackSequence), appendSets(appendSets(nil, 1, rule.InputSequence), 2, rule.LookaheadSequence)}
			if len(p.Before)+len(p.After) > 0 {
				patterns[i] = append(patterns[i], p)
				r.bytes += int(unsafe.Sizeof(p)) + 4*(cap(p.Before)+cap(p.After))
			}
		}
	}
	return patterns
}
