package widget

import (
	"math"
	"math/rand/v2"
	"testing"
)

func BenchmarkSortAHundredThousandRows(b *testing.B) {
	table := Table[int]{Rows: rand.New(rand.NewPCG(1, 2)).Perm(100_000), Columns: []Column[int]{{Title: "N", Compare: By(func(n int) int { return n })}}}
	for b.Loop() {
		table.order(new(tableState), Sort{Column: "N"})
	}
}

func BenchmarkASparklineOfAMillionValues(b *testing.B) {
	line := Sparkline{Values: make([]float64, 1_000_000)}
	for i := range line.Values {
		line.Values[i] = math.Sin(float64(i))
	}
	for b.Loop() {
		line.Render()
	}
}
