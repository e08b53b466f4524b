package scene

import (
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/draft"
	"github.com/compositord/compositord/scene/scroll"
)

// declared is an interned style. Its address is its identity.
type declared struct {
	property.Declared
	states style.State
	id     ipc.StyleID // that it was defined with
	// fault dooms the commit that defines the style. It is kept until a node uses
	// the style, so that the refusal can name that node.
	fault error
}

// computed is a declared style in its context. Like nodes share one, and its values never change.
type computed struct {
	style.Style
	layout *layout.Style
	font   *text.Font // see [styleCache.font]
	// heritage is the outermost style whose inherited values equal these. Children
	// are computed against it, so that they share styles across unlike parents.
	heritage   *computed
	outset     geom.Unit
	transforms bool
}

// stacks reports whether the box is a stacking context.
func (c *computed) stacks() bool {
	return c.transforms || c.Paint.ZIndex.Set || c.Paint.Opacity < 1 || c.Layout.Position == style.Sticky
}

// scrolls reports whether the user may scroll the box along an axis.
func (c *computed) scrolls(axis scroll.Axis) bool {
	overflow := [...]style.Overflow{c.Layout.OverflowX, c.Layout.OverflowY}[axis]
	return overflow == style.OverflowScroll || overflow == style.OverflowAuto
}

// styleCache only saves work and memory: an equal style may be computed twice.
type styleCache struct {
	fonts   *text.Library
	empty   *declared
	root    *computed // what the root inherits from
	entries map[styleKey]*computed
	// recent is indexed by a style's id. It saves hashing the keys of a long list's rows.
	recent  [32]styleEntry
	layouts [8]*computed // the last to have theirs compiled

	// A change to many nodes is mostly the same change.
	from, to *computed
	effect   property.Effect
}

type styleKey struct {
	declared *declared
	heritage *computed
	state    style.State
	role     role
}

type styleEntry struct {
	key   styleKey
	style *computed
}

// maxCachedStyles bounds the cache at a few megabytes under any churn.
const maxCachedStyles = 2048

func (c *styleCache) init(fonts *text.Library) {
	c.fonts, c.empty, c.entries = fonts, new(declared), map[styleKey]*computed{}
	c.root = c.complete(style.Default(), nil)
}

func (c *styleCache) get(key styleKey) *computed {
	entry := &c.recent[int(key.declared.id)%len(c.recent)]
	if entry.key != key {
		*entry = styleEntry{key, c.find(key)}
	}
	return entry.style
}

func (c *styleCache) find(key styleKey) *computed {
	if found := c.entries[key]; found != nil {
		return found
	}
	if len(c.entries) == maxCachedStyles {
		clear(c.entries)
	}
	values := property.Compute(key.declared.Declared, key.state, &key.heritage.Style)
	key.role.apply(&values)
	result := c.complete(values, key.heritage)
	c.entries[key] = result
	return result
}

// derive returns a style that differs from base only as effect says.
func (c *styleCache) derive(values style.Style, base, heritage *computed, effect property.Effect) *computed {
	if effect&(property.AffectsLayout|property.AffectsChildren) != 0 {
		return c.complete(values, heritage)
	}
	result := *base
	result.Style, result.transforms = values, draft.Transforms(&values.Paint)
	result.outset = max(base.outset, draft.Outset(&values.Paint))
	return &result
}

// complete adds to values what the scene derives from them.
func (c *styleCache) complete(values style.Style, heritage *computed) *computed {
	result := &computed{Style: values, heritage: heritage}
	c.compileLayout(result)
	result.outset, result.transforms = draft.Outset(&values.Paint), draft.Transforms(&values.Paint)
	if heritage == nil || property.Differ(&heritage.Style, &result.Style, property.AffectsChildren) {
		result.heritage = result
	}
	return result
}

// compileLayout shares a recent style's layout if it can, as the cells of a heat map do.
func (c *styleCache) compileLayout(result *computed) {
	for _, recent := range c.layouts {
		if recent != nil && !property.Differ(&recent.Style, &result.Style, property.AffectsLayout) {
			result.layout = recent.layout
			return
		}
	}
	result.layout = layout.NewStyle(result.Layout)
	copy(c.layouts[1:], c.layouts[:])
	c.layouts[0] = result
}

// font returns a style's font. It is found on first use, so that no file is read for one that shows no text.
func (c *styleCache) font(of *computed) *text.Font {
	switch {
	case of.font != nil:
	case of.heritage != of:
		of.font = c.font(of.heritage)
	default:
		of.font = c.fonts.Font(of.Text.Font)
	}
	return of.font
}

// compare returns what changes when a node goes from one style to another.
func (c *styleCache) compare(from, to *computed) property.Effect {
	switch {
	case from == to:
		return 0
	case from == nil:
		return ^property.Effect(0)
	case from != c.from || to != c.to:
		c.from, c.to, c.effect = from, to, property.Compare(&from.Style, &to.Style)
	}
	return c.effect
}
