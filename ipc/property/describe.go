package property

import (
	"maps"
	"slices"
	"strings"
)

// Description is what a tool, such as a JSON Schema, can say of a longhand or a shorthand.
type Description struct {
	Name    string
	Summary string
	// Keywords are values that it takes, besides inherit, initial and unset.
	Keywords []string
	// Closed says that it takes no other value.
	Closed bool
}

// Descriptions returns every longhand, and then every shorthand.
func Descriptions() (all []Description) {
	for _, d := range table {
		all = append(all, Description{
			Name: d.name, Summary: "Takes " + d.syntax + ". The default is " + d.initial + ".",
			Keywords: namesOf(d.keywords), Closed: d.syntax == oneKeyword,
		})
	}
	for _, name := range slices.Sorted(maps.Keys(shorthands)) {
		var longhands []string
		for _, id := range shorthands[name].longhands {
			longhands = append(longhands, id.String())
		}
		summary := "Sets " + strings.Join(longhands, ", ") + "."
		if longhands == nil {
			summary = "Takes only solid."
		}
		all = append(all, Description{Name: name, Summary: summary})
	}
	return all
}
