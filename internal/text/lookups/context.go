package lookups

import (
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

type glyphID = tables.GlyphID

// lookup is a lookup of GSUB or GPOS.
type lookup struct {
	flags     uint16
	subtables []subtable
}

type subtable interface{ Cov() tables.Coverage }

// table is GSUB or GPOS.
type table struct {
	*font.Layout
	lookups []lookup
}

func tablesOf(f *font.Font) [2]table {
	gsub, gpos := table{Layout: &f.GSUB.Layout}, table{Layout: &f.GPOS.Layout}
	for _, l := range f.GSUB.Lookups {
		gsub.lookups = append(gsub.lookups, newLookup(l.Flag, l.Subtables))
	}
	for _, l := range f.GPOS.Lookups {
		gpos.lookups = append(gpos.lookups, newLookup(l.Flag, l.Subtables))
	}
	return [2]table{gsub, gpos}
}

func newLookup[T subtable](flags uint16, subtables []T) lookup {
	l := lookup{flags: flags}
	for _, s := range subtables {
		l.subtables = append(l.subtables, s)
	}
	return l
}

// context is a subtable that looks at several glyphs, in one form for all formats.
type context struct {
	// ruleSets is indexed by the first glyph's class if there are classes, and
	// otherwise by its index in the coverage, unless there are coverages.
	ruleSets []tables.ChainedSequenceRuleSet
	// The numbers in a rule name classes, coverages, or else glyphs. Both arrays are
	// for the backtrack, the input and the lookahead.
	classes    [3]tables.ClassDef
	coverages  [3][]tables.Coverage
	byCoverage bool
}

// contextOf returns the rules of s, which has none if it only sees one glyph or kerns.
func contextOf(s subtable) context {
	switch s := s.(type) {
	case tables.ContextualSubs:
		return contextOf(s.Data)
	case tables.ChainedContextualSubs:
		return contextOf(s.Data)
	case tables.ContextualPos:
		return contextOf(s.Data)
	case tables.ChainedContextualPos:
		return contextOf(s.Data)
	case tables.ContextualSubs1:
		return contextOf(tables.ContextualPos1(s))
	case tables.ContextualSubs2:
		return contextOf(tables.ContextualPos2(s))
	case tables.ContextualSubs3:
		return contextOf(tables.ContextualPos3(s))
	case tables.ChainedContextualSubs1:
		return contextOf(tables.ChainedContextualPos1(s))
	case tables.ChainedContextualSubs2:
		return contextOf(tables.ChainedContextualPos2(s))
	case tables.ChainedContextualSubs3:
		return contextOf(tables.ChainedContextualPos3(s))

	case tables.ContextualPos1:
		return context{ruleSets: chained(s.SeqRuleSet)}
	case tables.ContextualPos2:
		return context{ruleSets: chained(s.ClassSeqRuleSet), classes: [3]tables.ClassDef{1: s.ClassDef}}
	case tables.ContextualPos3:
		return coverageContext(nil, s.Coverages[min(1, len(s.Coverages)):], nil, s.SeqLookupRecords)
	case tables.ChainedContextualPos1:
		return context{ruleSets: s.ChainedSeqRuleSet}
	case tables.ChainedContextualPos2:
		return context{ruleSets: s.ChainedClassSeqRuleSet, classes: [3]tables.ClassDef{
			orNoClasses(s.BacktrackClassDef), orNoClasses(s.InputClassDef), orNoClasses(s.LookaheadClassDef),
		}}
	case tables.ChainedContextualPos3:
		return coverageContext(s.BacktrackCoverages, s.InputCoverages[min(1, len(s.InputCoverages)):], s.LookaheadCoverages, s.SeqLookupRecords)
	case tables.ReverseChainSingleSubs:
		return coverageContext(s.BacktrackCoverages, nil, s.LookaheadCoverages, nil)
	case tables.LigatureSubs:
		return ligatureContext(s)
	case tables.PairPos:
		if !isKerning(s) {
			return coverageContext(nil, []tables.Coverage{nil}, nil, nil) // followed by anything
		}
	}
	return context{}
}

func orNoClasses(classes tables.ClassDef) tables.ClassDef {
	if classes == nil {
		return tables.ClassDef1{}
	}
	return classes
}

// isKerning reports whether s only changes the first glyph's advance, so that its
// effects on the pairs of a string add up independently.
func isKerning(s tables.PairPos) bool {
	const advance = tables.XAdvance | tables.XAdvDevice
	switch data := s.Data.(type) {
	case tables.PairPosData1:
		return data.ValueFormat1&^advance == 0 && data.ValueFormat2 == 0
	case tables.PairPosData2:
		return data.ValueFormat1&^advance == 0 && data.ValueFormat2 == 0
	}
	return false
}

func chained(ruleSets []tables.SequenceRuleSet) []tables.ChainedSequenceRuleSet {
	out := make([]tables.ChainedSequenceRuleSet, len(ruleSets))
	for i, set := range ruleSets {
		for _, rule := range set.SeqRule {
			out[i].ChainedSeqRules = append(out[i].ChainedSeqRules,
				tables.ChainedSequenceRule{InputSequence: rule.InputSequence, SeqLookupRecords: rule.SeqLookupRecords})
		}
	}
	return out
}

func ligatureContext(s tables.LigatureSubs) context {
	c := context{ruleSets: make([]tables.ChainedSequenceRuleSet, len(s.LigatureSets))}
	for i, set := range s.LigatureSets {
		for _, ligature := range set.Ligatures {
			c.ruleSets[i].ChainedSeqRules = append(c.ruleSets[i].ChainedSeqRules, tables.ChainedSequenceRule{InputSequence: ligature.ComponentGlyphIDs})
		}
	}
	return c
}

func coverageContext(backtrack, input, lookahead []tables.Coverage, nested []tables.SequenceLookupRecord) context {
	indices := func(coverages []tables.Coverage) (out []uint16) {
		for i := range coverages {
			out = append(out, uint16(i))
		}
		return out
	}
	return context{
		byCoverage: true,
		coverages:  [3][]tables.Coverage{backtrack, input, lookahead},
		ruleSets: []tables.ChainedSequenceRuleSet{{ChainedSeqRules: []tables.ChainedSequenceRule{{
			BacktrackSequence: indices(backtrack), InputSequence: indices(input), LookaheadSequence: indices(lookahead), SeqLookupRecords: nested,
		}}}},
	}
}

// nested yields the calls that the rules of c make to other lookups.
func (c *context) nested(yield func(tables.SequenceLookupRecord) bool) {
	for _, set := range c.ruleSets {
		for _, rule := range set.ChainedSeqRules {
			for _, call := range rule.SeqLookupRecords {
				if !yield(call) {
					return
				}
			}
		}
	}
}

// loops reports whether a lookup can call itself without moving on. go-text would
// follow it until the stack overflows, which no program survives.
func (t table) loops() bool {
	const active, finished = 1, 2
	state := make([]uint8, len(t.lookups))
	var visit func(int) bool
	visit = func(index int) bool {
		if index >= len(state) || state[index] != 0 {
			return index < len(state) && state[index] == active
		}
		state[index] = active
		for _, s := range t.lookups[index].subtables {
			c := contextOf(s)
			for call := range c.nested {
				if call.SequenceIndex == 0 && visit(int(call.LookupListIndex)) {
					return true
				}
			}
		}
		state[index] = finished
		return false
	}
	for index := range state {
		if visit(index) {
			return true
		}
	}
	return false
}
