package text

import (
	"math"
	"unique"

	"github.com/compositord/compositord/internal/text/fonts"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// Face is one font at one point of its variation space. Its address is its
// identity, and it is safe for concurrent use.
type Face = fonts.Face

// maxSize is the largest font size and letter spacing in pixels, as in browsers.
const maxSize = 10000

// Font is a font style resolved to faces. It is immutable.
type Font struct {
	style      unique.Handle[style.Font]
	stack      *fonts.Stack
	features   unique.Handle[string]
	size       float32
	spacing    fixed
	lineHeight geom.Unit // or negative for the face's own
	space      fixed     // the advance that tab stops count in

	plain    [1]run // the runs of a paragraph that needs only the primary face
	ellipsis run
	overhang geom.Unit // of plain text
}

// Font resolves a style. Lengths are clamped to what can be drawn, NaN counts as
// zero, and malformed feature settings are ignored.
func (l *Library) Font(s style.Font) *Font {
	s.Size = clamp(s.Size, 0, maxSize)
	s.LetterSpacing = clamp(s.LetterSpacing, -maxSize, maxSize)
	s.LineHeight.Value = clamp(s.LineHeight.Value, 0, math.MaxFloat32)
	if s.Weight = float32(math.Round(float64(clamp(s.Weight, 0, 1000)))); s.Weight == 0 {
		s.Weight = 400
	}
	f := &Font{
		style:      unique.Make(s),
		stack:      l.catalog.Stack(s.Family, fonts.Style{Weight: s.Weight, Italic: s.Italic}),
		features:   unique.Make(features(s)),
		size:       s.Size,
		spacing:    fixedFromPx(float64(s.LetterSpacing)),
		lineHeight: lineHeight(s),
	}
	primary := f.stack.Primary
	f.space = f.scale(primary.Metrics().Space.Advance) + f.spacing
	f.plain[0] = run{font: f, face: primary, span: -1, extent: f.extent(primary)}
	f.ellipsis = f.plain[0]
	if primary.Metrics().Ellipsis.ID == 0 {
		f.ellipsis.face = f.stack.LastResort()
	}
	f.overhang = max(f.plain[0].overhang(), f.ellipsis.overhang())
	return f
}

func clamp(v, least, most float32) float32 {
	if math.IsNaN(float64(v)) {
		return 0
	}
	return max(least, min(v, most))
}

// numericFeatures has a setting for each bit of [style.Numeric].
var numericFeatures = [...]string{"tnum,", "pnum,", "lnum,", "onum,", "zero,"}

// features returns the OpenType settings of s. Later ones win.
func features(s style.Font) (settings string) {
	if s.LetterSpacing != 0 {
		settings = "liga=0,clig=0,calt=0," // letters that are set apart must not join
	}
	for bit, setting := range numericFeatures {
		if s.Numeric>>bit&1 != 0 {
			settings += setting
		}
	}
	return settings + s.Features
}

func lineHeight(s style.Font) geom.Unit {
	switch value := s.LineHeight.Value; s.LineHeight.Unit {
	case style.UnitPx:
		return geom.FromPx(float64(value))
	case style.UnitEm:
		return geom.FromPx(float64(value * s.Size))
	case style.UnitPercent:
		return geom.FromPx(float64(value * s.Size / 100))
	default:
		return -1
	}
}

func (f *Font) scale(ems float64) fixed { return fixedFromPx(ems * float64(f.size)) }

// wholePixels rounds a vertical metric, as browsers do before they stack lines.
func (f *Font) wholePixels(ems float64) geom.Unit {
	return geom.FromPx(math.Round(ems * float64(f.size)))
}

// extent is how far a line box reaches from its baseline.
type extent struct{ above, below geom.Unit }

func (e extent) union(other extent) extent {
	return extent{max(e.above, other.above), max(e.below, other.below)}
}

func (e extent) height() geom.Unit { return e.above.Add(e.below) }

// extent returns the room that text in face asks for (CSS Inline 3, section 5.3).
// A fallback face has a say only while the line height is the font's own.
func (f *Font) extent(face *Face) extent {
	e := f.faceExtent(f.stack.Primary)
	if f.lineHeight < 0 {
		e = e.union(f.faceExtent(face))
	}
	return e
}

func (f *Font) faceExtent(face *Face) extent {
	m := face.Metrics()
	ascent, descent := f.wholePixels(m.Ascent), f.wholePixels(m.Descent)
	height := f.lineHeight
	if height < 0 {
		height = ascent + descent + f.wholePixels(m.LineGap)
	}
	above := ascent + (height-ascent-descent)/2&^(geom.Px-1) // the half-leading is floored
	return extent{above, height - above}
}

func (f *Font) ellipsisWidth() fixed { return f.scale(f.ellipsis.face.Metrics().Ellipsis.Advance) }
