package scene

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/geom"
)

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestTheAccountCoversTheHeap(t *testing.T) {
	line := geom.Path{Verbs: []geom.Verb{geom.MoveTo}, Points: []geom.Vec{{}}}
	for i := range 1000 {
		line.Verbs, line.Points = append(line.Verbs, geom.LineTo), append(line.Points, geom.Vec{X: float32(i), Y: float32(i % 7)})
	}
	words := strings.Repeat("some words to wrap, ", 500)
	for name, c := range map[string]struct {
		count int
		kind  ipc.NodeKind
		fill  func(*ipc.Encoder, ipc.NodeID) error
	}{
		"boxes":      {20000, ipc.KindBox, func(*ipc.Encoder, ipc.NodeID) error { return nil }},
		"labels":     {10000, ipc.KindText, func(ops *ipc.Encoder, id ipc.NodeID) error { return ops.SetText(id, fmt.Sprint(id), nil) }},
		"paragraphs": {50, ipc.KindText, func(ops *ipc.Encoder, id ipc.NodeID) error { return ops.SetText(id, words, nil) }},
		"fields":     {3000, ipc.KindEditor, func(ops *ipc.Encoder, id ipc.NodeID) error { return ops.EditText(id, ipc.Edit{Text: "a name"}) }},
		"documents":  {50, ipc.KindEditor, func(ops *ipc.Encoder, id ipc.NodeID) error { return ops.EditText(id, ipc.Edit{Text: words}) }},
		"paths":      {300, ipc.KindPath, func(ops *ipc.Encoder, id ipc.NodeID) error { return ops.SetPath(id, line, geom.ViewBox{}) }},
		"styles": {3000, ipc.KindBox, func(ops *ipc.Encoder, id ipc.NodeID) error {
			width, err := property.Parse("width", fmt.Sprint(id, "px"))
			testenv.Must(t, err)
			testenv.Must(t, ops.DefineStyle(ipc.StyleID(id), 0, width))
			testenv.Must(t, ops.SetStyle(id, ipc.StyleID(id)))
			return ops.DropStyle(ipc.StyleID(id))
		}},
	} {
		var ops, clearing ipc.Encoder
		testenv.Must(t, ops.Configure(ipc.Window{Width: 100, Height: 100}))
		testenv.Must(t, ops.Create(1, ipc.KindBox, 0, 0))
		testenv.Must(t, ops.SetRoot(1))
		for id := ipc.NodeID(2); int(id) < c.count; id++ {
			testenv.Must(t, ops.Create(id, c.kind, 0, 1))
			testenv.Must(t, c.fill(&ops, id))
		}
		s := New(Options{Fonts: text.NewLibrary(text.Options{}), Atlas: glyphatlas.New(glyphatlas.Options{}), Limits: ipc.DefaultLimits(), Scale: 1, Host: nobody{}})
		before := liveHeap()
		testenv.Must(t, s.Commit(ipc.Commit{Serial: 1, Ops: ops.Bytes()}, time.Time{}))
		heap, counted := liveHeap()-before, s.memoryBytes()
		runtime.KeepAlive(&ops)
		if t.Logf("%s: %d bytes counted for %d", name, counted, heap); counted < heap || counted > 5*heap {
			t.Errorf("%s take %d bytes, and count as %d", name, heap, counted)
		}

		testenv.Must(t, clearing.SetChildren(1, nil))
		testenv.Must(t, s.Commit(ipc.Commit{Serial: 2, Ops: clearing.Bytes()}, time.Time{}))
		if s.account.nodes != nodeBytes {
			t.Errorf("without its %s, the root weighs %d", name, s.account.nodes)
		}
	}
}
