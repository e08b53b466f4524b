package scenefile

import (
	"bytes"

	"github.com/compositord/compositord/ipc/property"
)

// These are generous estimates, for [Options.Reserve]. TestWeightsCoverTheHeap holds them to the truth.
const (
	nodeBytes        = 1280 // with its spec and its view's snapshot
	widgetBytes      = 8192 // more, for the snapshots of its parts
	itemBytes        = 384  // of an array, or a point of a path
	declarationBytes = 384
)

// Weigh returns about the most memory that reading a scene or updates can take.
func Weigh(json []byte) int {
	return 16*len(json) + nodeBytes*bytes.Count(json, []byte("{")) + itemBytes*bytes.Count(json, []byte(","))
}

// weighSince weighs what was read from an offset on.
func (c *cursor) weighSince(from int) int {
	return Weigh(c.data[from : c.origin+int(c.json.InputOffset())])
}

// weight returns the memory that a node holds, apart from its children, if anybody asks.
func (s *Scene) weight(d *description) int {
	if s.options.Reserve == nil {
		return 0
	}
	weight := nodeBytes + len(d.text)
	if d.kind != nil {
		weight += widgetBytes
	}
	for _, setting := range d.settings {
		weight += setting.weight
	}
	if d.style != nil {
		var wire []byte
		for _, change := range d.style.changes {
			wire = property.AppendDeclaration(wire[:0], change)
			weight += declarationBytes + len(wire)
		}
	}
	return weight
}

// reserve asks for what the scene now holds.
func (s *Scene) reserve() error {
	if s.options.Reserve == nil {
		return nil
	}
	return s.options.Reserve(s.held + s.keyframes.weight + itemBytes*len(s.window.Theme))
}
