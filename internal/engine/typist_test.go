package engine_test

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene"
	"github.com/compositord/compositord/scene/access"
)

// shouter is an input method that turns letters into capitals, in its own time.
// It hands Tab back, and declines the rest.
type shouter struct {
	user  uint32
	delay func() time.Duration

	mu    sync.Mutex
	seen  string
	caret image.Rectangle
}

func (s *shouter) User() uint32 { return s.user }

func (s *shouter) Begin(say func(input.Event)) engine.Composer { return shouting{s, say} }

func (s *shouter) state() (seen string, caret image.Rectangle) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.seen, s.caret
}

type shouting struct {
	*shouter
	say func(input.Event)
}

func (shouting) End() {}

func (s shouting) MoveCaret(caret image.Rectangle) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.caret = caret
}

func (s shouting) Offer(stroke input.Keystroke, answer func(bool)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen += letterOf(stroke)
	time.AfterFunc(s.delay(), func() {
		var said input.Event = stroke
		if capital := strings.ToUpper(stroke.Text); capital != stroke.Text {
			said = input.Text{Text: capital}
		} else if stroke.Key.Name != "tab" {
			answer(false)
			return
		}
		s.say(said)
		time.Sleep(time.Millisecond)
		answer(true)
	})
}

// letterOf returns what a press types, or what a release gives away.
func letterOf(stroke input.Keystroke) string {
	if stroke.Released && stroke.Symbol != 0 {
		return "↑" + string(rune(stroke.Symbol))
	}
	return stroke.Text
}

func promptly() time.Duration { return time.Millisecond }

// startForm shows the editors 2 and 3, and the secret one 4. The first has the focus.
func startForm(t *testing.T, e *engine.Engine, uid uint32, window ipc.Window) *app {
	window.Width, window.Height = 600, 40
	a := start(t, e, uid, window, 0xffffff)
	for id := ipc.NodeID(2); id <= 4; id++ {
		a.box(id, ipc.KindEditor, 1, 0xffffff)
	}
	a.must(errors.Join(a.ops.Listen(1, 0), a.ops.SetEditor(4, ipc.Editor{Secret: true}), a.ops.Focus(2)))
	a.window = received[ipc.WindowState](a.flush())[0].Window
	return a
}

func (a *app) strike(keys string) {
	for _, r := range keys {
		stroke := input.Keystroke{Key: input.Key{Name: string(r)}, Text: string(r)}
		if r == '\t' {
			stroke = input.Keystroke{Key: input.Key{Name: "tab"}}
		}
		a.input(stroke, input.Keystroke{Released: true})
	}
}

// typed waits for all keys, and returns what has been added to each editor, with a tab between two.
func (a *app) typed() string {
	time.Sleep(time.Hour)
	texts := make([]string, 3)
	for _, edited := range received[ipc.Edited](a) {
		texts[edited.Node-2] += edited.Edit.Text
	}
	return strings.Join(texts, "\t")
}

func TestNoKeyIsLostRepeatedOrReorderedHoweverSlowTheInputMethod(t *testing.T) {
	const keys = "ab1cd2efg3\thi4jk5lm\tsecret"
	composed, passed := 0, 0
	for seed := range uint64(30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
				delays, pauses := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
				erratically := func() time.Duration {
					return time.Duration([]int{0, 1, 1, 20, 20, 20, 300, 1000, 3000, 7500}[delays.IntN(10)]) * time.Millisecond
				}
				method, reader := &shouter{user: hostUser, delay: erratically}, newLookout(erratically)
				if e.SetInputMethod(method); seed%2 == 1 {
					e.SetObserver(reader)
				}
				a := startForm(t, e, hostUser, ipc.Window{})
				for _, key := range keys {
					a.strike(string(key))
					time.Sleep(time.Duration([]int{0, 0, 50, 900}[pauses.IntN(4)]) * time.Millisecond)
				}
				got := a.typed()
				if strings.ToLower(got) != keys || !strings.HasSuffix(got, "secret") {
					t.Errorf("the editors hold %q", got)
				}
				if seen, _ := method.state(); strings.ContainsAny(seen+reader.seen(), "srt") {
					t.Error("a key of the secret has left the daemon")
				}
				composed, passed = composed+strings.Count(got, "M"), passed+strings.Count(got, "m")
			})
		})
	}
	if composed == 0 || passed == 0 {
		t.Errorf("a key was composed %d times, and passed by %d times", composed, passed)
	}
}

func TestASecretsLastKeyStaysSecretWhenItComesUpLate(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		method, reader := &shouter{user: hostUser, delay: promptly}, newLookout(promptly)
		e.SetInputMethod(method)
		e.SetObserver(reader)
		a := startForm(t, e, hostUser, ipc.Window{})
		a.strike("\t\t")
		for _, r := range "sp" {
			a.input(input.Keystroke{Symbol: uint32(r), Code: uint32(r), Text: string(r)})
			a.strike("\t")
			a.input(input.Keystroke{Symbol: uint32(r), Code: uint32(r), Released: true})
		}
		got := a.typed()
		if seen, _ := method.state(); got != "P\t\ts" || seen != "p↑p" || reader.seen() != "p↑p" {
			t.Errorf("the editors hold %q, and the input method saw %q", got, seen)
		}
	})
}

func TestARequestToCloseComesAfterTheKeysBeforeIt(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		e.SetInputMethod(&shouter{user: hostUser, delay: func() time.Duration { return 100 * time.Millisecond }})
		a := startForm(t, e, hostUser, ipc.Window{})
		a.strike("ab")
		a.input(input.CloseRequest{})
		if len(received[ipc.CloseRequested](a)) != 0 {
			t.Error("it has overtaken them")
		}
		if time.Sleep(time.Second); len(received[ipc.CloseRequested](a)) != 1 {
			t.Error("it is lost")
		}
	})
}

func TestAGuestComposesAtItsPlaceOnTheScreen(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		method := &shouter{user: hostUser, delay: promptly}
		e.SetInputMethod(method)
		host, guest := startHost(t, e), startForm(t, e, hostUser, ipc.Window{Guest: ipc.Guest{Slot: "side"}})
		host.input(input.Move{To: image.Pt(1000, 500)})
		host.click(52, 10)
		host.strike("a1")
		if got := guest.typed(); got != "A1\t\t" {
			t.Errorf("the guest holds %q", got)
		}
		if _, caret := method.state(); caret.Empty() || !caret.In(image.Rect(1050, 500, 1100, 540)) {
			t.Errorf("the caret is said to be at %v", caret)
		}
	})
}

// lookout is an observer that keeps the windows it is given.
type lookout struct {
	opened, closed chan *engine.Accessible
	// keys gets what is typed, and ! is taken as a command.
	keys  chan string
	delay func() time.Duration
}

func newLookout(delay func() time.Duration) lookout {
	return lookout{make(chan *engine.Accessible, 9), make(chan *engine.Accessible, 9), make(chan string, 99), delay}
}

func (l lookout) Offer(stroke input.Keystroke, answer func(bool)) {
	l.keys <- letterOf(stroke)
	time.AfterFunc(l.delay(), func() { answer(stroke.Text == "!") })
}

func (l lookout) seen() (keys string) {
	for len(l.keys) > 0 {
		keys += <-l.keys
	}
	return keys
}

func (lookout) User() uint32                  { return hostUser }
func (l lookout) Opened(w *engine.Accessible) { l.opened <- w }
func (lookout) Stirred(*engine.Accessible)    {}
func (l lookout) Closed(w *engine.Accessible) { l.closed <- w }

func TestADesktopSeesNeitherTheTreesNorTheKeysOfOtherUsers(t *testing.T) {
	withEngine(t, engine.Options{}, func(t *testing.T, e *engine.Engine) {
		method, observer := &shouter{user: hostUser, delay: promptly}, newLookout(promptly)
		e.SetInputMethod(method)
		e.SetObserver(observer)
		for uid, want := range map[uint32]string{hostUser: "A\t\t", guestUser: "a!\t\t", 0: "a!\t\t"} {
			a := startForm(t, e, uid, ipc.Window{Title: fmt.Sprint(uid)})
			if a.strike("a!"); a.typed() != want {
				t.Errorf("the key of user %d did not give %q", uid, want)
			}
		}
		if seen, _ := method.state(); seen != "a" || observer.seen() != "a!" || len(observer.opened) != 1 {
			t.Fatalf("the desktop saw the keys %q and %d windows", seen, len(observer.opened))
		}
		w, title := <-observer.opened, ""
		if err := w.Use(func(tree *scene.Access) { title = tree.Object(access.Window).Label }); err != nil || title != fmt.Sprint(hostUser) {
			t.Errorf("it saw the window of user %q: %v", title, err)
		}

		e.SetObserver(nil)
		if <-observer.closed; !errors.Is(w.Use(func(*scene.Access) {}), engine.ErrGone) {
			t.Error("the window can still be read")
		}
	})
}
