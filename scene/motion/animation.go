package motion

import (
	"slices"
	"time"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/style"
)

// Keyframe is the values that a style declares, at an offset from 0 to 1.
type Keyframe struct {
	Offset   float32
	Declared property.Declared
}

func sameKeyframe(a, b Keyframe) bool {
	return a.Offset == b.Offset && a.Declared.ChangesFrom(b.Declared) == nil
}

// appendAnimations keeps those that have finished, so that they do not start again.
func (s *State) appendAnimations(runs []run, ctx *Context, to, parent *style.Style) []run {
	unmatched := slices.Clone(s.runs)
	for _, declared := range to.Motion.Animations {
		if declared.Name == "" || declared.Instant() {
			continue
		}
		r := run{Animation: declared, frames: slices.Clone(ctx.Keyframes(declared.Name))}
		r.Duration, r.tracks = duration(&declared.Timing), tracksOf(r.frames, to, parent)
		elapsed := -r.Delay
		if i := slices.IndexFunc(unmatched, func(old run) bool {
			return old.Name == r.Name && slices.EqualFunc(old.frames, r.frames, sameKeyframe)
		}); i >= 0 {
			elapsed, unmatched[i].Name = r.continuing(&unmatched[i], ctx.Now), ""
		}
		if ctx.Reduced && r.loops() {
			r.Paused = true
		} else if ctx.Reduced {
			elapsed = r.length()
		}
		r.seek(ctx.Now, elapsed)
		runs = append(runs, r)
	}
	return runs
}

// continuing returns the time at which r is in the phase that old has now.
func (r *run) continuing(old *run, now time.Time) time.Duration {
	switch elapsed := old.elapsed(now); {
	case old.finished(now) && r.loops():
		return -r.Delay
	case old.finished(now):
		return r.length()
	case elapsed < 0:
		return elapsed + old.Delay - r.Delay
	case r.Duration == old.Duration:
		return elapsed
	default:
		return time.Duration(min(float64(elapsed)/float64(old.Duration)*float64(r.Duration), float64(never/2)))
	}
}

// tracksOf sorts keyframes by property. Where none is at an end, the node's own value is.
func tracksOf(frames []Keyframe, own, parent *style.Style) (tracks []track) {
	if len(frames) == 0 {
		return nil
	}
	scratch := *own
	for _, frame := range frames {
		frame.Declared.Overlay(&scratch, parent)
		for id := range frame.Declared.Properties() {
			if !id.Animates() {
				continue
			}
			i := slices.IndexFunc(tracks, func(t track) bool { return t.id == id })
			if i < 0 {
				i, tracks = len(tracks), append(tracks, track{id, []stop{{0, read(id, own)}}})
			}
			tracks[i].add(stop{min(float64(frame.Offset), 1), read(id, &scratch)})
		}
	}
	for i := range tracks {
		if t := &tracks[i]; t.stops[len(t.stops)-1].offset < 1 {
			t.add(stop{1, read(t.id, own)})
		}
	}
	return tracks
}

// add puts a stop after the others. Of two at one offset, the later wins.
func (t *track) add(s stop) {
	if last := &t.stops[len(t.stops)-1]; s.offset > last.offset {
		t.stops = append(t.stops, s)
	} else {
		last.value = s.value
	}
}
