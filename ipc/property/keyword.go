package property

import (
	"fmt"
	"slices"
	"strings"

	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/layout/style"
)

// keyword is a name, which may be several words, and its code on the wire.
type keyword struct {
	name string
	code uint8
}

func named[K ~uint8](name string, code K) keyword { return keyword{name, uint8(code)} }

// counted gives space-separated names the codes 0, 1, 2 and so on.
func counted(names string, more ...keyword) []keyword {
	var keywords []keyword
	for code, name := range strings.Fields(names) {
		keywords = append(keywords, keyword{name, uint8(code)})
	}
	return append(keywords, more...)
}

func namesOf(keywords []keyword) []string {
	var names []string
	for _, k := range keywords {
		if !slices.Contains(names, k.name) {
			names = append(names, k.name)
		}
	}
	return names
}

// lookUp finds a keyword. lacking lists those that CSS has and we do not.
func lookUp(keywords []keyword, lacking, name string) (uint8, error) {
	for _, k := range keywords {
		if strings.EqualFold(k.name, name) {
			return k.code, nil
		}
	}
	if slices.Contains(strings.Fields(lacking), strings.ToLower(name)) {
		return 0, fmt.Errorf("%w; use one of %s", unsupported(suggest.Quote(name)), strings.Join(namesOf(keywords), ", "))
	}
	return 0, suggest.Unknown("keyword", name, namesOf(keywords))
}

func keywordGrammar(syntax string, keywords []keyword, valid func(code uint8) bool, parse func(terms) (uint8, error)) grammar {
	return grammar{
		syntax:   syntax,
		keywords: keywords,
		parse: func(ts terms) (Value, error) {
			code, err := parse(ts)
			return Keyword(code), err
		},
		check: func(v Value) (Value, error) {
			if v.kind != kindKeyword {
				return v, errWrongKind
			}
			if !valid(v.keyword()) {
				return v, fmt.Errorf("%d is not the code of one of its keywords: %s", v.keyword(), strings.Join(namesOf(keywords), ", "))
			}
			return v, nil
		},
	}
}

func keywordOf[K ~uint8](v Value, _ *scope) K { return K(v.keyword()) }

const oneKeyword = "a keyword"

// oneOf makes the type of a property that takes one keyword.
func oneOf[K ~uint8](keywords []keyword, lacking string) valueType[K] {
	valid := func(code uint8) bool {
		return slices.ContainsFunc(keywords, func(k keyword) bool { return k.code == code })
	}
	parse := func(ts terms) (uint8, error) { return lookUp(keywords, lacking, ts.String()) }
	return valueType[K]{keywordGrammar(oneKeyword, keywords, valid, parse), keywordOf[K], same[K]}
}

// anyOf makes the type of a property whose keywords are bits that combine,
// except for the pairs in conflicts.
func anyOf[K ~uint8](keywords []keyword, lacking string, conflicts ...K) valueType[K] {
	var all uint8
	for _, k := range keywords {
		all |= k.code
	}
	valid := func(code uint8) bool {
		return code&^all == 0 && !slices.ContainsFunc(conflicts, func(pair K) bool { return K(code)&pair == pair })
	}
	parse := func(ts terms) (set uint8, err error) {
		for _, t := range ts {
			code, err := lookUp(keywords, lacking, string(t))
			if err != nil {
				return 0, err
			}
			if set |= code; !valid(set) || code == 0 && len(ts) > 1 {
				return 0, fmt.Errorf("%s contradicts another keyword", t.quoted())
			}
		}
		return set, nil
	}
	return valueType[K]{keywordGrammar("a set of keywords", keywords, valid, parse), keywordOf[K], same[K]}
}

// alignment makes the type of an align-* or justify-* property. A position may
// also be written after safe or unsafe.
func alignment(plain []keyword, positions ...[]keyword) valueType[style.Align] {
	keywords := slices.Concat(plain, slices.Concat(positions...))
	for _, k := range keywords[len(plain):] {
		keywords = append(keywords, named("safe "+k.name, style.Align(k.code)|style.AlignSafe), keyword{"unsafe " + k.name, k.code})
	}
	return oneOf[style.Align](keywords, "legacy anchor-center")
}

var (
	selfDefaults      = []keyword{named("auto", style.AlignAuto), named("normal", style.AlignNormal), named("stretch", style.AlignStretch)}
	containerDefaults = []keyword{named("normal", style.AlignAuto), named("normal", style.AlignNormal), named("stretch", style.AlignStretch)}
	baselines         = []keyword{
		named("baseline", style.AlignBaseline), named("first baseline", style.AlignBaseline), named("last baseline", style.AlignLastBaseline),
	}
	distributions = []keyword{
		named("space-between", style.AlignSpaceBetween), named("space-around", style.AlignSpaceAround), named("space-evenly", style.AlignSpaceEvenly),
	}
	positions = []keyword{
		named("start", style.AlignStart), named("end", style.AlignEnd), named("center", style.AlignCenter),
		named("flex-start", style.AlignFlexStart), named("flex-end", style.AlignFlexEnd),
	}
	selfPositions   = []keyword{named("self-start", style.AlignSelfStart), named("self-end", style.AlignSelfEnd)}
	inlinePositions = []keyword{named("left", style.AlignLeft), named("right", style.AlignRight)}

	alignContent   = alignment(slices.Concat(containerDefaults, baselines, distributions), positions)
	alignItems     = alignment(slices.Concat(containerDefaults, baselines), positions, selfPositions)
	alignSelf      = alignment(slices.Concat(selfDefaults, baselines), positions, selfPositions)
	justifyContent = alignment(slices.Concat(containerDefaults, distributions), positions, inlinePositions)
	justifyItems   = alignment(slices.Concat(containerDefaults, baselines), positions, selfPositions, inlinePositions)
	justifySelf    = alignment(slices.Concat(selfDefaults, baselines), positions, selfPositions, inlinePositions)

	display       = oneOf[style.Display](counted("flex grid none"), "block inline inline-block inline-flex inline-grid flow-root contents table list-item")
	position      = oneOf[style.Position](counted("relative absolute sticky"), "static fixed")
	boxSizing     = oneOf[style.BoxSizing](counted("border-box content-box"), "")
	direction     = oneOf[style.Direction](counted("ltr rtl"), "")
	overflow      = oneOf[style.Overflow](counted("visible clip hidden scroll auto"), "")
	flexDirection = oneOf[style.FlexDirection](counted("row column row-reverse column-reverse"), "")
	flexWrap      = oneOf[style.FlexWrap](counted("nowrap wrap wrap-reverse"), "balance")
	gridFlow      = oneOf[style.GridFlow](counted("row column",
		named("row dense", style.FlowRowDense), named("dense row", style.FlowRowDense), named("dense", style.FlowRowDense),
		named("column dense", style.FlowColumnDense), named("dense column", style.FlowColumnDense)), "")

	whiteSpace   = oneOf[style.WhiteSpace](counted("pre-wrap pre", named("normal", style.PreWrap), named("nowrap", style.Pre)), "pre-line break-spaces")
	overflowWrap = oneOf[style.OverflowWrap](counted("normal break-word anywhere"), "")
	textAlign    = oneOf[style.TextAlign](counted("start end left right center"), "justify match-parent")
	textOverflow = oneOf[style.TextOverflow](counted("clip ellipsis"), "")
	decoration   = anyOf[style.Decoration](counted("none underline line-through"), "overline blink")
	numeric      = anyOf(counted("normal tabular-nums proportional-nums",
		named("lining-nums", style.LiningNums), named("oldstyle-nums", style.OldstyleNums), named("slashed-zero", style.SlashedZero)),
		"ordinal diagonal-fractions stacked-fractions small-caps",
		style.TabularNums|style.ProportionalNums, style.LiningNums|style.OldstyleNums)
	fontStyle = valueType[bool]{
		grammar: oneOf[uint8](counted("normal italic", named("oblique", Italic)), "").grammar,
		compute: func(v Value, _ *scope) bool { return v.keyword() == Italic },
		equal:   same[bool],
	}

	visibility = oneOf[style.Visibility](counted("visible hidden"), "collapse")
	objectFit  = oneOf[style.ObjectFit](counted("fill contain cover none scale-down"), "")
	fillRule   = oneOf[style.FillRule](counted("nonzero evenodd"), "")
	lineCap    = oneOf[style.LineCap](counted("butt round square"), "")
	lineJoin   = oneOf[style.LineJoin](counted("miter round bevel"), "arcs miter-clip")

	cursor = oneOf[style.Cursor](counted("auto default pointer text crosshair col-resize row-resize none",
		named("ew-resize", style.CursorColumnResize), named("ns-resize", style.CursorRowResize)),
		`context-menu help progress wait cell vertical-text alias copy move no-drop not-allowed grab grabbing all-scroll zoom-in zoom-out
		n-resize e-resize s-resize w-resize ne-resize nw-resize se-resize sw-resize nesw-resize nwse-resize`)
	pointerEvents  = oneOf[style.PointerEvents](counted("auto none", named("all", style.PointerAuto)), "visible painted fill stroke")
	userSelect     = oneOf[style.UserSelect](counted("none text"), "auto all contain")
	scrollbarWidth = oneOf[style.ScrollbarWidth](counted("auto none", named("thin", style.ScrollbarAuto)), "")
)
