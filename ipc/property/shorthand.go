package property

import (
	"errors"
	"fmt"
	"slices"
)

// shorthand is a name that stands for several longhands.
type shorthand struct {
	longhands []ID
	// expand shares out a value among the longhands. An empty part is the
	// longhand's default, and too few parts repeat.
	expand func(terms) ([]terms, error)
}

var shorthands = map[string]shorthand{
	"margin":         {[]ID{MarginTop, MarginRight, MarginBottom, MarginLeft}, expandSides},
	"margin-block":   {[]ID{MarginTop, MarginBottom}, expandAxes},
	"margin-inline":  {[]ID{MarginLeft, MarginRight}, expandInline},
	"padding":        {[]ID{PaddingTop, PaddingRight, PaddingBottom, PaddingLeft}, expandSides},
	"padding-block":  {[]ID{PaddingTop, PaddingBottom}, expandAxes},
	"padding-inline": {[]ID{PaddingLeft, PaddingRight}, expandInline},
	"inset":          {[]ID{Top, Right, Bottom, Left}, expandSides},
	"gap":            {[]ID{RowGap, ColumnGap}, expandAxes},
	"overflow":       {[]ID{OverflowX, OverflowY}, expandAxes},

	"flex":          {[]ID{FlexGrow, FlexShrink, FlexBasis}, expandFlex},
	"flex-flow":     {[]ID{FlexWrap, FlexDirection}, expandFlexFlow},
	"place-content": {[]ID{AlignContent, JustifyContent}, expandPlace},
	"place-items":   {[]ID{AlignItems, JustifyItems}, expandPlace},
	"place-self":    {[]ID{AlignSelf, JustifySelf}, expandPlace},

	"grid-row":      {[]ID{GridRowStart, GridRowEnd}, expandLines(2)},
	"grid-column":   {[]ID{GridColumnStart, GridColumnEnd}, expandLines(2)},
	"grid-area":     {[]ID{GridRowStart, GridColumnStart, GridRowEnd, GridColumnEnd}, expandLines(4)},
	"grid-template": {[]ID{GridTemplateRows, GridTemplateColumns, GridTemplateAreas}, expandTemplate},

	"border": {[]ID{
		BorderTopWidth, BorderTopColor, BorderRightWidth, BorderRightColor,
		BorderBottomWidth, BorderBottomColor, BorderLeftWidth, BorderLeftColor,
	}, expandLine},
	"border-top":    {[]ID{BorderTopWidth, BorderTopColor}, expandLine},
	"border-right":  {[]ID{BorderRightWidth, BorderRightColor}, expandLine},
	"border-bottom": {[]ID{BorderBottomWidth, BorderBottomColor}, expandLine},
	"border-left":   {[]ID{BorderLeftWidth, BorderLeftColor}, expandLine},
	"border-width":  {[]ID{BorderTopWidth, BorderRightWidth, BorderBottomWidth, BorderLeftWidth}, expandSides},
	"border-color":  {[]ID{BorderTopColor, BorderRightColor, BorderBottomColor, BorderLeftColor}, expandSides},
	"border-radius": {[]ID{BorderTopLeftRadius, BorderTopRightRadius, BorderBottomRightRadius, BorderBottomLeftRadius}, expandCorners},
	"border-style":  {nil, expandLineStyle},
	"outline":       {[]ID{OutlineWidth, OutlineColor}, expandLine},
	"outline-style": {nil, expandLineStyle},

	"background":      {[]ID{BackgroundImage, BackgroundColor}, expandBackground},
	"text-decoration": {[]ID{TextDecorationLine, TextDecorationColor}, expandDecoration},
	"font":            {[]ID{FontStyle, FontWeight, FontSize, LineHeight, FontFamily, FontFeatureSettings, FontVariantNumeric}, expandFont},

	"font-variant":       alias(FontVariantNumeric),
	"grid-gap":           {[]ID{RowGap, ColumnGap}, expandAxes},
	"word-wrap":          alias(OverflowWrap),
	"-webkit-line-clamp": alias(LineClamp),
}

func alias(id ID) shorthand {
	return shorthand{[]ID{id}, func(ts terms) ([]terms, error) { return []terms{ts}, nil }}
}

func (ts terms) each() []terms { return slices.Collect(slices.Chunk(ts, 1)) }

// partition separates the terms that match from the rest.
func (ts terms) partition(match func(term) bool) (matching, rest terms) {
	for _, t := range ts {
		if match(t) {
			matching = append(matching, t)
		} else {
			rest = append(rest, t)
		}
	}
	return matching, rest
}

func isOneOf(names ...string) func(term) bool {
	return func(t term) bool { return slices.ContainsFunc(names, t.is) }
}

func expandAxes(ts terms) ([]terms, error) { return ts.each(), ts.count(1, 2) }

func expandSides(ts terms) ([]terms, error) {
	if len(ts) == 3 {
		ts = terms{ts[0], ts[1], ts[2], ts[1]}
	}
	return ts.each(), ts.count(1, 4)
}

func expandInline(ts terms) ([]terms, error) {
	if len(ts) == 2 && ts[0] != ts[1] {
		return nil, unsupported("a different start and end")
	}
	return expandAxes(ts)
}

func expandCorners(ts terms) ([]terms, error) {
	if slices.Contains(ts, "/") {
		return nil, unsupported("a second radius after /")
	}
	return expandSides(ts)
}

func expandFlex(ts terms) ([]terms, error) {
	if ts.is("none") {
		return terms{"0", "0", "auto"}.each(), nil
	}
	factors, basis := ts.partition(term.isNumber)
	if len(factors) > 2 {
		factors, basis = factors[:2], append(basis, factors[2:]...)
	}
	if basis == nil {
		basis = terms{"0%"}
	}
	return append(append(factors, "1", "1")[:2].each(), basis), nil
}

func expandFlexFlow(ts terms) ([]terms, error) {
	wrap, direction := ts.partition(isOneOf(namesOf(flexWrap.keywords)...))
	return []terms{wrap, direction}, nil
}

func expandPlace(ts terms) ([]terms, error) {
	n := 1
	if isOneOf("safe", "unsafe", "first", "last")(ts[0]) {
		n = 2
	}
	if n >= len(ts) {
		return []terms{ts}, nil
	}
	return []terms{ts[:n], ts[n:]}, nil
}

// expandLines expands n grid lines. An omitted line repeats its counterpart if
// that is a name, and is otherwise auto.
func expandLines(n int) func(terms) ([]terms, error) {
	return func(ts terms) ([]terms, error) {
		lines, err := ts.cut("/", n)
		for err == nil && len(lines) < n {
			counterpart := lines[max(len(lines)-2, 0)]
			if len(counterpart) != 1 || !counterpart[0].isLineName() {
				counterpart = nil
			}
			lines = append(lines, counterpart)
		}
		return lines, err
	}
}

// expandTemplate reads "rows / columns", where each row may start with its areas.
func expandTemplate(ts terms) ([]terms, error) {
	if ts.is("none") {
		return []terms{ts}, nil
	}
	halves, err := ts.cut("/", 2)
	if err != nil {
		return nil, err
	}
	var rows, columns, areas terms
	for i, t := range halves[0] {
		if _, quoted := t.unquote(); !quoted {
			rows = append(rows, t)
			continue
		}
		areas = append(areas, t)
		if next := halves[0][i+1:]; len(next) == 0 || next[0][0] == '[' || isQuote(rune(next[0][0])) {
			rows = append(rows, "auto")
		}
	}
	if len(halves) == 2 {
		columns = halves[1]
	} else if areas == nil {
		return nil, errors.New(`expected rows and columns with "/" between them`)
	}
	return []terms{rows, columns, areas}, nil
}

// withoutLineStyle removes "solid", the only style of line that there is.
func withoutLineStyle(ts terms) (terms, error) {
	if i := slices.IndexFunc(ts, isOneOf(unsupportedLineStyles...)); i >= 0 {
		return nil, fmt.Errorf("%w; lines are solid", unsupported(ts[i].quoted()))
	}
	_, rest := ts.partition(isOneOf("solid"))
	return rest, nil
}

func expandLineStyle(ts terms) ([]terms, error) {
	rest, err := withoutLineStyle(ts)
	if len(rest) > 0 {
		err = fmt.Errorf("expected solid, found %s; to hide a line, set its width to 0", rest[0].quoted())
	}
	return nil, err
}

// expandLine reads the width and colour of a border or an outline.
func expandLine(ts terms) ([]terms, error) {
	ts, err := withoutLineStyle(ts)
	hidden, ts := ts.partition(isOneOf("none", "hidden"))
	width, color := ts.partition(func(t term) bool { return t.isDimension() || isOneOf("thin", "medium", "thick")(t) })
	switch {
	case hidden != nil:
		width = terms{"0"}
	case width == nil:
		width = terms{"medium"}
	}
	return []terms{width, oneColor(color)}, err
}

// oneColor narrows what a shorthand has left over to the term that is no
// colour, if there is one, so that the error names it.
func oneColor(ts terms) terms {
	for i, t := range ts {
		if _, err := parseColor(t); err != nil {
			return ts[i : i+1]
		}
	}
	return ts
}

func expandBackground(ts terms) ([]terms, error) {
	_, ts = ts.partition(isOneOf(","))
	image, color := ts.partition(func(t term) bool {
		name, _ := t.function()
		return t.is("none") || name == "linear-gradient"
	})
	return []terms{image, oneColor(color)}, nil
}

func expandDecoration(ts terms) ([]terms, error) {
	ts, err := withoutLineStyle(ts)
	color, lines := ts.partition(func(t term) bool {
		_, err := parseColor(t)
		return err == nil || !t.isName()
	})
	return []terms{lines, color}, err
}

// expandFont reads "[style] [weight] size [/ line-height] family".
func expandFont(ts terms) ([]terms, error) {
	isSlant, isWeight := isOneOf("italic", "oblique"), isOneOf("bold", "bolder", "lighter")
	isSize := func(t term) bool { _, named := fontSizes.names[t.lower()]; return named || t.isDimension() }
	var slant, weight, height terms
	for ; len(ts) > 2; ts = ts[1:] {
		if isSlant(ts[0]) {
			slant = append(slant, ts[0])
		} else if isWeight(ts[0]) || ts[0].isNumber() && (isSize(ts[1]) || isSlant(ts[1]) || ts[1].is("normal")) {
			weight = append(weight, ts[0])
		} else if !ts[0].is("normal") {
			break
		}
	}
	size, family := ts[:1], ts[1:]
	if len(family) > 1 && family[0] == "/" {
		height, family = family[1:2], family[2:]
	}
	if len(family) == 0 || !isSize(size[0]) {
		return nil, errors.New("expected [italic] [weight] size [/ line-height] family, as in bold 13px/1.4 Inter")
	}
	return []terms{slant, weight, size, height, family, nil, nil}, nil
}
