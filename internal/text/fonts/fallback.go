package fonts

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/language"
)

type fallbackKey struct {
	script language.Script
	serif  bool
}

// fallbackOrder returns every family, in the order in which to try them for r
// when the family named primary lacks it. The order spares reading files as much
// as it pleases the eye: families named after r's script come first.
func (c *Catalog) fallbackOrder(r rune, primary string) []*family {
	key := fallbackKey{language.LookupScript(r), strings.Contains(primary, "serif")}
	if r >= 0x3000 && r <= 0x30ff || r >= 0xff00 && r <= 0xffef { // East Asian punctuation
		key.script = language.Han
	}
	if order, ok := c.fallbacks.Load(key); ok {
		return order.([]*family)
	}

	design, general := "notosans", sansSerif
	if key.serif {
		design, general = "notoserif", slices.Concat(serif, sansSerif)
	}
	hint := scriptHint(key.script, r)
	ranks := map[*family]int{}
	for _, f := range c.installed {
		switch named := hint != "" && strings.Contains(f.name, hint); {
		case named && f.name == design+"cjkjp": // the regional forms that fontconfig prefers
			ranks[f] = -3
		case named && strings.HasPrefix(f.name, design):
			ranks[f] = -2
		case named:
			ranks[f] = -1
		case slices.Contains(general, f.name):
			ranks[f] = slices.Index(general, f.name)
		case strings.Contains(f.name, "symbol") || strings.Contains(f.name, "math"):
			ranks[f] = len(general)
		default:
			ranks[f] = len(general) + 1
		}
	}
	order := append(slices.SortedFunc(slices.Values(c.installed), func(a, b *family) int {
		return cmp.Or(ranks[a]-ranks[b], len(a.name)-len(b.name), strings.Compare(a.name, b.name))
	}), c.families[goSans])
	c.fallbacks.Store(key, order)
	return order
}

// scriptHint returns what the name of a family made for r's script would contain.
func scriptHint(script language.Script, r rune) string {
	switch script {
	case language.Han, language.Hiragana, language.Katakana, language.Hangul, language.Bopomofo:
		return "cjk"
	case language.Common, language.Inherited, language.Unknown, language.Latin, language.Greek, language.Cyrillic:
		return ""
	}
	for name, characters := range unicode.Scripts {
		if unicode.Is(characters, r) {
			return strings.ToLower(strings.ReplaceAll(name, "_", ""))
		}
	}
	return ""
}

// wantsColor reports whether a cluster has emoji presentation (UTS #51).
func wantsColor(cluster []rune) bool {
	for _, r := range cluster[1:] {
		switch {
		case r == 0xfe0e:
			return false
		case r == 0xfe0f, r == 0x20e3, r >= 0x1f3fb && r <= 0x1f3ff: // selector, keycap, skin tone
			return true
		}
	}
	r := cluster[0]
	if r >= 0x1f000 {
		return r <= 0x1faff // the few text-style pictographs here look best in colour too
	}
	if r < colorByDefault[0][0] {
		return false
	}
	return r <= 0x2b55 && slices.ContainsFunc(colorByDefault, func(span [2]rune) bool { return span[0] <= r && r <= span[1] })
}

// colorByDefault is the property Emoji_Presentation in the Basic Multilingual Plane.
var colorByDefault = [][2]rune{
	{0x231a, 0x231b}, {0x23e9, 0x23ec}, {0x23f0, 0x23f0}, {0x23f3, 0x23f3}, {0x25fd, 0x25fe}, {0x2614, 0x2615},
	{0x2648, 0x2653}, {0x267f, 0x267f}, {0x2693, 0x2693}, {0x26a1, 0x26a1}, {0x26aa, 0x26ab}, {0x26bd, 0x26be},
	{0x26c4, 0x26c5}, {0x26ce, 0x26ce}, {0x26d4, 0x26d4}, {0x26ea, 0x26ea}, {0x26f2, 0x26f3}, {0x26f5, 0x26f5},
	{0x26fa, 0x26fa}, {0x26fd, 0x26fd}, {0x2705, 0x2705}, {0x270a, 0x270b}, {0x2728, 0x2728}, {0x274c, 0x274c},
	{0x274e, 0x274e}, {0x2753, 0x2755}, {0x2757, 0x2757}, {0x2795, 0x2797}, {0x27b0, 0x27b0}, {0x27bf, 0x27bf},
	{0x2b1b, 0x2b1c}, {0x2b50, 0x2b50}, {0x2b55, 0x2b55},
}
