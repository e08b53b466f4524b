package scenefile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/ipc/property"
)

// keyframes are those that a file defines. They are immutable.
type keyframes struct {
	byName map[string]*ui.Keyframes
	weight int
}

var keyframesSchema = mapOf(mapOf(ref("properties")))

func (r *reader) keyframes() (*keyframes, error) {
	all, from := &keyframes{byName: map[string]*ui.Keyframes{}}, r.next()
	err := r.object("an object of named keyframes", func(key []byte) error {
		name := string(key)
		var frames []ui.Keyframe
		err := r.object(`an object such as {"from": {…}, "50%": {…}, "to": {…}}`, func(key []byte) error {
			stops, err := parseStops(string(key))
			if err != nil {
				return err
			}
			style, err := r.plainStyle()
			for _, at := range stops {
				frames = append(frames, ui.Keyframe{At: at, Style: style})
			}
			return err
		})
		slices.SortStableFunc(frames, func(a, b ui.Keyframe) int { return cmp.Compare(a.At, b.At) })
		all.byName[name] = ui.NewKeyframes(frames...)
		return err
	})
	if err == nil {
		all.weight = r.weighSince(from)
	}
	return all, err
}

// parseStops reads a list such as "from, 50%".
func parseStops(list string) (stops []float32, err error) {
	for stop := range strings.SplitSeq(strings.NewReplacer("from", "0%", "to", "100%").Replace(strings.ToLower(list)), ",") {
		number, isPercent := strings.CutSuffix(strings.TrimSpace(stop), "%")
		percent, err := parseNumber(number)
		if err != nil || !isPercent || percent < 0 || percent > 100 {
			return nil, fmt.Errorf("expected from, to or a percentage up to 100%%, found %s", suggest.Quote(list))
		}
		stops = append(stops, float32(percent/100))
	}
	return stops, nil
}

// check reports an animation in s whose keyframes are not defined.
func (k *keyframes) check(s *sheet) (err error) {
	if s == nil {
		return nil
	}
	for _, d := range s.changes {
		if d.Property != property.Animation {
			continue
		}
		d.Value.RenameKeyframes(func(name string) string {
			if k.byName[name] == nil {
				err = suggest.Unknown("keyframes", name, slices.Sorted(maps.Keys(k.byName)))
			}
			return name
		})
	}
	return err
}
