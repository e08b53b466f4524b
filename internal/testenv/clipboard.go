package testenv

import (
	"errors"
	"strings"

	"github.com/jezek/xgb/xproto"
)

// Copy starts xclip with any further flags, and waits until it offers text on
// the clipboard.
func (d *Display) Copy(text string, flags ...string) *Process {
	d.t.Helper()
	cmd := d.Command("xclip", append([]string{"-selection", "clipboard", "-quiet"}, flags...)...)
	cmd.Stdin = strings.NewReader(text)
	var owner *Process
	d.ChangeClipboard(func() { owner = Start(d.t, cmd) })
	return owner
}

// ChangeClipboard calls change, and waits until the clipboard has another owner.
func (d *Display) ChangeClipboard(change func()) {
	d.t.Helper()
	owner := func() xproto.Window {
		reply, err := xproto.GetSelectionOwner(d.conn, d.atom("CLIPBOARD")).Reply()
		Must(d.t, err)
		return reply.Owner
	}
	before := owner()
	change()
	Eventually(d.t, func() error {
		if owner() == before {
			return errors.New("the clipboard has not changed hands")
		}
		return nil
	})
}

// Paste returns what xclip, with any further flags, reads from the clipboard.
func (d *Display) Paste(flags ...string) string {
	d.t.Helper()
	return Output(d.t, d.Command("xclip", append([]string{"-selection", "clipboard", "-out"}, flags...)...))
}
