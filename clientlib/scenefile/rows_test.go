package scenefile

import (
	"math"
	"testing"
)

func TestACellSortsByTheNumberThatStartsIt(t *testing.T) {
	for cell, want := range map[string]float64{
		" 12.5% ": 12.5, "-3": -3, ".5": 0.5, "1e3": 1000, "3 d 4 h": 3, "40 m2": 40, "7eV": 7, "2-3": 2, "1.2.3": 1.2,
		"1,200.5 kB": 1200.5, "1,234,567": 1234567, "1,2": 1, "1,200kB": 1200, "": math.Inf(-1), "n/a 1": math.Inf(-1),
	} {
		if got := leadingNumber(cell); got != want {
			t.Errorf("%q gives %v, want %v", cell, got, want)
		}
	}
}
