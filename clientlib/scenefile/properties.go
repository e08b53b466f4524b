package scenefile

import (
	"errors"
	"slices"
	"strings"

	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// properties reads an object of CSS properties. That of a sheet may also hold states.
func (c *cursor) properties(of *sheet) ([]property.Declaration, error) {
	groups := make([][]property.Declaration, 0, 8)
	err := c.object("an object of CSS properties", func(key []byte) (err error) {
		var group []property.Declaration
		if name := string(key); of != nil && strings.HasPrefix(name, ":") {
			group, err = c.state(name, of)
		} else {
			group, err = c.declarations(name)
		}
		groups = append(groups, group)
		return err
	})
	// The keys of JSON have no order that serializers keep, so where two overlap
	// it is the narrower that wins, not the later.
	slices.SortStableFunc(groups, func(a, b []property.Declaration) int { return len(b) - len(a) })
	return slices.Concat(groups...), err
}

// CSS calls the pressed state active.
var (
	stateNames = []string{":hover", ":focus", ":active", ":pressed", ":disabled"}
	states     = []style.State{style.Hover, style.Focus, style.Pressed, style.Pressed, style.Disabled}
)

func stateOf(name string) (style.State, bool) {
	i, err := choose("state", name, stateNames)
	return states[i], err == nil
}

func (c *cursor) state(name string, of *sheet) ([]property.Declaration, error) {
	state, known := stateOf(name)
	if !known {
		return nil, suggest.Unknown("state", name, stateNames)
	}
	if null, err := c.null(); null {
		of.cleared |= state
		return nil, err
	}
	changes, err := c.properties(nil)
	for i := range changes {
		changes[i].State = state
	}
	return changes, err
}

// declarations reads the value of a property or a shorthand. The result is shared.
func (c *cursor) declarations(name string) ([]property.Declaration, error) {
	known, err := c.property(name)
	if err != nil {
		return nil, err
	}
	if null, err := c.null(); null {
		return known.resets, err
	}
	return parseText(c, known.parse)
}

// knownProperty is a property or a shorthand that has been read before. Styles that
// differ mostly do so in a value or two, and the rest are parsed once.
type knownProperty struct {
	name   string
	resets []property.Declaration
	values map[string][]property.Declaration
}

// Few values of a property recur, and those are short.
const (
	maxRememberedValues = 32
	maxRememberedValue  = 128
)

func (c *cursor) property(name string) (*knownProperty, error) {
	if known := c.known[name]; known != nil {
		return known, nil
	}
	longhands, err := property.Longhands(name)
	if err != nil {
		return nil, err
	}
	known := &knownProperty{name, make([]property.Declaration, len(longhands)), map[string][]property.Declaration{}}
	for i, id := range longhands {
		known.resets[i].Property = id
	}
	if c.known == nil {
		c.known = map[string]*knownProperty{}
	}
	if name == strings.ToLower(strings.TrimSpace(name)) { // other spellings have no end
		c.known[name] = known
	}
	return known, nil
}

func (p *knownProperty) parse(value string) ([]property.Declaration, error) {
	if declarations := p.values[value]; declarations != nil {
		return declarations, nil
	}
	declarations, err := property.Parse(p.name, value)
	if err != nil {
		return nil, errors.Unwrap(err) // the path names the property
	}
	if len(p.values) == maxRememberedValues {
		clear(p.values)
	}
	if len(value) <= maxRememberedValue {
		p.values[value] = declarations
	}
	return declarations, nil
}

func isProperty(name string) bool {
	_, err := property.Longhands(name)
	return err == nil
}
