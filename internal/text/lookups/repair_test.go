package lookups

import (
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// calling returns a lookup that calls another at an index of its input.
func calling(callee, at uint16) font.GSUBLookup {
	covered := tables.Coverage2{Ranges: []tables.RangeRecord{{StartGlyphID: 1, EndGlyphID: 3}}}
	return font.GSUBLookup{Subtables: []tables.GSUBLookup{tables.ChainedContextualSubs{Data: tables.ChainedContextualSubs3{
		InputCoverages:   []tables.Coverage{covered, covered},
		SeqLookupRecords: []tables.SequenceLookupRecord{{SequenceIndex: at, LookupListIndex: callee}},
	}}}}
}

func TestEndlessRecursionIsRefused(t *testing.T) {
	endless := &font.Font{GSUB: font.GSUB{Lookups: []font.GSUBLookup{calling(1, 0), calling(0, 0)}}}
	if Repair(endless) == nil {
		t.Error("two lookups may call each other for ever")
	}
	advancing := &font.Font{GSUB: font.GSUB{Lookups: []font.GSUBLookup{calling(0, 1)}}}
	if err := Repair(advancing); err != nil {
		t.Fatal(err)
	}
	if list, ok := advancing.GSUB.Lookups[0].Subtables[0].Cov().(tables.Coverage1); !ok || len(list.Glyphs) != 3 {
		t.Errorf("the coverage is %v", list)
	}
}
