package scenefile

import (
	"errors"
	"slices"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// sheet is a style, which many nodes may share.
type sheet struct {
	// These are immutable.
	changes []property.Declaration
	cleared style.State // the states that were written as null

	// style is made of them and of keyframes, on the UI goroutine, and only if a frame needs it.
	style     ui.Style
	keyframes *keyframes
}

func (s *sheet) applyTo(e ui.Element, known *keyframes) ui.Element {
	if s == nil {
		return e
	}
	if s.keyframes != known {
		s.style, s.keyframes = ui.Style{}, known
		changes := s.changes
		for i, d := range s.changes {
			if d.Property == property.Animation {
				changes = slices.Clone(changes)
				changes[i].Value = d.Value.RenameKeyframes(func(name string) string {
					s.style = s.style.Keyframes(known.byName[name])
					return known.byName[name].Name()
				})
			}
		}
		s.style = s.style.Declare(changes...)
	}
	return e.Apply(s.style)
}

func (s *sheet) sets(id property.ID) bool {
	return s != nil && slices.ContainsFunc(s.changes, func(d property.Declaration) bool { return d.Property == id && d.Value != property.Value{} })
}

// over returns base with s merged into it. A nil s resets everything.
func (s *sheet) over(base *sheet) *sheet {
	if s == nil || base == nil {
		return s
	}
	merged := make([]property.Declaration, 0, len(base.changes)+len(s.changes))
	for _, old := range base.changes {
		replaces := func(d property.Declaration) bool { return d.Property == old.Property && d.State == old.State }
		if old.State&s.cleared == 0 && !slices.ContainsFunc(s.changes, replaces) {
			merged = append(merged, old)
		}
	}
	return &sheet{changes: append(merged, s.changes...)}
}

// maxRememberedSheet is the length of JSON above which a style is unlikely to recur.
const maxRememberedSheet = 1024

// sheet reads a style. Ten thousand rows that write the same one parse it once.
func (r *reader) sheet() (*sheet, error) {
	at := r.next()
	json, err := r.json.ReadValue()
	if err != nil {
		return nil, r.malformed(err)
	}
	if known := r.sheets[string(json)]; known != nil {
		return known, nil
	}
	s, c := new(sheet), &r.styleCursor
	c.start(r.document, at, at+len(json))
	if s.changes, err = c.properties(s); err != nil {
		return nil, err
	}
	if len(json) <= maxRememberedSheet {
		remember(r.sheets, string(json), s)
	}
	return s, nil
}

// plainStyle reads a style that has no states.
func (r *reader) plainStyle() (ui.Style, error) {
	changes, err := r.properties(nil)
	return ui.Style{}.Declare(changes...), err
}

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
