package main

import (
	"testing"
	"testing/synctest"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

func withGallery(t *testing.T, test func(t *testing.T, h *uitest.Harness)) {
	synctest.Test(t, func(t *testing.T) {
		h := uitest.New(t, nil, uitest.ReducedMotion())
		open(h.App())
		test(t, h)
	})
}

func TestEveryWidgetIsThereAndHasAName(t *testing.T) {
	withGallery(t, func(t *testing.T, h *uitest.Harness) {
		h.Find("Busy").Click()
		for page, roles := range map[string][]ui.Role{
			"Controls": {
				ui.RoleButton, ui.RoleCheckbox, ui.RoleSwitch, ui.RoleRadioGroup, ui.RoleSelect, ui.RoleSlider, ui.RoleTextField,
				ui.RoleTextArea, ui.RoleTabList, ui.RoleProgressBar, ui.RoleSpinner, ui.RoleChart,
			},
			"Data":    {ui.RoleListBox, ui.RoleTable, ui.RoleColumnHeader, ui.RoleSplitter},
			"Scripts": {ui.RoleTextField},
			"Theme":   {ui.RoleGroup},
		} {
			h.FindRole(ui.RoleTab, page).Click()
			for _, role := range roles {
				nodes := h.All(role)
				if len(nodes) == 0 {
					t.Errorf("%s has no %v", page, role)
				}
				for _, n := range nodes {
					if n.Label() == "" {
						t.Errorf("a %v in %s has no name", role, page)
					}
				}
			}
		}
	})
}

func TestTheThemeButtonsRenderOnlyTheFrame(t *testing.T) {
	withGallery(t, func(t *testing.T, h *uitest.Harness) {
		for _, button := range []string{"Dark", "Light"} {
			work := h.Measure(h.FindRole(ui.RoleButton, button).Click)
			if dark := h.Screenshot().RGBAAt(2, 2).R < 128; dark != (button == "Dark") || work.Renders != 1 {
				t.Errorf("%s cost %+v, and dark is %t", button, work, dark)
			}
		}
	})
}

func TestFilteringAndPickingAHost(t *testing.T) {
	withGallery(t, func(t *testing.T, h *uitest.Harness) {
		h.Find("Data").Click()
		h.Find("db").Click()
		h.Find("Host").Click()
		h.Find("db-1000").ContextClick()
		h.Find("Copy name").Click()
		if h.FindRole(ui.RoleChart, "Load of db-1000"); h.Clipboard() != "db-1000" {
			t.Errorf("copied %q", h.Clipboard())
		}
	})
}

func TestRenamingDeletingAndUndoing(t *testing.T) {
	withGallery(t, func(_ *testing.T, h *uitest.Harness) {
		h.Find("Overlays").Click()
		h.Press("f2")
		h.Find("New name").Fill("a\n")
		h.Find("Document").ContextClick()
		h.Find("Delete…").Click()
		h.FindRole(ui.RoleAlertDialog, "Delete a?").Find("Delete").Click()
		h.Find("untitled.txt")
		h.Find("Undo").Click()
		h.Find("a")
	})
}
