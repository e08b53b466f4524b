package fonts

import (
	"io"
	"io/fs"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"
)

// Catalog is a set of font families.
type Catalog struct {
	scan      func()
	families  map[string]*family // by normalized name
	installed []*family          // all but the embedded ones
	fallbacks sync.Map           // fallbackKey to []*family
}

// NewCatalog returns the embedded Go fonts, the fonts under directories, and
// optionally the system's. Nothing is read before the first use.
func NewCatalog(directories []string, system bool) *Catalog {
	c := &Catalog{families: map[string]*family{}}
	c.scan = sync.OnceFunc(func() {
		if system {
			found, _ := fontscan.DefaultFontDirectories(log.New(io.Discard, "", 0)) // it fails if there are none
			directories = slices.Concat(directories, found)
		}
		seen := map[string]bool{}
		for _, directory := range directories {
			c.addDirectory(directory, seen)
		}
		c.addEmbedded()
	})
	return c
}

// Families returns the number of families found, not counting the embedded ones.
func (c *Catalog) Families() int {
	c.scan()
	return len(c.installed)
}

// addDirectory follows links, as fontconfig does, and visits no directory twice.
// What cannot be read has no fonts.
func (c *Catalog) addDirectory(directory string, seen map[string]bool) {
	target, err := filepath.EvalSymlinks(directory)
	if err != nil || seen[target] {
		return
	}
	seen[target] = true
	entries, _ := os.ReadDir(directory)
	for _, entry := range entries {
		path, kind := filepath.Join(directory, entry.Name()), entry.Type()
		if kind == fs.ModeSymlink {
			if info, err := os.Stat(path); err == nil {
				kind = info.Mode().Type()
			}
		}
		if kind.IsDir() {
			c.addDirectory(path, seen)
		} else if kind.IsRegular() && slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
			c.addFile(source{path: path})
		}
	}
}

var extensions = []string{".ttf", ".otf", ".ttc", ".otc"}

func (c *Catalog) addFile(from source) {
	err := from.read(func(loaders []*ot.Loader) error {
		for index, loader := range loaders {
			name, f := describe(loader)
			f.source, f.index = from, index
			if c.families[name] == nil {
				c.families[name] = &family{name: name}
				c.installed = append(c.installed, c.families[name])
			}
			c.families[name].files = append(c.families[name].files, f)
		}
		return nil
	})
	if err != nil {
		slog.Warn("ignoring a font", "file", from.path, "error", err)
	}
}

func describe(loader *ot.Loader) (familyName string, f *file) {
	description, _ := font.Describe(loader, nil)
	aspect := description.Aspect
	has := func(table string) bool { return loader.HasTable(ot.MustNewTag(table)) }
	f = &file{
		minWeight: float32(aspect.Weight),
		maxWeight: float32(aspect.Weight),
		stretch:   aspect.Stretch,
		italic:    aspect.Style == font.StyleItalic,
		color:     has("CBDT") || has("sbix") || has("COLR"),
	}
	if has("fvar") {
		raw, _ := loader.RawTable(ot.MustNewTag("fvar")) // without axes the font is static
		fvar, _, _ := tables.ParseFvar(raw)
		for _, axis := range fvar.Axis {
			switch {
			case axis.Tag == tagWeight:
				f.minWeight, f.maxWeight = axis.Minimum, axis.Maximum
			case axis.Tag == tagItalic:
				f.italicAxis = font.Variation{Tag: tagItalic, Value: 1}
			case axis.Tag == tagSlant && axis.Minimum < 0 && !f.italic:
				f.italicAxis = font.Variation{Tag: tagSlant, Value: obliqueSlant}
			}
		}
	}
	return font.NormalizeFamily(description.Family), f
}
