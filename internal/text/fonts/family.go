package fonts

import "github.com/go-text/typesetting/font"

// Style picks a member of a family.
type Style struct {
	Weight float32 // a whole number from 1 to 1000
	Italic bool
}

// boldWeight is the weight from which text must look bold.
const boldWeight = 600

type family struct {
	name  string
	files []*file
}

// face returns the family's face for want if it can draw cluster, and otherwise nil.
func (f *family) face(want Style, cluster []rune) *Face {
	for {
		best := f.match(want)
		if best == nil {
			return nil
		}
		if len(cluster) == 0 || best.covers(cluster) {
			if face := best.face(want); face != nil {
				return face
			}
		}
		if !best.damaged.Load() {
			return nil
		}
	}
}

// match follows the font matching algorithm of CSS Fonts 4, section 5.2.
func (f *family) match(want Style) (best *file) {
	var least float64
	for _, candidate := range f.files {
		if cost := candidate.distance(want); !candidate.damaged.Load() && (best == nil || cost < least) {
			best, least = candidate, cost
		}
	}
	return best
}

// distance orders files by width, then by slope, then by weight.
func (f *file) distance(want Style) float64 {
	const wrongSide, wrongSlope, perWidth = 1e3, 1e4, 1e6
	cost := perWidth * float64(font.StretchNormal-f.stretch)
	if cost < 0 {
		cost = perWidth - cost // narrower ones come first
	}
	if f.italic != want.Italic && (!want.Italic || f.italicAxis.Tag == 0) {
		cost += wrongSlope
	}
	weight := f.nearestWeight(want.Weight)
	heavier := float64(weight - want.Weight)
	switch regular := want.Weight >= 400 && want.Weight <= 500; {
	case regular && heavier >= 0 && weight <= 500:
		return cost + heavier
	case regular && heavier < 0, want.Weight > 500 && heavier < 0:
		return cost + wrongSide - heavier
	case want.Weight <= 500 && heavier > 0:
		return cost + 2*wrongSide + heavier
	default:
		return cost + max(heavier, -heavier)
	}
}
