//go:build desktop

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
)

// printSpeech has Orca print what it says, and nothing else.
const printSpeech = `
import sys, orca.debug
orca.debug.println = lambda level, text="", *_: "SPEECH OUTPUT" in text and print(text, file=sys.stderr, flush=True)
`

var utterance = regexp.MustCompile(`SPEECH OUTPUT: '(.*)' ?(?:voice=\w+ ?)?\{`)

func TestDesktopOrcaSpeaksTheSettings(t *testing.T) {
	d := startDesk(t, testenv.Accessibility)
	home := t.TempDir()
	testenv.Must(t, os.WriteFile(filepath.Join(home, "orca-customizations.py"), []byte(printSpeech), 0o600))
	cmd := d.session.Command("orca", "--user-prefs", home, "--disable", "braille")
	cmd.Env = append(cmd.Env, "SPEECHD_CMD=/bin/false", "SPEECHD_ADDRESS=unix_socket:"+filepath.Join(home, "no-voice"))
	orca, from := testenv.Start(t, cmd), 0
	defer orca.Signal(syscall.SIGKILL) // it is slow to notice anything milder
	hear := func(phrases ...string) {
		t.Helper()
		testenv.Eventually(t, func() error {
			all := orca.Stderr()
			var spoken strings.Builder
			for _, match := range utterance.FindAllStringSubmatch(all[from:], -1) {
				spoken.WriteString(match[1] + " ")
			}
			for _, phrase := range phrases {
				if !strings.Contains(spoken.String(), phrase) {
					return fmt.Errorf("Orca said %q, without %q", &spoken, phrase)
				}
			}
			t.Log(&spoken)
			from = len(all)
			return nil
		})
	}
	hear("Screen reader on")
	d.daemon.AwaitLog("accessibility is on", 1)
	testenv.Start(t, d.daemon.Client("examples/settings"))
	hear("Settings frame")
	for _, step := range [][]string{
		{"Tab", "Account", "Name", "entry", "required"},
		{"R a j Tab", "Email"},
		{"shift+Tab", "Name", "Raj"},
		{"End Left", "j "},
		{"KP_Enter", "Name", "entry", "Raj"}, // asks Orca where the focus is, and must not submit the form
		{"Tab Tab", "Language", "combo box", "English"},
		{"space", "English"},
		{"Down", "Deutsch"},
		{"Return", "Language", "Deutsch"},
		{"Tab", "System", "radio button"},
		{"Tab", "Notifications", "toggle button", "pressed"},
		{"Tab", "Volume", "slider", "60"},
		{"Right", "65"},
		{"Tab", "Weekly digest", "check box not checked"},
		{"space", "checked"},
		{"Tab Return", "Discard changes?"},
		{"Escape", "Revert"},
		{"Tab Return", "Email", "Enter your email address"},
	} {
		d.x.Xdotool("key %s", step[0])
		hear(step[1:]...)
	}
}
