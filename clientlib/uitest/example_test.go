package uitest_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

// t is the test that an example stands in.
var t *testing.T

func TestTheExamplesPass(test *testing.T) {
	t = test
	Example()
	ExampleHarness_Measure()
	ExampleHarness_Advance()
	ExampleNode_Scroll()
	ExampleNode_Fill()
}

// Shopping is the app of the examples: a field, a list, and a note that goes after three seconds.
type Shopping struct {
	ui.Base
	draft, note string
	items       []string
}

func (s *Shopping) add(item string) {
	s.items, s.draft, s.note = append(s.items, item), "", "Added "+item
	time.AfterFunc(3*time.Second, func() { s.Update(func() { s.note = "" }) })
}

func (s *Shopping) Render() ui.Child {
	return ui.Column(
		ui.Editor(s.draft).Label("Item").OnChange(func(text string) { s.draft = text }).OnSubmit(s.add),
		ui.Text("Add").Role(ui.RoleButton).Focusable().OnClick(func() { s.add(s.draft) }),
		ui.List(len(s.items), func(i int) ui.Child { return ui.Text(s.items[i]) }).RowHeight(20).Grow(1),
		ui.If(s.note != "", ui.Text(s.note).Role(ui.RoleStatus)),
	)
}

func Example() {
	synctest.Test(t, func(t *testing.T) {
		h := uitest.New(t, &Shopping{}, uitest.Size(200, 160))
		h.Find("Item").Type("Tea")
		h.FindRole(ui.RoleButton, "Add").Click()
		h.FindRole(ui.RoleList, "").Find("Tea")
		h.Golden("tea")
	})
}

func ExampleHarness_Measure() {
	synctest.Test(t, func(t *testing.T) {
		app := &Shopping{note: "Hello"}
		h := uitest.New(t, app)
		work := h.Measure(func() { ui.Set(app, &app.note, "Hullo") })
		if work.Renders != 1 || work.Frames != 1 || work.PixelsDamaged == 0 || work.PixelsDamaged > 60*20 {
			t.Errorf("one letter cost %+v", work)
		}
	})
}

func ExampleHarness_Advance() {
	synctest.Test(t, func(t *testing.T) {
		h := uitest.New(t, &Shopping{}, uitest.Size(200, 160))
		h.Find("Item").Type("Tea\n")
		h.Advance(2 * time.Second)
		h.Find("Added Tea")
		if h.Advance(time.Second); h.Has("Added Tea") {
			t.Error("the note stays")
		}
	})
}

func ExampleNode_Scroll() {
	synctest.Test(t, func(t *testing.T) {
		items := slices.Repeat([]string{"Tea"}, 100_000)
		items[50] = "Milk"
		h := uitest.New(t, &Shopping{items: items}, uitest.Size(200, 160))
		list := h.FindRole(ui.RoleList, "")
		list.Scroll(0, 50*20)
		if got, want := h.Find("Milk").Bounds().Y, list.Bounds().Y; got != want {
			t.Errorf("row 50 is at %v, want %v", got, want)
		}
	})
}

func ExampleNode_Fill() {
	synctest.Test(t, func(t *testing.T) {
		app := &Shopping{draft: "Coffee"}
		h := uitest.New(t, app, uitest.Size(200, 160))
		if h.Find("Item").Fill("Green tea"); app.draft != "Green tea" {
			t.Errorf("the app has %q", app.draft)
		}
	})
}
