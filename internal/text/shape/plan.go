package shape

import (
	"strings"
	"sync"
	"unique"
	"unsafe"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"github.com/compositord/compositord/internal/text/cache"
	"github.com/compositord/compositord/internal/text/fonts"
)

// Glyph is a shaped glyph, in font units. Glyphs are kept in logical order.
type Glyph struct {
	ID      uint16
	Cluster int32 // the offset of the first byte that it stands for
	Advance int32
	DX, DY  int32 // from the pen, right and up
}

// Key holds all but the text that decides how a run is shaped.
type Key struct {
	Face     *fonts.Face
	Features unique.Handle[string] // settings such as "liga=0,ss01=1"
	Script   language.Script
	RTL      bool
}

// Cursive reports whether the letters of the script join.
func (k Key) Cursive() bool {
	switch k.Script {
	case language.Arabic, language.Syriac, language.Nko, language.Mongolian, language.Mandaic,
		language.Phags_Pa, language.Hanifi_Rohingya, language.Adlam:
		return true
	default:
		return false
	}
}

// Caches holds what shaping remembers. It is safe for concurrent use.
type Caches struct {
	plans *cache.Cache[Key, *Plan]
	words *cache.Cache[wordKey, []Glyph]
}

type wordKey struct {
	Key
	text string
}

// NewCaches returns empty caches with budgets in bytes.
func NewCaches(metricsBudget, wordsBudget uint64) *Caches {
	return &Caches{plans: cache.New[Key, *Plan](metricsBudget), words: cache.New[wordKey, []Glyph](wordsBudget)}
}

// Stats returns the counters of the glyph metrics and of the words.
func (c *Caches) Stats() (metrics, words cache.Stats) { return c.plans.Stats(), c.words.Stats() }

// Plan shapes runs for one key. It is safe for concurrent use.
type Plan struct {
	key      Key
	caches   *Caches
	features []harfbuzz.Feature
	alphabet *alphabet // nil for scripts that have none
	// space returns the glyph of a space, and whether no rule sees past it.
	space    func() (Glyph, bool)
	identity any // the key without its face, boxed once
}

// Plan returns the plan for key.
func (c *Caches) Plan(key Key) *Plan {
	p, ok := c.plans.Get(key)
	if !ok {
		p = &Plan{key: key, caches: c, features: parseFeatures(key.Features.Value())}
		p.identity = Key{Features: key.Features, Script: key.Script, RTL: key.RTL}
		p.alphabet, p.space = newAlphabet(p), sync.OnceValues(p.findSpace)
		c.plans.Offer(key, p, int(unsafe.Sizeof(*p)+unsafe.Sizeof(alphabet{})))
	}
	return p
}

func (p *Plan) grow(bytes int) { p.caches.plans.Grow(p.key, p, bytes) }

// Key returns the key that p was made for.
func (p *Plan) Key() Key { return p.key }

// maxFeatures is far more than the 28 that HarfBuzz has bits to tell apart.
const maxFeatures = 64

// parseFeatures skips settings that are malformed or limited to a range.
func parseFeatures(settings string) (features []harfbuzz.Feature) {
	for setting := range strings.SplitSeq(settings, ",") {
		feature, err := harfbuzz.ParseFeature(setting)
		if err == nil && !strings.Contains(setting, "[") && len(features) < maxFeatures {
			features = append(features, feature)
		}
	}
	return features
}

// Append shapes text[start:end] and appends the glyphs to dst. The rest of text is
// context, which decides whether the letters at the ends join.
func (p *Plan) Append(dst []Glyph, scratch *Scratch, text string, start, end int) []Glyph {
	if p.alphabet != nil {
		if spelled, ok := p.spell(dst, scratch, text, start, end); ok {
			return spelled
		}
	}
	if end-start > maxWord {
		if glyphs, ok := p.appendByWords(dst, text, start, end); ok {
			return glyphs
		}
	}
	return p.appendInContext(dst, text, start, end)
}
