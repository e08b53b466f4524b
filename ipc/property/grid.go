package property

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/layout/style"
)

var (
	template   = compoundType("a track list with [names], minmax(), fit-content() and repeat(); none", parseTemplate, sameTemplate)
	autoTracks = compoundType("a list of track sizes", parseAutoTracks, sameItems[style.Track])
	areas      = compoundType(`rows of names such as "head head" "side main"; none`, parseAreas, func(a, b *style.Areas) bool {
		return a.Rows == b.Rows && a.Columns == b.Columns && slices.Equal(a.Named, b.Named)
	})
	gridLine = gridLineType()

	trackNames = map[string]style.Length{"auto": style.Auto, "min-content": style.MinContent, "max-content": style.MaxContent}
	trackMins  = lengths{percent: true, names: trackNames}
	trackMaxes = lengths{percent: true, fr: true, names: trackNames}
)

func sameTemplate(a, b *style.Template) bool {
	return slices.EqualFunc(*a, *b, func(a, b style.TrackGroup) bool {
		return a.Repeat == b.Repeat && slices.Equal(a.Tracks, b.Tracks) && slices.EqualFunc(a.Names, b.Names, slices.Equal)
	})
}

func parseTrack(t term, s *scope) (track style.Track, err error) {
	switch name, args := t.function(); name {
	case "minmax":
		if args, err = args.arguments(2, 2); err != nil {
			return track, fmt.Errorf("minmax(): %w", err)
		}
		if track.Min, err = trackMins.resolve(args[0], s); err == nil {
			track.Max, err = trackMaxes.resolve(args[1], s)
		}
	case "fit-content":
		if err = args.count(1, 1); err != nil {
			return track, fmt.Errorf("fit-content(): %w", err)
		}
		track.FitContent = true
		track.Max, err = extents.resolve(args[0], s)
	default:
		if track.Max, err = trackMaxes.resolve(t, s); track.Max.Unit != style.UnitFr {
			track.Min = track.Max
		}
	}
	return track, err
}

func parseAutoTracks(ts terms, s *scope) ([]style.Track, error) {
	if ts.is("auto") {
		return nil, nil
	}
	group, err := parseGroup(1, ts, s)
	if group.Names != nil {
		return nil, errors.New("implicit tracks cannot have line names")
	}
	return group.Tracks, err
}

// parseGroup reads tracks and line names.
func parseGroup(repeat style.Repeat, ts terms, s *scope) (style.TrackGroup, error) {
	group, names := style.TrackGroup{Repeat: repeat}, [][]string{nil}
	anyNamed := false
	for _, t := range ts {
		if t[0] != '[' {
			track, err := parseTrack(t, s)
			if err != nil {
				return style.TrackGroup{}, err
			}
			group.Tracks, names = append(group.Tracks, track), append(names, nil)
			continue
		}
		for name := range strings.FieldsSeq(string(t[1 : len(t)-1])) {
			if !term(name).isLineName() {
				return style.TrackGroup{}, unexpected(term(name), "a line's name")
			}
			names[len(names)-1], anyNamed = append(names[len(names)-1], name), true
		}
	}
	if anyNamed {
		group.Names = names
	}
	return group, nil
}

func (t term) isLineName() bool { return t.isName() && !t.is("auto") && !t.is("span") }

func (t term) isRepeat() bool {
	name, _, _ := strings.Cut(string(t), "(")
	return term(name).is("repeat") && len(name) < len(t)
}

func parseTemplate(ts terms, s *scope) (template style.Template, err error) {
	switch {
	case ts.is("none"):
		return nil, nil
	case ts[0].is("subgrid") || ts[0].is("masonry"):
		return nil, unsupported(ts[0].quoted())
	}
	for len(ts) > 0 {
		var group style.TrackGroup
		n := slices.IndexFunc(ts, term.isRepeat)
		if n < 0 {
			n = len(ts)
		}
		if n == 0 {
			group, err = parseRepeat(ts[0], s)
		} else {
			group, err = parseGroup(1, ts[:n], s)
		}
		if err != nil {
			return nil, err
		}
		template, ts = append(template, group), ts[max(n, 1):]
	}
	return template, checkTemplate(template)
}

func parseRepeat(t term, s *scope) (group style.TrackGroup, err error) {
	_, args := t.function()
	if len(args) < 3 || args[1] != "," {
		return group, unexpected(t, "repeat(count, tracks)")
	}
	var repeat style.Repeat
	switch count, err := parseInteger(args[0]); {
	case args[0].is("auto-fill"):
		repeat = style.AutoFill
	case args[0].is("auto-fit"):
		repeat = style.AutoFit
	case err != nil || count < 1:
		return group, unexpected(args[0], "a positive count in repeat()", "auto-fill", "auto-fit")
	default:
		repeat = style.Repeat(count)
	}
	if group, err = parseGroup(repeat, args[2:], s); err == nil && len(group.Tracks) == 0 {
		err = errors.New("repeat() holds no track")
	}
	return group, err
}

// checkTemplate applies CSS's rules for an automatic repetition, whose count
// must be computable.
func checkTemplate(template style.Template) error {
	fixed := func(l style.Length) bool { return l.Unit == style.UnitPx || l.Unit == style.UnitPercent }
	tracks, automatic, allFixed := 0, 0, true
	for _, group := range template {
		if tracks += len(group.Tracks); group.Repeat < 0 {
			automatic++
		}
		for _, track := range group.Tracks {
			allFixed = allFixed && !track.FitContent && (fixed(track.Min) || fixed(track.Max))
		}
	}
	switch {
	case tracks == 0:
		return errors.New("the list holds no track")
	case automatic > 1:
		return errors.New("only one repeat() may be auto-fill or auto-fit")
	case automatic == 1 && !allFixed:
		return errors.New("with auto-fill or auto-fit, every track needs a fixed minimum or maximum, as in minmax(100px, 1fr)")
	}
	return nil
}

func parseAreas(ts terms, _ *scope) (style.Areas, error) {
	if ts.is("none") {
		return style.Areas{}, nil
	}
	var (
		areas = style.Areas{Rows: int32(len(ts))}
		index = map[string]int{}
		cells []int32 // of each area
	)
	for r, t := range ts {
		names, err := parseAreaRow(t)
		if err != nil {
			return areas, err
		}
		if r > 0 && len(names) != int(areas.Columns) {
			return areas, fmt.Errorf("row %d has %d cells, but the first has %d", r+1, len(names), areas.Columns)
		}
		areas.Columns = int32(len(names))
		for c, name := range names {
			if name == "" {
				continue
			}
			row, column := int32(r+1), int32(c+1)
			i, seen := index[name]
			if !seen {
				i, cells = len(cells), append(cells, 0)
				index[name], areas.Named = i, append(areas.Named, style.Area{Name: name, RowStart: row, ColumnStart: column})
			}
			area := &areas.Named[i]
			area.ColumnStart, area.ColumnEnd, area.RowEnd = min(area.ColumnStart, column), max(area.ColumnEnd, column+1), row+1
			cells[i]++
		}
	}
	for i, area := range areas.Named {
		if (area.RowEnd-area.RowStart)*(area.ColumnEnd-area.ColumnStart) != cells[i] {
			return areas, fmt.Errorf("area %s is not a rectangle", suggest.Quote(area.Name))
		}
	}
	return areas, nil
}

// parseAreaRow returns the name in each cell. Dots are a cell without one.
func parseAreaRow(t term) ([]string, error) {
	row, quoted := t.unquote()
	names := strings.Fields(row)
	if !quoted || len(names) == 0 {
		return nil, unexpected(t, "a row of names in quotes")
	}
	for i, name := range names {
		if strings.Trim(name, ".") == "" {
			names[i] = ""
		} else if !isWord(name) {
			return nil, unexpected(term(name), "an area's name or a dot")
		}
	}
	return names, nil
}

var errLineZero = errors.New("there is no line 0; lines count from 1, or from -1 at the end")

// gridLineType takes a plain line number as a binary integer too.
func gridLineType() valueType[style.GridLine] {
	t := compoundType("a line's number or name or both, which may follow span; auto", parseGridLine, same[style.GridLine])
	t.check = func(v Value) (Value, error) {
		v, err := checkInteger(v)
		if err == nil && v.integer() == 0 {
			err = errLineZero
		}
		return v, err
	}
	return t.then(func(v Value, _ *scope) style.GridLine { return style.GridLine{Index: v.integer()} })
}

func parseGridLine(ts terms, _ *scope) (line style.GridLine, err error) {
	if ts.is("auto") {
		return line, nil
	}
	for _, t := range ts {
		switch {
		case t.is("span") && !line.Span:
			line.Span = true
		case t.isLineName() && line.Name == "":
			line.Name = string(t)
		case t.isNumber() && line.Index == 0:
			if line.Index, err = parseInteger(t); err != nil {
				return line, err
			}
			if line.Index == 0 {
				return line, errLineZero
			}
		default:
			return line, unexpected(term(ts.String()), "a grid line such as 2, span 3 or a name")
		}
	}
	if line.Span && (line.Index < 0 || len(ts) == 1) {
		return line, errors.New("span needs a positive count or a name")
	}
	return line, nil
}
