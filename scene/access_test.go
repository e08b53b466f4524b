package scene_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene"
	"github.com/compositord/compositord/scene/access"
)

// readAll reads every object that exists, as a screen reader might.
func (r *rig) readAll(a *scene.Access) map[access.ID]*access.Object {
	all := map[access.ID]*access.Object{}
	_, err := a.Use(r.now, func() {
		for queue := []access.ID{access.Window}; len(queue) > 0; queue = queue[1:] {
			all[queue[0]] = a.Object(queue[0])
			queue = append(queue, all[queue[0]].Children...)
		}
	})
	r.must(err)
	return all
}

func TestAReaderThatFollowsChangesKnowsWhatANewOneReads(t *testing.T) {
	changes := 0
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			h := newHistory(t, nil, seed)
			a := h.scene.OpenAccess()
			for range 20 {
				known := h.readAll(a)
				for range oneOf(h.dice, 1, 1, 4) {
					if h.step(); h.chance(30) {
						h.must(h.SetSemantics(h.pick(func(*model) bool { return true }).id, ipc.Semantics{Role: ipc.Role(h.IntN(int(ipc.LastRole)))}))
					}
					h.now = h.now.Add(oneOf(h.dice, 16*time.Millisecond, time.Second))
					h.paint()
				}
				_, err := a.Use(h.now, func() {
					for _, c := range a.TakeChanges() {
						if changes++; c.After == nil {
							delete(known, c.Before.ID)
						} else {
							known[c.Before.ID] = c.After
						}
					}
				})
				h.must(err)
				a = h.scene.OpenAccess()
				fresh := h.readAll(a)
				for id, got := range known {
					if diff := cmp.Diff(fresh[id], got); diff != "" {
						t.Fatalf("the reader missed a change:\n%s", diff)
					}
				}
			}
		})
	}
	if changes < 20*int(*seeds) {
		t.Errorf("there were only %d changes", changes)
	}
}

func TestOneLabelIsOneChangeAtAnySize(t *testing.T) {
	var allocations []float64
	for _, rows := range []int{40, 4000} {
		r := newRig(t, setup{width: 200, height: 200, css: "flex-direction:column"})
		var labels []ipc.NodeID
		for range rows {
			labels = append(labels, r.label(r.box(root, "height:20px;flex-shrink:0"), "", "0"))
		}
		r.paint()
		a, tick := r.scene.OpenAccess(), 0
		change := func() []access.Change {
			tick++
			r.retext(labels[3], fmt.Sprint(tick%2))
			r.paint()
			return a.TakeChanges()
		}
		if got := change(); len(got) != 0 {
			t.Errorf("a label that nobody has read made %d changes", len(got))
		}
		r.readAll(a)
		if got := change(); len(got) != 1 || got[0].Before.Text != "1" || got[0].After.Text != "0" {
			t.Errorf("among %d rows the changes are %+v", rows, got)
		}
		if r.paint(); a.Stirred() {
			t.Error("a scene at rest has changes")
		}
		allocations = append(allocations, testing.AllocsPerRun(20, func() { change() }))
	}
	if allocations[1] > allocations[0] {
		t.Errorf("allocations grow with the tree: %v", allocations)
	}
}

func TestEnterSubmitsComposingTextWithTheRest(t *testing.T) {
	r := newRig(t, setup{width: 200, height: 40})
	r.must(r.Focus(r.node(ipc.KindEditor, root, "")))
	r.frame()
	r.input(input.Compose{Text: "ni"})
	r.frame()
	r.keys("enter")
	if r.frame(); latest[ipc.Edited](r).Edit.Text != "ni" {
		t.Error("the composing text is lost")
	}
}
