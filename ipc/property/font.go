package property

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/layout/style"
)

const (
	// maxFontSize is where browsers stop too. It keeps nested ems from growing without bound.
	maxFontSize = 10000
	maxFamilies = 32
	maxFeatures = 64
)

var (
	fontSizes = lengths{percent: true, names: map[string]style.Length{
		"xx-small": style.Px(9), "x-small": style.Px(10), "small": style.Px(13), "medium": style.Px(16),
		"large": style.Px(18), "x-large": style.Px(24), "xx-large": style.Px(32), "xxx-large": style.Px(48),
		"smaller": style.Em(1 / 1.2), "larger": style.Em(1.2),
	}}
	fontSize = fontSizes.asPixels().then(func(v Value, s *scope) float32 {
		return min(ofFontSize(v.length(0), s.parent).Value, maxFontSize)
	})

	lineHeight   = lineHeightType()
	fontFamilies = compoundType("a list of names", parseFamilies, same[string])
	fontFeatures = compoundType(`a list such as "ss01", "liga" 0; normal`, parseFeatures, same[string])
)

// ofFontSize resolves ems and percentages against the font size of s.
func ofFontSize(l style.Length, s *style.Style) style.Length {
	scaled := float64(l.Value) * float64(s.Text.Font.Size)
	if l.Unit == style.UnitPercent {
		return style.Px(saturate(scaled / 100))
	}
	if l.Unit == style.UnitEm {
		return style.Px(saturate(scaled))
	}
	return l
}

// lineHeightType keeps a bare number apart from a length, as it inherits differently.
func lineHeightType() valueType[style.Length] {
	length := lengths{percent: true, names: map[string]style.Length{"normal": style.Auto}}.grammar()
	multiple := numberType("", one(plainNumbers.parse), 0, infinity)
	return valueType[style.Length]{
		grammar: grammar{
			syntax: "a multiple of the font size, " + length.syntax,
			parse: func(ts terms) (Value, error) {
				if ts[0].isNumber() {
					return multiple.parse(ts)
				}
				return length.parse(ts)
			},
			check: func(v Value) (Value, error) {
				if v.kind == kindLength {
					return length.check(v)
				}
				return multiple.check(v)
			},
		},
		compute: func(v Value, s *scope) style.Length {
			if v.kind == kindNumber {
				return style.Em(v.number())
			}
			return ofFontSize(v.length(0), s.style)
		},
		equal: same[style.Length],
	}
}

// joinList parses each item of a comma-separated list, and joins the results with commas.
func joinList(ts terms, most int, parse func(terms) (string, error)) (string, error) {
	items, err := parseList(ts, most, parse)
	return strings.Join(items, ","), err
}

func parseList[T any](ts terms, most int, parse func(terms) (T, error)) ([]T, error) {
	parts, err := ts.cut(",", most)
	if err != nil {
		return nil, err
	}
	items := make([]T, len(parts))
	for i, part := range parts {
		if items[i], err = parse(part); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func parseFamilies(ts terms, _ *scope) (string, error) {
	return joinList(ts, maxFamilies, func(words terms) (string, error) {
		name, quoted := words[0].unquote()
		if function, _ := words[0].function(); function != "" || quoted && len(words) > 1 {
			return "", unexpected(term(words.String()), "a family's name")
		}
		if !quoted {
			name = words.String()
		}
		if name = strings.TrimSpace(name); name == "" || strings.ContainsFunc(name, func(r rune) bool { return r == ',' || unicode.IsControl(r) }) {
			return "", fmt.Errorf("%s cannot be a family's name", suggest.Quote(name))
		}
		return name, nil
	})
}

func parseFeatures(ts terms, _ *scope) (string, error) {
	if ts.is("normal") {
		return "", nil
	}
	return joinList(ts, maxFeatures, func(feature terms) (string, error) {
		if err := feature.count(1, 2); err != nil {
			return "", err
		}
		tag, _ := feature[0].unquote()
		if len(tag) != 4 || strings.ContainsFunc(tag, func(r rune) bool { return r > unicode.MaxASCII || !isNameRune(r) }) {
			return "", unexpected(feature[0], `a four-letter OpenType tag such as "tnum"`)
		}
		switch setting := feature[1:]; {
		case len(setting) == 0 || setting.is("on"):
			return tag + "=1", nil
		case setting.is("off"):
			return tag + "=0", nil
		}
		n, err := parseInteger(feature[1])
		if err != nil || n < 0 {
			return "", unexpected(feature[1], "on, off or an integer ≥ 0")
		}
		return fmt.Sprintf("%s=%d", tag, n), nil
	})
}
