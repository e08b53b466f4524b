package text

import (
	"math"

	"github.com/compositord/compositord/layout/geom"
)

// fixed is a length in 1/65536 of a logical pixel. Sums of advances are exact, so
// a line has one width however it is added up.
type fixed int64

const (
	fixedPx   fixed = 1 << 16
	unitShift       = 10 // from geom.Unit
	unbounded fixed = math.MaxInt64
)

func fixedFromUnit(u geom.Unit) fixed { return fixed(u) << unitShift }
func fixedFromPx(px float64) fixed    { return fixed(math.Round(px * float64(fixedPx))) }

func (f fixed) ceil() geom.Unit  { return geom.Saturate(int64(f+1<<unitShift-1) >> unitShift) }
func (f fixed) floor() geom.Unit { return geom.Saturate(int64(f) >> unitShift) }
func (f fixed) pixels() float32  { return float32(f) / float32(fixedPx) }

func (f fixed) narrow() int32 { return int32(max(math.MinInt32, min(f, math.MaxInt32))) }
