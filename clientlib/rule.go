package clientlib

import (
	"cmp"
	"hash/maphash"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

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
	signature
	hash uint64
	setting
	length   int // of the chain
	resolved atomic.Pointer[resolved]
}

// setting is the effect of one method call. It sets the link's properties to value or, if it
// names a CSS property, to text, or makes several declarations, or applies another rule, or else brings keyframes.
type setting struct {
	state      style.State
	value      property.Value
	name, text string
	several    *[]property.Declaration
	applied    *rule
	keyframes  *Keyframes
}

// properties are the longhands that a setting sets, a byte each.
type properties uint32

func two(a, b property.ID) properties        { return properties(a) | properties(b)<<8 }
func four(a, b, c, d property.ID) properties { return two(a, b) | two(c, d)<<16 }

// resolved is what a rule amounts to.
type resolved struct {
	declared  property.Declared
	identity  string       // equal for equal styles
	err       error        // the first setting that was left out as invalid
	keyframes []*Keyframes // that its animations may name
}

const (
	// The cache holds several times the links of a large app. It is set
	// associative so that two rules in use cannot keep evicting each other.
	ruleSetBits = 11
	ruleWays    = 4
	// maxRuleLength bounds a stored style that is changed again and again.
	maxRuleLength = 256
	// usualSettings is how many a style may have and find room on the stack.
	usualSettings = 32
)

var (
	ruleCache [1 << ruleSetBits][ruleWays]atomic.Pointer[rule]
	hashSeed  = maphash.MakeSeed()
)

// signature sums up a setting. It is exact for a keyword, a number or a plain
// colour, so these are found without building the setting; for others it holds a hash.
type signature struct {
	properties properties
	form       valueForm
	bits       uint64
}

type valueForm uint32

const (
	valueHashed valueForm = iota
	valueKeyword
	valueInteger
	valueNumber
	valuePercent
	valueColor
)

func (r *rule) hashWith(s signature) uint64 {
	hash := s.bits + (uint64(s.properties)<<32|uint64(s.form))*0x9e3779b97f4a7c15
	if r != nil {
		hash += r.hash
	}
	return (hash ^ hash>>32) * 0xbf58476d1ce4e5b9
}

// cached returns the link that follows r with a setting, or nil.
func (r *rule) cached(s signature) *rule {
	set := &ruleCache[r.hashWith(s)>>(64-ruleSetBits)]
	for way := range set {
		if known := set[way].Load(); known == nil || known.parent == r && known.signature == s {
			return known
		}
	}
	return nil
}

// extend makes the link that follows r with a setting, and caches it.
func (r *rule) extend(sum signature, s setting) *rule {
	link := &rule{parent: r, signature: sum, setting: s, hash: r.hashWith(sum), length: r.size() + s.applied.size() + 1}
	if link.length > maxRuleLength {
		flat := &rule{hash: link.hash, length: 1}
		flat.resolved.Store(link.resolve())
		return flat
	}
	set := &ruleCache[link.hash>>(64-ruleSetBits)]
	for way := range set {
		if set[way].CompareAndSwap(nil, link) {
			return link
		}
	}
	set[rand.IntN(ruleWays)].Store(link)
	return link
}

// exact follows r with the value that s spells out.
func (r *rule) exact(s signature) *rule {
	if known := r.cached(s); known != nil {
		return known
	}
	var value property.Value
	switch bits := uint32(s.bits); s.form {
	case valueKeyword:
		value = property.Keyword(uint8(bits))
	case valueInteger:
		value = property.Integer(int32(bits))
	case valueNumber:
		value = property.Number(math.Float32frombits(bits))
	case valuePercent:
		value = property.Length(style.Percent(math.Float32frombits(bits)))
	case valueColor:
		value = property.Color(style.RGBA(bits))
	}
	return r.extend(s, setting{value: value})
}

// hashed follows r with any setting.
func (r *rule) hashed(p properties, hash uint64, s setting) *rule {
	sum := signature{p, valueHashed, hash + uint64(s.state)}
	if known := r.cached(sum); known != nil && known.setting == s {
		return known
	}
	return r.extend(sum, s)
}

func (r *rule) size() int {
	if r == nil {
		return 0
	}
	return r.length
}

var unstyled = new(resolved)

func (r *rule) resolve() *resolved {
	if r == nil {
		return unstyled
	}
	if known := r.resolved.Load(); known != nil {
		return known
	}
	// Links that no element ends in are never resolved themselves.
	links := make([]*rule, 0, usualSettings)
	base := r
	for ; base != nil && base.resolved.Load() == nil; base = base.parent {
		links = append(links, base)
	}
	slices.Reverse(links)
	result := *base.resolve()
	if result.add(links...) != nil {
		for _, link := range links {
			result.err = cmp.Or(result.err, result.add(link))
		}
	}
	for _, link := range links {
		result.err = cmp.Or(result.err, link.applied.resolve().err)
		result.bring(link.keyframes)
		result.bring(link.applied.resolve().keyframes...)
	}
	result.identity = string(result.declared.AppendTo(make([]byte, 0, 16*usualSettings)))
	r.resolved.Store(&result)
	return &result
}

func (r *resolved) bring(keyframes ...*Keyframes) {
	for _, k := range keyframes {
		if k != nil && !slices.ContainsFunc(r.keyframes, func(have *Keyframes) bool { return have.name == k.name }) {
			r.keyframes = append(slices.Clip(r.keyframes), k)
		}
	}
}

// add applies the settings of links, or none of them if one is invalid.
func (r *resolved) add(links ...*rule) (err error) {
	var all []property.Declaration
	for _, link := range links {
		if all, err = link.appendDeclarations(all); err != nil {
			return err
		}
	}
	declared, err := r.declared.With(all)
	if err == nil {
		r.declared = declared
	}
	return err
}

func (r *rule) appendDeclarations(all []property.Declaration) ([]property.Declaration, error) {
	first := len(all)
	switch {
	case r.name != "":
		parsed, err := property.Parse(r.name, r.text)
		if err != nil {
			return nil, err
		}
		all = append(all, parsed...)
	case r.several != nil && first == 0 && r.state == 0:
		all = slices.Clip(*r.several)
	case r.several != nil:
		all = append(all, *r.several...)
	case r.applied != nil:
		all = append(all, r.applied.resolve().declared.ChangesFrom(unstyled.declared)...)
	case r.keyframes == nil:
		for p := r.properties; p != 0 || len(all) == first; p >>= 8 {
			all = append(all, property.Declaration{Property: property.ID(p), Value: r.value})
		}
	}
	for i := first; i < len(all) && r.state != 0; i++ {
		all[i].State = r.state
	}
	return all, nil
}

func (r *rule) integer(id property.ID, n int) *rule {
	return r.exact(signature{properties(id), valueInteger, uint64(max(math.MinInt32, min(n, math.MaxInt32)))})
}

func (r *rule) percent(id property.ID, n float32) *rule {
	return r.exact(signature{properties(id), valuePercent, uint64(math.Float32bits(n))})
}

func (r *rule) color(p properties, c Color) *rule {
	channels := uint64(c.R)<<24 | uint64(c.G)<<16 | uint64(c.B)<<8 | uint64(c.A)
	if c.Token == "" {
		return r.exact(signature{p, valueColor, channels})
	}
	return r.hashed(p, channels^maphash.String(hashSeed, c.Token), setting{value: property.Color(c)})
}

func (r *rule) declare(d property.Declaration) *rule {
	return r.hashed(properties(d.Property), maphash.Comparable(hashSeed, d.Value), setting{state: d.State, value: d.Value})
}

// declareAll follows r with one link for all of ds, which as a whole are valid or left out.
func (r *rule) declareAll(ds []property.Declaration) *rule {
	sum := signature{form: valueHashed}
	for _, d := range ds {
		sum.bits = 31*sum.bits + maphash.Comparable(hashSeed, d)
	}
	if known := r.cached(sum); known != nil && known.several != nil && slices.Equal(*known.several, ds) {
		return known
	}
	return r.extend(sum, setting{several: new(slices.Clone(ds))})
}

func (r *rule) parse(name, text string) *rule {
	return r.hashed(0, 31*maphash.String(hashSeed, name)+maphash.String(hashSeed, text), setting{name: name, text: text})
}

func (r *rule) apply(other *rule, state style.State) *rule {
	switch {
	case other == nil:
		return r
	case r == nil && state == 0:
		return other
	}
	return r.hashed(0, 31*other.hash, setting{applied: other, state: state})
}
