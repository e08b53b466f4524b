package scenefile_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

func TestScansStayApartAtAnyPaceOfScannerAndScript(t *testing.T) {
	for seed := uint64(250); seed < 300; seed++ {
		synctest.Test(t, func(t *testing.T) {
			scanner, script := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
			pause := func(dice *rand.Rand, milliseconds ...time.Duration) {
				time.Sleep(milliseconds[dice.IntN(len(milliseconds))] * time.Millisecond)
			}
			kind := [...]string{`"editor"`, `"textfield"`, `"textfield", "text": "Code"`}[seed%3]
			scene, err := scenefile.Read(strings.NewReader(`{"width": 200, "root": {"id": "code", "focus": true, "type": `+kind+`}}`), scenefile.Options{})
			testenv.Must(t, err)
			d, submitted := startDaemon(t, ipc.Limits{}), make(chan any, 100)
			window, err := scene.Open(t.Context(), d.app, func(event scenefile.Event) {
				if event.Kind == scenefile.Submit {
					submitted <- event.Value
				}
			})
			testenv.Must(t, err)
			updates, answers := io.Pipe()
			go func() { _ = window.Feed(t.Context(), updates) }() // a failure leaves the field uncleared
			heard := make(chan []any)
			go func() {
				var all []any
				for line := range submitted {
					all = append(all, line)
					pause(script, 0, 0, 1, 5, 20, 100)
					fmt.Fprintln(answers, `{"id": "code", "value": ""}`)
				}
				answers.Close()
				heard <- all
			}()

			var want []string
			strike := func(name, text string) {
				testenv.Must(t, d.engine.Deliver(engine.Peer{}, window.State().ID, input.Keystroke{Key: input.Key{Name: name}, Text: text}))
				pause(scanner, 0, 0, 1, 4, 8, 70)
			}
			for i := range 13 {
				code := strconv.FormatInt(scanner.Int64N(20), 2)
				for _, digit := range code {
					strike(string(digit), string(digit))
				}
				if want = append(want, code); i < 12 {
					strike("enter", "")
				}
			}
			time.Sleep(20 * time.Second)
			strike("enter", "")
			time.Sleep(time.Second)
			close(submitted)
			if got := fmt.Sprint(<-heard); got != fmt.Sprint(want) {
				t.Errorf("seed %d: the script heard\n%s, want\n%s", seed, got, want)
			}
		})
	}
}
