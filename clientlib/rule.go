package clientlib

import (
	"hash/maphash"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"unique"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// rule is an element's style: an immutable chain of settings, nil when empty.
//
// Renders build the same chains again and again, so links are looked up in a
// cache before they are made. Setting a property then allocates nothing, an
// unchanged style is recognised by its pointer, and CSS is parsed once. Two
// pointers may still mean the same style, which their resolved forms reveal.
type rule struct {
	parent *rule
	setting
	hash     uint64
	length   int // of the chain
	resolved atomic.Pointer[resolved]
}

// setting is the effect of one method call. It sets properties to value or, if it
// names a CSS property, to text, or else applies another rule.
type setting struct {
	properties properties
	state      style.State
	value      property.Value
	name, text string
	applied    *rule
}

// properties are the longhands that a setting sets. The unused places are 0.
type properties [4]property.ID

// resolved is what a rule amounts to.
type resolved struct {
	declared property.Declared
	identity unique.Handle[string] // equal for equal styles
	err      error                 // the first setting that was left out as invalid
}

const (
	// The cache holds several times the links of a large app. It is set
	// associative so that two rules in use cannot keep evicting each other.
	ruleSetBits = 11
	ruleWays    = 4
	// maxRuleLength bounds a stored style that is changed again and again.
	maxRuleLength = 256
)

var (
	ruleCache [1 << ruleSetBits][ruleWays]atomic.Pointer[rule]
	hashSeed  = maphash.MakeSeed()
)

// with returns r followed by s. valueHash covers what s sets, but not where.
func (r *rule) with(s *setting, valueHash uint64) *rule {
	p := &s.properties
	hash := mix(valueHash, uint64(p[0])|uint64(p[1])<<8|uint64(s.state)<<16)
	if r != nil {
		hash = mix(hash, r.hash)
	}
	set := &ruleCache[hash>>(64-ruleSetBits)]
	way := 0
	for ; way < ruleWays; way++ {
		known := set[way].Load()
		if known == nil {
			break
		}
		if known.hash == hash && known.parent == r && known.setting == *s {
			return known
		}
	}
	if way == ruleWays {
		way = rand.IntN(ruleWays)
	}
	link := r.extend(s, hash)
	set[way].Store(link)
	return link
}

func mix(a, b uint64) uint64 {
	h := (a ^ a>>29 + b + 1) * 0x9e3779b97f4a7c15
	return (h ^ h>>32) * 0xbf58476d1ce4e5b9
}

func (r *rule) extend(s *setting, hash uint64) *rule {
	link := &rule{parent: r, setting: *s, hash: hash, length: r.size() + s.applied.size() + 1}
	if link.length > maxRuleLength {
		flat := &rule{hash: hash, length: 1}
		flat.resolved.Store(link.resolve())
		return flat
	}
	return link
}

func (r *rule) size() int {
	if r == nil {
		return 0
	}
	return r.length
}

var unstyled = &resolved{identity: unique.Make("")}

func (r *rule) resolve() *resolved {
	if r == nil {
		return unstyled
	}
	if known := r.resolved.Load(); known != nil {
		return known
	}
	result := *r.parent.resolve()
	changes, err := r.declarations()
	if declared, invalid := result.declared.With(changes); invalid != nil {
		err = invalid
	} else {
		result.declared = declared
	}
	if result.err == nil {
		result.err = err
	}
	var wire []byte
	for _, d := range result.declared.ChangesFrom(unstyled.declared) {
		wire = property.AppendDeclaration(wire, d)
	}
	result.identity = unique.Make(string(wire))
	r.resolved.Store(&result)
	return &result
}

func (s *setting) declarations() (changes []property.Declaration, err error) {
	switch {
	case s.name != "":
		changes, err = property.Parse(s.name, s.text)
	case s.applied != nil:
		applied := s.applied.resolve()
		changes, err = applied.declared.ChangesFrom(unstyled.declared), applied.err
	default:
		changes = append(changes, property.Declaration{Property: s.properties[0], Value: s.value})
		for _, id := range s.properties[1:] {
			if id != 0 {
				changes = append(changes, property.Declaration{Property: id, Value: s.value})
			}
		}
	}
	if s.state != 0 {
		for i := range changes {
			changes[i].State = s.state
		}
	}
	return changes, err
}

func (r *rule) keyword(id property.ID, k uint8) *rule {
	return r.with(&setting{properties: properties{id}, value: property.Keyword(k)}, uint64(k))
}

func (r *rule) integer(id property.ID, n int) *rule {
	clamped := int32(max(math.MinInt32, min(n, math.MaxInt32)))
	return r.with(&setting{properties: properties{id}, value: property.Integer(clamped)}, uint64(n))
}

func (r *rule) number(p properties, n float32) *rule {
	return r.with(&setting{properties: p, value: property.Number(n)}, uint64(math.Float32bits(n)))
}

func (r *rule) percent(id property.ID, n float32) *rule {
	s := setting{properties: properties{id}, value: property.Length(style.Percent(n))}
	return r.with(&s, ^uint64(math.Float32bits(n)))
}

func (r *rule) color(p properties, c Color) *rule {
	hash := uint64(c.R)<<24 | uint64(c.G)<<16 | uint64(c.B)<<8 | uint64(c.A)
	if c.Token != "" {
		hash ^= maphash.String(hashSeed, c.Token)
	}
	return r.with(&setting{properties: p, value: property.Color(c)}, hash)
}

func (r *rule) declare(d property.Declaration) *rule {
	s := setting{properties: properties{d.Property}, state: d.State, value: d.Value}
	return r.with(&s, maphash.Comparable(hashSeed, d.Value))
}

func (r *rule) parse(name, text string) *rule {
	hash := mix(maphash.String(hashSeed, name), maphash.String(hashSeed, text))
	return r.with(&setting{name: name, text: text}, hash)
}

func (r *rule) apply(other *rule, state style.State) *rule {
	switch {
	case other == nil:
		return r
	case r == nil && state == 0:
		return other
	}
	return r.with(&setting{applied: other, state: state}, other.hash)
}
