package layout_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/compositord/compositord/layout"
)

// recordingFile holds random trees with the boxes that Chromium gave them.
const recordingFile = "testdata/chromium.json.gz"

type recording struct {
	Tree  *element `json:"tree"`
	Boxes []pixels `json:"boxes"` // in document order
}

// inViewport puts a tree in the box that both engines lay it out in.
func inViewport(tree *element) *element {
	return div("width:600px;height:400px;align-items:start", tree)
}

// difference lays the tree out, and describes it if any box is off by more than half a pixel.
func (r recording) difference(tb testing.TB) string {
	got := newDocument(tb, inViewport(r.Tree)).layOut(layout.MaxContent, layout.MaxContent)[1:]
	notes := make([]string, len(got))
	differs := false
	for i, box := range got {
		if notes[i] = fmt.Sprint(r.Boxes[i]); !inPixels(box).within(r.Boxes[i], 0.5) {
			notes[i], differs = fmt.Sprint(notes[i], " but got ", inPixels(box)), true
		}
	}
	if !differs {
		return ""
	}
	return r.Tree.outline(func(i int) string { return notes[i] })
}

func TestRecordedTreesAgreeWithChromium(t *testing.T) {
	file, err := os.Open(recordingFile)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	var recordings []recording
	if err := json.NewDecoder(unpacked).Decode(&recordings); err != nil || len(recordings) == 0 {
		t.Fatalf("read %d trees: %v", len(recordings), err)
	}
	for i, r := range recordings {
		if d := r.difference(t); d != "" {
			t.Errorf("tree %d:\n%s", i, d)
		}
	}
}
