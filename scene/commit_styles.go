package scene

import (
	"cmp"
	"slices"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/draft"
	"github.com/compositord/compositord/scene/motion"
)

const maxTokens = 4096

// findStyle looks up a style on behalf of a node, which may be 0.
func (t *transaction) findStyle(user ipc.NodeID, id ipc.StyleID) (*declared, error) {
	if id == 0 {
		return t.styles.empty, nil
	}
	switch found := t.names.styles.get(id); {
	case found == nil:
		return nil, refusal(user, "no style has id %d", id)
	case found.fault != nil:
		return nil, blame(user, found.fault)
	default:
		return found, nil
	}
}

func (t *transaction) nameStyle(id ipc.StyleID, next *declared) {
	old := t.names.styles.get(id)
	t.names.styles.set(id, next)
	t.undo = append(t.undo, func() { t.names.styles.set(id, old) })
}

// DefineStyle implements [ipc.Operations].
func (t *transaction) DefineStyle(id, baseID ipc.StyleID, changes []property.Declaration) error {
	if err := t.checkID("style", uint32(id), t.names.styles.get(id) != nil); err != nil {
		return blame(0, err)
	}
	base, err := t.findStyle(0, baseID)
	if err != nil {
		return err
	}
	next := &declared{id: id}
	if next.Declared, next.fault = base.With(changes); next.fault == nil {
		next.states = next.States()
		next.fault = next.check()
	}
	if next.fault != nil && t.badStyle == nil {
		t.badStyle = refusal(0, "style %d: %v", id, next.fault)
	}
	t.undo = append(t.undo, t.account.addStyle(next))
	t.nameStyle(id, next)
	return nil
}

// DropStyle implements [ipc.Operations].
func (t *transaction) DropStyle(id ipc.StyleID) error {
	if t.names.styles.get(id) == nil {
		return refusal(0, "no style has id %d", id)
	}
	t.nameStyle(id, nil)
	return nil
}

// DefineToken implements [ipc.Operations].
func (t *transaction) DefineToken(name string, light, dark style.Color) error {
	for i, token := range [...]string{name, light.Token, dark.Token} {
		if i > 0 && (token == "" || token == style.CurrentColor.Token) {
			continue
		}
		if err := property.CheckToken(token); err != nil {
			return blame(0, err)
		}
	}
	old, defined := t.names.tokens[name]
	switch {
	case !defined && len(t.names.tokens) == maxTokens:
		return refusal(0, "theme colour %q is one too many; the limit is %d", name, maxTokens)
	case t.names.tokens == nil:
		t.names.tokens = map[string]draft.Token{}
	}
	t.names.tokens[name] = draft.Token{Light: light, Dark: dark}
	t.views.retheme = true
	t.undo = append(t.undo, func() {
		if t.names.tokens[name] = old; !defined {
			delete(t.names.tokens, name)
		}
	})
	return nil
}

// check refuses a style that layout would, in any state.
func (d *declared) check() error {
	for state := range d.states + 1 {
		if state&^d.states == 0 && state&(state-1) == 0 {
			if err := layout.CheckStyle(property.Compute(d.Declared, state, nil).Layout); err != nil {
				return err
			}
		}
	}
	return nil
}

const maxKeyframes = 256

// DefineKeyframes implements [ipc.Operations].
func (t *transaction) DefineKeyframes(name string, frames []ipc.Keyframe) error {
	old, defined := t.names.frames[name]
	switch {
	case name == "" || len(name) > maxNameBytes:
		return refusal(0, "the name of an animation has 1 to %d bytes", maxNameBytes)
	case len(frames) > maxKeyframes:
		return refusal(0, "animation %q has %d keyframes; the limit is %d", name, len(frames), maxKeyframes)
	case !defined && len(t.names.frames) == maxTokens:
		return refusal(0, "animation %q is one too many; the limit is %d", name, maxTokens)
	case t.names.frames == nil:
		t.names.frames = map[string][]motion.Keyframe{}
	}
	var next []motion.Keyframe
	for _, frame := range frames {
		declared, err := t.findStyle(0, frame.Style)
		if err != nil {
			return err
		}
		if !finite(frame.Offset) || frame.Offset < 0 || frame.Offset > 1 {
			return refusal(0, "animation %q has a keyframe at %g; offsets run from 0 to 1", name, frame.Offset)
		}
		next = append(next, motion.Keyframe{Offset: frame.Offset, Declared: declared.Declared})
	}
	slices.SortStableFunc(next, func(a, b motion.Keyframe) int { return cmp.Compare(a.Offset, b.Offset) })
	set := func(frames []motion.Keyframe) {
		if t.names.frames[name] = frames; frames == nil {
			delete(t.names.frames, name)
		}
		t.retargetAll()
	}
	set(next)
	t.undo = append(t.undo, func() { set(old) })
	return nil
}
