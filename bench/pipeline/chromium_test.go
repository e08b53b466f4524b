package pipeline

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/testenv"
)

// measureChromium is [measure] for chromium.html, with the same labels. The
// browser has no frame-rate limit, so it too presents a frame as soon as it can.
func measureChromium(t *testing.T, size, rounds int) []result {
	browser := testenv.StartBrowser(t, "chromium.html", "--window-size=800,800", "--disable-frame-rate-limit", "--disable-gpu-vsync")
	l, r, results := new(list), rand.New(rand.NewPCG(1, 1)), make([]result, len(round))
	for range rounds {
		for i, op := range round {
			op.prepare(l, r, size)()
			labels := make([]string, len(l.rows))
			for j, row := range l.rows {
				labels[j] = row.label
			}
			var answer struct {
				Milliseconds float64
				Rows         int
			}
			browser.Ask(map[string]any{"operation": op.name, "labels": labels, "pause": pause.Milliseconds()}, &answer)
			if answer.Rows != len(l.rows) {
				t.Fatalf("%q left %d rows, not %d", op.name, answer.Rows, len(l.rows))
			}
			results[i].add(time.Duration(answer.Milliseconds * float64(time.Millisecond)))
		}
	}
	return results
}
