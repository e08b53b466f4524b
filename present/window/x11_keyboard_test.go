//go:build cgo && !wayland

package window

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/testenv"
)

// keycodes gives keys by their place, named as on a QWERTY keyboard. Given a
// symbol, xdotool would look for it in the layout.
var keycodes = map[string]string{
	"esc": "9", "2": "11", "=": "21", "bksp": "22", "tab": "23", "q": "24", "w": "25", "e": "26", "y": "29", "i": "31", "[": "34",
	"enter": "36", "ctrl": "37", "a": "38", ";": "47", "'": "48", "shift": "50", "x": "53", "c": "54", "alt": "64", "space": "65",
	"caps": "66", "f1": "67", "num": "77", "kp7": "79", "kp+": "86", "kp.": "91", "f12": "96", "kpenter": "104", "altgr": "108",
	"home": "110", "up": "111", "pgup": "112", "left": "113", "right": "114", "end": "115", "down": "116", "pgdn": "117",
	"ins": "118", "del": "119", "super": "133", "menu": "135",
	// xdotool presses a code in the first layout, but switches to the one that has a symbol.
	"sha": "Cyrillic_sha",
}

// typist is a window that has the keyboard.
type typist struct {
	*testWindow
	display *testenv.Display
}

func newTypist(t *testing.T) typist {
	t.Setenv("HOME", t.TempDir()) // away from the user's .XCompose
	x := testenv.StartDisplay(t)
	w := open(t, x, run(t, x.Name, Options{}), "keys", image.Pt(200, 100))
	x.Xdotool("mousemove 5 5 windowfocus %v", w.x)
	w.expect(input.Activation{Active: true})
	return typist{w, x}
}

// check presses chords such as "ctrl-c", and compares all that they give with want.
func (w typist) check(chords, want string) {
	w.t.Helper()
	var script strings.Builder
	for chord := range strings.FieldsSeq(chords) {
		var release string
		for key := range strings.SplitSeq(chord, "-") {
			// xdotool takes one digit for a symbol.
			code := fmt.Sprintf("%03s", keycodes[key])
			script.WriteString("keydown --delay 0 " + code + " ")
			release = "keyup --delay 0 " + code + " " + release
		}
		script.WriteString(release)
	}
	w.display.Xdotool("%s click --delay 0 2", script.String())
	var got []string
	for _, event := range w.until(input.PointerButton{At: image.Pt(5, 5), Button: input.Middle}) {
		switch e := event.(type) {
		case input.Key:
			var prefix string
			for i, name := range []string{"shift-", "ctrl-", "alt-", "super-"} {
				if e.Mods&(1<<i) != 0 {
					prefix += name
				}
			}
			got = append(got, prefix+e.Name)
		case input.Text:
			got = append(got, "<"+e.Text+">")
		}
	}
	if got := strings.Join(got, " "); got != want {
		w.t.Errorf("%s gives\n%s, want\n%s", chords, got, want)
	}
}

func TestKeysFollowTheLayoutAsItChanges(t *testing.T) {
	w := newTypist(t)
	w.check("q shift-q shift-2 caps q caps space", "q <q> shift-q <Q> shift-2 <@> q <Q> space < >")
	w.check("ctrl-c alt-x super-q ctrl-shift-a ctrl-space", "ctrl-c alt-x super-q shift-ctrl-a ctrl-space")
	w.check("enter esc tab shift-tab bksp bksp del ins left right up down home end pgup pgdn menu f1 f12",
		"enter escape tab shift-tab backspace backspace delete insert left right up down home end pageup pagedown menu f1 f12")
	w.check("kp7 kp. kp+ kpenter num kp7 kp. kp+ kpenter num", "home delete + <+> enter 7 <7> . <.> + <+> enter")
	for _, c := range []struct{ layout, chords, want string }{
		{"fr", "q ctrl-w ; 2 shift-2 caps 2 caps [ e", "a <a> ctrl-z m <m> é <é> shift-é <2> é <É> e <ê>"},
		{"de", "y ctrl-y ; altgr-q altgr-e alt-q = shift-e", "z <z> ctrl-z ö <ö> q <@> e <€> alt-q shift-e <É>"},
		{"us -variant dvorak", "q ctrl-i", "' <'> ctrl-c"},
		{"ru", "c shift-c ctrl-c alt-[ ctrl-left", "с <с> shift-с <С> ctrl-c alt-[ ctrl-left"},
		{"il", "ctrl-w", "ctrl-w"},
		{"us,ru -variant dvorak,", "i sha ctrl-sha i", "c <c> ш <ш> ctrl-c c <c>"},
		{"us -option caps:escape", "caps", "escape"},
		{"us -option compose:menu", "menu ' e menu c =", "e <é> = <€>"},
	} {
		w.display.SetLayout(c.layout)
		w.check(c.chords, c.want)
	}
}

func TestDeadKeysComposeInAnyEnvironment(t *testing.T) {
	for _, locale := range []string{"C", "de_DE.UTF-8", "de_DE", "nonsense"} {
		t.Run(locale, func(t *testing.T) {
			t.Setenv("LC_ALL", locale)
			t.Setenv("XMODIFIERS", "@im=ibus")
			w := newTypist(t)
			w.display.SetLayout("de")
			w.check("= e shift-= a = space", "e <é> a <à> space <'>")
			w.check("= q = bksp e = esc e = ctrl-c e = enter", "q <q> e <e> e <e> ctrl-c e <e> enter")
			if os.Getenv("XMODIFIERS") != "@im=ibus" {
				t.Error("the environment has changed")
			}
		})
	}
}

func TestTheUsersOwnSequences(t *testing.T) {
	w := newTypist(t)
	testenv.Must(t, os.WriteFile(filepath.Join(os.Getenv("HOME"), ".XCompose"), []byte(`<dead_acute> <q> : "one → two"`+"\n"), 0o600))
	w.display.SetLayout("de")
	w.check("= q", "q <one → two>")
}

func TestKeystrokesAreWhatInputMethodsTake(t *testing.T) {
	w := newTypist(t)
	w.display.Xdotool("key shift+a")
	const shift, shiftCode, aCode = 0xffe1, 42, 30
	w.expect(input.Keystroke{Symbol: shift, Code: shiftCode},
		input.Keystroke{Symbol: 'A', Code: aCode, State: 1, Key: input.Key{Name: "a", Mods: input.Shift}, Text: "A"},
		input.Keystroke{Symbol: shift, Code: shiftCode, State: 1, Released: true})
}

func TestHeldKeyRepeats(t *testing.T) {
	w := newTypist(t)
	w.display.Xdotool("keydown a")
	key, text := input.Key{Name: "a"}, input.Text{Text: "a"}
	w.expect(key, text, key, text, key, text)
}

func TestLosingTheKeyboardEndsASequence(t *testing.T) {
	w := newTypist(t)
	other := open(t, w.display, w.Shell.(*shell).desktop, "other", image.Pt(1, 1))
	w.display.SetLayout("de")
	w.check("=", "")
	w.display.Xdotool("windowfocus %v windowfocus %v", other.x, w.x)
	other.expect(input.Activation{Active: true}, input.Activation{})
	w.expect(input.Activation{}, input.Activation{Active: true})
	w.check("e", "e <e>")
}
