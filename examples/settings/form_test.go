package main

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

// disk records what is saved, unless it has an error to give.
type disk struct {
	saves []settings
	err   error
}

func (d *disk) store(s settings) error {
	if d.err == nil {
		d.saves = append(d.saves, s)
	}
	return d.err
}

func withForm(t *testing.T, test func(t *testing.T, h *uitest.Harness, d *disk)) {
	synctest.Test(t, func(t *testing.T) {
		h, d := uitest.New(t, nil, uitest.ReducedMotion()), new(disk)
		open(h.App(), d.store)
		test(t, h, d)
	})
}

func TestTheKeyboardAloneFillsItInAndSaves(t *testing.T) {
	withForm(t, func(t *testing.T, h *uitest.Harness, d *disk) {
		h.Type("\tAda \tada@example.org\tfr\n")
		h.Press("tab", "right", "tab", "tab", "right", "tab", "space", "ctrl+s")
		h.Find("Settings saved")
		want := settings{Name: "Ada", Email: "ada@example.org", Language: "Français", Appearance: "Light", Notifications: true, Volume: 65, Digest: true}
		if !slices.Equal(d.saves, []settings{want}) || !h.Find("Revert").Disabled() {
			t.Errorf("saved %+v in:\n%s", d.saves, h.Tree())
		}
	})
}

func TestSavingStopsAtTheFirstWrongField(t *testing.T) {
	withForm(t, func(t *testing.T, h *uitest.Harness, d *disk) {
		h.Find("Email").Type("ada@")
		if h.Find("Email").Is(ui.StateInvalid) {
			t.Error("it complains during the first typing")
		}
		h.Find("Save").Click()
		h.FindRole(ui.RoleAlert, "Enter your name.")
		h.Type("Ada\n")
		h.FindRole(ui.RoleAlert, "An address looks like name@example.org.")
		if len(d.saves) != 0 || !h.Find("Email").Focused() || h.Find("Name").Is(ui.StateInvalid) {
			t.Errorf("saved %+v in:\n%s", d.saves, h.Tree())
		}
		d.err = errors.New("the disk is full")
		h.Find("Email").Fill("ada@example.org\n")
		h.FindRole(ui.RoleAlert, "Not saved: the disk is full")
		h.Find("Unsaved changes")
	})
}

func TestDiscardingChangesAsksFirst(t *testing.T) {
	withForm(t, func(t *testing.T, h *uitest.Harness, _ *disk) {
		dark := func() bool { return h.Screenshot().RGBAAt(2, 2).R < 128 }
		h.Find("Name").Type("Ada")
		h.Find("Dark").Click()
		h.RequestClose()
		h.Press("enter") // on Cancel
		if h.Closed() || !dark() {
			t.Fatal("the window closed, or does not preview the appearance")
		}
		h.Find("Revert").Click()
		h.FindRole(ui.RoleAlertDialog, "Discard changes?").Find("Discard").Click()
		if h.Find("Name").Value() != "" || dark() {
			t.Errorf("the changes stay in:\n%s", h.Tree())
		}
		if h.RequestClose(); !h.Closed() {
			t.Error("with nothing changed, the window stays open")
		}
	})
}
