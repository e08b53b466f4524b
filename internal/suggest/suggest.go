package suggest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	// maxQuoted keeps an error to about a line, and bounds the cost of comparing.
	maxQuoted = 60
	// maxListed is how many names are short enough to list in full.
	maxListed = 12
)

// Unknown returns an error that says name is no known what, and gives the nearest
// of known. When none is near and there are few, it lists them instead.
func Unknown(what, name string, known []string) error {
	nearest, distance := "", 0
	typed := strings.ToLower(shorten(name))
	for _, candidate := range known {
		d := levenshtein.ComputeDistance(typed, strings.ToLower(candidate))
		if nearest == "" || d < distance || d == distance && candidate < nearest {
			nearest, distance = candidate, d
		}
	}
	switch {
	case nearest == "":
		return fmt.Errorf("unknown %s %s", what, Quote(name))
	case distance <= max(len(typed)/2, 2):
		return fmt.Errorf("unknown %s %s; did you mean %s?", what, Quote(name), Quote(nearest))
	case len(known) <= maxListed:
		return fmt.Errorf("unknown %s %s; expected one of %s", what, Quote(name), strings.Join(known, ", "))
	default:
		return fmt.Errorf("unknown %s %s; the nearest known is %s", what, Quote(name), Quote(nearest))
	}
}

// Quote returns the start of text in quotes, with control characters escaped.
func Quote(text string) string { return strconv.Quote(shorten(text)) }

func shorten(text string) string {
	if len(text) <= maxQuoted {
		return text
	}
	return strings.ToValidUTF8(text[:maxQuoted], "") + "…"
}
