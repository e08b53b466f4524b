package text

import (
	"cmp"
	"unique"

	"github.com/compositord/compositord/internal/text/cache"
	"github.com/compositord/compositord/internal/text/fonts"
	"github.com/compositord/compositord/internal/text/shape"
	"github.com/compositord/compositord/layout/style"
)

// Options configures a [Library]. The embedded Go fonts are always there, as the last resort.
type Options struct {
	SystemFonts bool
	FontDirs    []string // more directories of fonts, which come before the system's

	// The budgets of the caches, in bytes. Zero means the default.
	GlyphMetricsBytes, WordsBytes, StringsBytes uint64
}

// Text on screen keeps its own paragraphs, so the caches need only hold what recurs.
const (
	defaultGlyphMetricsBytes = 8 << 20
	defaultWordsBytes        = 4 << 20
	defaultStringsBytes      = 6 << 20
)

// CacheStats counts what a cache has done and holds.
type CacheStats = cache.Stats

// Library holds the fonts and caches that all clients share. It is safe for concurrent use.
type Library struct {
	options Options
	catalog *fonts.Catalog
	shapes  *shape.Caches
	strings *cache.Cache[stringKey, *Paragraph]
}

type stringKey struct {
	text      string
	font      unique.Handle[style.Font]
	direction style.Direction
}

// NewLibrary returns a library. It reads no file until a font is asked for, and writes none.
func NewLibrary(options Options) *Library {
	return newLibrary(options, fonts.NewCatalog(options.FontDirs, options.SystemFonts))
}

func newLibrary(options Options, catalog *fonts.Catalog) *Library {
	return &Library{
		options: options,
		catalog: catalog,
		shapes:  shape.NewCaches(cmp.Or(options.GlyphMetricsBytes, defaultGlyphMetricsBytes), cmp.Or(options.WordsBytes, defaultWordsBytes)),
		strings: cache.New[stringKey, *Paragraph](cmp.Or(options.StringsBytes, defaultStringsBytes)),
	}
}

// Private returns a library with the same faces, but empty caches and counters of
// its own. A [Font] of either library may be used with the other.
func (l *Library) Private() *Library { return newLibrary(l.options, l.catalog) }

// Stats returns the counters of the caches "glyph_metrics", "words" and "strings".
func (l *Library) Stats() map[string]CacheStats {
	metrics, words := l.shapes.Stats()
	return map[string]CacheStats{"glyph_metrics": metrics, "words": words, "strings": l.strings.Stats()}
}

// Families returns how many font families are installed, besides the embedded ones.
func (l *Library) Families() int { return l.catalog.Families() }
