package property

import "testing"

func TestTableDefaultsAreTheDefaultStyle(t *testing.T) {
	for i := range table {
		row := &table[i]
		d, err := Declared{}.With([]Declaration{{Property: row.id, Value: CSS(row.initial)}})
		if err != nil {
			t.Fatal(err)
		}
		if got := Compute(d, 0, nil); Compare(&got, &defaults) != 0 {
			t.Errorf("%s: %s is not the default", row.name, row.initial)
		}
	}
}
