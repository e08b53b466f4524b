package lookups

import (
	"errors"
	"reflect"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// maxListed bounds the glyphs listed for one font, which only a damaged one reaches.
const maxListed = 16 << 20

// Repair makes a freshly parsed font safe to shape with, or says why it is not.
//
// go-text skips a subtable for glyphs missing from a digest of its coverage, and
// stops adding ranges to that digest too early: Inter loses the kerning of "VA".
// Coverages that list their glyphs are digested in full, so ranges become lists.
func Repair(f *font.Font) error {
	for _, t := range tablesOf(f) {
		if t.loops() {
			return errors.New("a lookup calls itself")
		}
	}
	room := maxListed
	for _, l := range f.GSUB.Lookups {
		listCoverages(l.Subtables, &room)
	}
	for _, l := range f.GPOS.Lookups {
		listCoverages(l.Subtables, &room)
	}
	if room < 0 {
		return errors.New("its coverage tables are too large")
	}
	return nil
}

func listCoverages[T subtable](subtables []T, room *int) {
	for i, s := range subtables {
		ranges, ok := s.Cov().(tables.Coverage2)
		if !ok || len(ranges.Ranges) == 0 {
			continue
		}
		var list tables.Coverage1
		for _, r := range ranges.Ranges {
			for g := int(r.StartGlyphID); g <= int(r.EndGlyphID) && *room >= 0; g++ {
				list.Glyphs = append(list.Glyphs, glyphID(g))
				*room--
			}
		}
		replaceCoverage(reflect.ValueOf(&subtables[i]).Elem(), &ranges.Ranges[0], list)
	}
}

var coverageType = reflect.TypeFor[tables.Coverage]()

// replaceCoverage puts list wherever v holds the coverage whose first range is old.
// Several kinds of subtable keep theirs in a field that is not exported.
func replaceCoverage(v reflect.Value, old *tables.RangeRecord, list tables.Coverage1) {
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	switch {
	case v.Type() == coverageType:
		if ranges, ok := reflect.TypeAssert[tables.Coverage2](v); ok && len(ranges.Ranges) > 0 && &ranges.Ranges[0] == old {
			v.Set(reflect.ValueOf(list))
		}
	case v.Kind() == reflect.Interface && !v.IsNil():
		content := reflect.New(v.Elem().Type()).Elem()
		content.Set(v.Elem())
		replaceCoverage(content, old, list)
		v.Set(content)
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			replaceCoverage(field, old, list)
		}
	case v.Kind() == reflect.Slice && v.Type().Elem() == coverageType && v.Len() > 0:
		replaceCoverage(v.Index(0), old, list)
	}
}
