package scene

import (
	"cmp"
	"math"
	"strings"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/style"
)

// SetSemantics implements [ipc.Operations].
func (t *transaction) SetSemantics(id ipc.NodeID, semantics ipc.Semantics) error {
	n, err := t.find(id)
	if err = cmp.Or(err, t.checkText(id, semantics.Label), t.checkText(id, semantics.Description)); err != nil {
		return err
	}
	if semantics.Role > ipc.LastRole || semantics.States&^ipc.AllStates != 0 {
		return refusal(id, "unknown role %d or states %#x", semantics.Role, uint32(semantics.States))
	}
	r := semantics.Range
	for _, number := range [...]float64{r.Value, r.Min, r.Max, r.Step} {
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return refusal(id, "the value %g, its range from %g to %g or its step %g is not a finite number", r.Value, r.Min, r.Max, r.Step)
		}
	}
	assign(t, n, func(nd *node) **ipc.Semantics { return &nd.more().semantics }, &semantics, 0)
	return nil
}

// semanticsOf returns what a node's client has said of it, with the defaults filled in.
func (s *Scene) semanticsOf(n layout.Node) (semantics ipc.Semantics) {
	nd := s.nodes[n]
	if said := nd.peek().semantics; said != nil {
		semantics = *said
	}
	switch field := nd.peek().field; {
	case field != nil:
		implied := ipc.RoleTextField
		if field.Config().Multiline {
			implied = ipc.RoleTextArea
		}
		semantics.Role, semantics.Label = cmp.Or(semantics.Role, implied), cmp.Or(semantics.Label, field.Config().Placeholder)
	case nd.kind == ipc.KindList:
		semantics.Role = cmp.Or(semantics.Role, ipc.RoleList)
	}
	if semantics.Label == "" && semantics.Role.NamedByContent() {
		semantics.Label = strings.Join(s.appendContent(nil, n), " ")
	}
	return semantics
}

// maxLabelParts bounds the texts that a default label is made of.
const maxLabelParts = 64

// appendContent appends the labels and texts within n, but for those of popups and of what is not displayed.
func (s *Scene) appendContent(parts []string, n layout.Node) []string {
	if text := s.nodes[n].text; text != "" {
		return append(parts, text)
	}
	for _, child := range s.tree.Children(n) {
		switch nd := s.nodes[child]; {
		case len(parts) == maxLabelParts:
			return parts
		case nd.floats() || nd.style.Layout.Display == style.DisplayNone:
		case nd.peek().semantics != nil && nd.extra.semantics.Label != "":
			parts = append(parts, nd.extra.semantics.Label)
		default:
			parts = s.appendContent(parts, child)
		}
	}
	return parts
}
