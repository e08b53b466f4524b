package fonts

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"
)

// substitutes lists, best first, the installed families that may answer a
// generic name, or a common name whose own font is missing.
var substitutes = map[string][]string{
	"sans-serif":    sansSerif,
	"system-ui":     systemUI,
	"ui-sans-serif": systemUI,
	"serif":         serif,
	"ui-serif":      serif,
	"monospace":     monospace,
	"ui-monospace":  monospace,
	"emoji":         {"notocoloremoji", "twemoji", "joypixels"},
	"arial":         helvetica,
	"helvetica":     helvetica,
	"timesnewroman": times,
	"times":         times,
	"couriernew":    courier,
	"courier":       courier,
}

var (
	sansSerif = []string{"notosans", "dejavusans", "liberationsans", "roboto", "opensans", "inter", "cantarell", "ubuntu", "freesans", goSans}
	systemUI  = slices.Concat([]string{"inter", "intervariable", "adwaitasans", "cantarell", "ubuntu"}, sansSerif)
	serif     = []string{"notoserif", "dejavuserif", "liberationserif", "freeserif"}
	monospace = []string{"dejavusansmono", "notosansmono", "liberationmono", "adwaitamono", "ubuntumono", "freemono", goMono}
	helvetica = []string{"liberationsans", "arimo", "nimbussans"}
	times     = []string{"liberationserif", "tinos", "nimbusroman"}
	courier   = []string{"liberationmono", "cousine", "nimbusmonops"}
)

// Stack is a font-family list resolved for one style.
type Stack struct {
	// Primary is the first available font, which gives a line its least height.
	Primary *Face

	catalog  *Catalog
	families []*family
	style    Style
}

// Stack resolves a list of family names, separated by commas. Unknown names are
// skipped, and if none is known the list means sans-serif.
func (c *Catalog) Stack(names string, style Style) *Stack {
	c.scan()
	s := &Stack{catalog: c, style: style}
	for name := range strings.SplitSeq(names, ",") {
		s.add(font.NormalizeFamily(name))
	}
	if s.Primary == nil {
		s.add("sans-serif")
	}
	return s
}

func (s *Stack) add(name string) {
	for _, name := range slices.Concat([]string{name}, substitutes[name]) {
		f := s.catalog.families[name]
		if f == nil {
			continue
		}
		if s.Primary == nil {
			if s.Primary = f.face(s.style, nil); s.Primary == nil {
				continue
			}
		}
		if !slices.Contains(s.families, f) {
			s.families = append(s.families, f)
		}
		return
	}
}

// LastResort returns an embedded face.
func (s *Stack) LastResort() *Face { return s.catalog.families[goSans].face(s.style, nil) }

// maxProbe is how many characters of a cluster decide its face.
const maxProbe = 16

// FaceFor returns the face that draws a grapheme cluster: the first that has all
// of it, else the first that has its base, else the primary one.
func (s *Stack) FaceFor(cluster []rune) *Face {
	cluster = cluster[:min(len(cluster), maxProbe)]
	color := wantsColor(cluster)
	if !color && covers(s.Primary.font.Cmap, cluster) {
		return s.Primary
	}
	if face := s.search(cluster, color); face != nil {
		return face
	}
	if len(cluster) > 1 {
		return s.FaceFor(cluster[:1])
	}
	return s.Primary
}

// search tries the fonts of the wanted presentation, and then the others.
func (s *Stack) search(cluster []rune, color bool) *Face {
	// As in CSS, only the named fonts may draw private and unassigned characters.
	var fallbacks []*family
	if color || language.LookupScript(cluster[0]) != language.Unknown {
		fallbacks = s.catalog.fallbackOrder(cluster[0], s.families[0].name)
	}
	for _, color := range [2]bool{color, !color} {
		for _, families := range [2][]*family{s.families, fallbacks} {
			for _, f := range families {
				if f.files[0].color != color {
					continue
				}
				if face := f.face(s.style, cluster); face != nil {
					return face
				}
			}
		}
	}
	return nil
}

// covers reports whether cmap has every visible character of cluster, as it is or composed.
func covers(cmap font.Cmap, cluster []rune) bool {
	missing := func(r rune) bool {
		id, _ := cmap.Lookup(r)
		// The shaper makes every width of space from the ordinary one.
		return id == 0 && !harfbuzz.IsDefaultIgnorable(r) && (r == ' ' || !unicode.Is(unicode.Zs, r))
	}
	return !slices.ContainsFunc(cluster, missing) ||
		len(cluster) > 1 && !strings.ContainsFunc(norm.NFC.String(string(cluster)), missing)
}
