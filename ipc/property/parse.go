package property

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/compositord/compositord/internal/suggest"
)

// NameError is the error about a name that is no property that we have.
type NameError struct{ error }

// Parse turns a CSS longhand or shorthand into valid declarations of longhands.
// A shorthand declares all of its longhands: those that it omits get [Initial].
// The error is a [NameError], or starts with the name.
func Parse(name, value string) ([]Declaration, error) {
	name, property, err := find(name)
	if err != nil {
		return nil, err
	}
	declarations, err := property.parse(value)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return declarations, nil
}

// Longhands returns the properties that a CSS longhand or shorthand declares.
func Longhands(name string) ([]ID, error) {
	_, property, err := find(name)
	return slices.Clone(property.longhands), err
}

// find returns a longhand as the shorthand for itself.
func find(typed string) (name string, property shorthand, err error) {
	name = strings.ToLower(strings.TrimSpace(typed))
	if d := byName[name]; d != nil {
		return name, alias(d.id), nil
	}
	if property, ok := shorthands[name]; ok {
		return name, property, nil
	}
	if slices.Contains(unsupportedProperties, name) {
		return name, property, NameError{unsupported("property " + suggest.Quote(name))}
	}
	known := slices.AppendSeq(slices.Collect(maps.Keys(byName)), maps.Keys(shorthands))
	return name, property, NameError{suggest.Unknown("property", typed, known)}
}

func (s shorthand) parse(value string) ([]Declaration, error) {
	ts, err := splitValue(value)
	if err != nil {
		return nil, err
	}
	var parts []terms
	if ts.is("inherit") || ts.is("initial") || ts.is("unset") {
		parts = []terms{ts}
	} else if parts, err = s.expand(ts); err != nil {
		return nil, err
	}
	declarations := make([]Declaration, len(s.longhands))
	for i, id := range s.longhands {
		declarations[i] = Declaration{Property: id, Value: Initial()}
		if part := parts[i%len(parts)]; len(part) > 0 {
			e, err := byID[id].admitTerms(part)
			if err != nil {
				return nil, err
			}
			declarations[i].Value = e.Value
		}
	}
	return declarations, nil
}
