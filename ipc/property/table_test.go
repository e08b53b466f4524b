package property

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/compositord/compositord/layout/style"
)

func TestRowsAreNumberedInOrder(t *testing.T) {
	for i, row := range table {
		if int(row.id) != i+1 || byName[row.name].id != row.id {
			t.Errorf("row %d is number %d, or repeats the name %s", i+1, row.id, row.name)
		}
	}
}

func TestTableDefaultsAreTheDefaultStyle(t *testing.T) {
	for _, row := range table {
		got := Compute(declare(t, row.name+":"+row.initial), 0, nil)
		if diff := cmp.Diff(style.Default(), got); diff != "" {
			t.Errorf("%s: %s is not the default:\n%s", row.name, row.initial, diff)
		}
	}
}

// alter changes each leaf of a value in turn, and calls visit while it is changed.
func alter(v reflect.Value, path string, visit func(path string)) {
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			alter(v.Field(i), path+"."+v.Type().Field(i).Name, visit)
		}
		return
	}
	old := reflect.ValueOf(v.Interface())
	switch {
	case v.CanInt():
		v.SetInt(v.Int() + 1)
	case v.CanUint():
		v.SetUint(v.Uint() ^ 1)
	case v.CanFloat():
		v.SetFloat(v.Float() + 1)
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.Kind() == reflect.String:
		v.SetString(v.String() + "x")
	default:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	}
	visit(path)
	v.Set(old)
}

func TestEveryFieldHasOneRowWithItsEffects(t *testing.T) {
	changed := style.Default()
	alter(reflect.ValueOf(&changed).Elem(), "Style", func(path string) {
		rows := 0
		for _, row := range table {
			if !row.equal(&changed, &defaults) {
				rows++
			}
		}
		if rows != 1 {
			t.Errorf("%s has %d rows", path, rows)
		}
		effect, child := Compare(&defaults, &changed), Compute(Declared{}, 0, &changed)
		if !Differ(&defaults, &changed, effect) || Differ(&defaults, &changed, ^effect) {
			t.Errorf("Differ disagrees with the effect %b", effect)
		}
		for flag, want := range map[Effect]bool{
			AffectsLayout:   !reflect.DeepEqual(changed.Layout, defaults.Layout),
			AffectsShaping:  changed.Text.Font != defaults.Text.Font || changed.Layout.Direction != defaults.Layout.Direction,
			AffectsFlow:     changed.Text.Flow != defaults.Text.Flow,
			AffectsChildren: !reflect.DeepEqual(child, defaults),
		} {
			if (effect&flag != 0) != want {
				t.Errorf("%s has effects %06b; %06b should be %v", path, effect, flag, want)
			}
		}
		if effect&^AffectsChildren == 0 || child.Text != changed.Text {
			t.Errorf("%s has no effect of its own, or is text that does not inherit", path)
		}
	})
}
