package bulk_test

import (
	"slices"
	"testing"

	"github.com/compositord/compositord/internal/bulk"
)

func TestCloneCopiesEveryStep(t *testing.T) {
	for _, n := range []int{0, 1, 32769, 100_000} {
		values := make([]int64, n)
		for i := range values {
			values[i] = int64(i)
		}
		if clone := bulk.Clone(values, n+5); !slices.Equal(clone, values) || cap(clone) != n+5 {
			t.Errorf("the clone of %d values has %d of %d, or other ones", n, len(clone), cap(clone))
		}
	}
}
