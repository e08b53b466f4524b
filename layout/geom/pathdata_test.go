package geom_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout/geom"
)

func ExampleParsePath() {
	path, _ := geom.ParsePath("m2 12 6 6L22 4")
	fmt.Println(path.Points)
	_, err := geom.ParsePath("M2 12 L6")
	fmt.Println(err)
	// Output:
	// [{2 12} {8 18} {22 4}]
	// path data at offset 8: expected a number for L, found the end
}

func parse(t *testing.T, data string) geom.Path {
	t.Helper()
	path, err := geom.ParsePath(data)
	if err != nil {
		t.Fatalf("%q: %v", data, err)
	}
	return path
}

func TestShortFormsEqualTheirLongForms(t *testing.T) {
	for short, long := range map[string]string{
		" \r\n\t":                     "",
		"m1 2 3 4 5 6":                "M1 2 L4 6 L9 12",
		"M1.5.5-2+3e1,1.E-1 , 4":      "M1.5 0.5 L-2 30 L0.1 4",
		"M1 1h2 3v4H0V0":              "M1 1 L3 1 L6 1 L6 5 L0 5 L0 0",
		"M1 1l2 0 0 2zl1 1":           "M1 1 L3 1 L3 3 Z M1 1 L2 2",
		"M1 1l2 0zm1 1":               "M1 1 L3 1 Z M2 2",
		"M0 0c1 1 2 1 3 0s2 1 3 0":    "M0 0 C1 1 2 1 3 0 C4 -1 5 1 6 0",
		"M0 0q1 1 2 0t2 0 2 0":        "M0 0 Q1 1 2 0 Q3 -1 4 0 Q5 1 6 0",
		"M0 0Q1 1 2 0S3 1 4 0T5 5":    "M0 0 Q1 1 2 0 C2 0 3 1 4 0 Q4 0 5 5",
		"M1 1a2 2 0 104 0":            "M1 1 A2,2,0,1,0,5,1",
		"M1 1A0 2 0 0 0 5 1":          "M1 1 L5 1",
		"M1 1A2 2 0 0 0 1 1":          "M1 1",
		"M0 0A1 1 0 0 1 8 0S9 1 9 2":  "M0 0 A-4 4 0 0 1 8 0 C8 0 9 1 9 2",
		"M0 0A1e-320 1 0 0 0 1e30 10": "M0 0 L1e30 10",
	} {
		if got, want := parse(t, short), parse(t, long); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %v, want %v", short, got, want)
		}
	}
}

func TestArcsFollowTheEllipseThatTheirFlagsChoose(t *testing.T) {
	// The radii are 200 along y and 100 along x, since the ellipse is turned.
	for flags, want := range map[string]struct{ x, y, pieces float64 }{
		"0 1": {0, 200, 2}, "1 0": {0, 200, 6}, "0 0": {100, 0, 2}, "1 1": {100, 0, 6},
	} {
		path := parse(t, "M0 0 A200 100 90 "+flags+" 100 200")
		if got := len(path.Verbs) - 1; got != int(want.pieces) {
			t.Errorf("flags %s give %d eighths, want %v", flags, got, want.pieces)
		}
		for p := path.Points; len(p) > 3; p = p[3:] {
			x, y := (p[0].X+3*p[1].X+3*p[2].X+p[3].X)/8, (p[0].Y+3*p[1].Y+3*p[2].Y+p[3].Y)/8
			if r := math.Hypot((float64(x)-want.x)/100, (float64(y)-want.y)/200); math.Abs(r-1) > 1e-5 {
				t.Errorf("flags %s pass through (%v, %v), at %v radii", flags, x, y, r)
			}
		}
	}
}

func TestBadPathDataNamesOffsetAndCause(t *testing.T) {
	for data, want := range map[string]string{
		" L1 1":              "offset 1: expected M or m",
		"M1 1 X":             "offset 5: expected a command, one of MLHVCSQTAZ, found 'X'",
		"M1 1 L−2 3":         "offset 6: expected a number for L, found '−'",
		"M1,,1":              "offset 3: expected a number for M",
		"M1 1,":              "offset 5: expected a number for M, found the end",
		"M1 1z 3":            "offset 6: expected a command",
		"M1 1e":              "offset 5: expected the digits of an exponent",
		"M0 0a1 1 0 2 0 1 1": "offset 11: expected a flag",
		"M1 1e999":           "offset 3: a number for M is too large",
		"M3e38 0l3e38 0":     "offset 8: a coordinate of l is too large",
		"M NaN 0":            "offset 2: expected a number",
	} {
		if _, err := geom.ParsePath(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", data, err, want)
		}
	}
}

func TestCheckNamesWhatIsWrong(t *testing.T) {
	for want, path := range map[string]geom.Path{
		"must start with a move":         {Verbs: []geom.Verb{geom.ClosePath}},
		"verb 1 has the unknown value 9": {Verbs: []geom.Verb{geom.MoveTo, 9}},
		"0 points, but its verbs take 3": {Verbs: []geom.Verb{geom.MoveTo, geom.QuadTo}},
		"point 1 is (NaN, 0)":            geom.Polyline([]geom.Vec{{}, {X: float32(math.NaN())}}),
	} {
		if err := path.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v, want %q", path, err, want)
		}
	}
}

func TestBoundsHoldControlPoints(t *testing.T) {
	low, high := parse(t, "M1 2Q-3 9 4 0").Bounds()
	if low != (geom.Vec{X: -3}) || high != (geom.Vec{X: 4, Y: 9}) {
		t.Errorf("bounds are %v to %v", low, high)
	}
}

func FuzzParsedPathsPassCheck(f *testing.F) {
	f.Add("M1 1a2 2 0 104 0zc1 1 2 1 3 0s2 1 3 0t1e3.5")
	f.Fuzz(func(t *testing.T, data string) {
		if path, err := geom.ParsePath(data); err == nil && path.Check() != nil {
			t.Errorf("%q: %v", data, path.Check())
		}
	})
}
