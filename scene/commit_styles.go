package scene

import (
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/draft"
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
	next := new(declared)
	if next.Declared, next.fault = base.With(changes); next.fault == nil {
		next.fault = layout.NewStyle(property.Compute(next.Declared, 0, nil).Layout).Check()
	}
	if next.fault != nil && t.badStyle == nil {
		t.badStyle = refusal(0, "style %d: %v", id, next.fault)
	}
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
