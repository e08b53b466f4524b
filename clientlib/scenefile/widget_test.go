package scenefile_test

import (
	"encoding/json"
	"image/color"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/clientlib/uitest"
	"github.com/compositord/compositord/internal/testenv"
)

// driven is a scene that a test uses as a user would, on a fake clock.
type driven struct {
	*uitest.Harness
	t      *testing.T
	window *scenefile.Window
	events []string
}

// drive runs test on a page with the given children. scene holds any further keys, each with its comma.
func drive(t *testing.T, scene, children string, test func(*testing.T, *driven)) {
	synctest.Test(t, func(t *testing.T) {
		source := `{` + scene + `"width": 400, "height": 400, "root": {"id": "page", "type": "page", "children": [` + children + `]}}`
		read, err := scenefile.Read(strings.NewReader(source), scenefile.Options{})
		testenv.Must(t, err)
		d := &driven{Harness: uitest.New(t, nil), t: t}
		d.await(func() (err error) {
			d.window, err = read.Open(t.Context(), d.App(), func(event scenefile.Event) {
				line, _ := json.Marshal(event) // a failure leaves it empty
				d.events = append(d.events, strings.NewReplacer(`\"`, `'`, `"event":`, ``, `"`, ``).Replace(string(line)))
			})
			return err
		})
		d.events = nil
		test(t, d)
	})
}

// await runs the app until act, which waits for it, is done.
func (d *driven) await(act func() error) {
	d.t.Helper()
	done := make(chan error, 1)
	go func() { done <- act() }()
	for synctest.Wait(); len(done) == 0; synctest.Wait() {
		d.Advance(time.Second / 60)
	}
	testenv.Must(d.t, <-done)
}

func (d *driven) update(lines ...string) {
	d.t.Helper()
	d.await(func() error { return d.window.Feed(d.t.Context(), strings.NewReader(strings.Join(lines, "\n"))) })
}

// expect asserts the events since the last call, without their quotes and the word event.
func (d *driven) expect(events ...string) {
	d.t.Helper()
	d.Advance(time.Second / 30)
	equalEvents(d.t, d.events, events...)
	d.events = nil
}

func (d *driven) pixel(want color.RGBA) {
	d.t.Helper()
	if got := d.Screenshot().RGBAAt(10, 10); got != want {
		d.t.Errorf("the pixel is %v, want %v", got, want)
	}
}

func (d *driven) holds(id, want string) {
	d.t.Helper()
	if got := d.FindName(id).Value(); got != want {
		d.t.Errorf("%s holds %q, want %q", id, got, want)
	}
}

func TestAFieldKeepsWhatIsTypedUntilAnUpdateSaysOtherwise(t *testing.T) {
	const field = `{"id": "name", "type": "textfield", "value": "", "focus": true}`
	drive(t, "", field, func(_ *testing.T, d *driven) {
		d.Type("db")
		d.Press("enter")
		d.expect(`{change,id:name,value:d}`, `{change,id:name,value:db}`, `{submit,id:name,value:db}`)

		d.update(`{"id": "page", "children": [{"text": "new"}, `+field+`]}`, `{"id": "name", "error": "taken"}`)
		d.Advance(10 * time.Second)
		d.Type("1")
		d.holds("name", "db1")
		d.expect(`{change,id:name,value:db1}`)

		d.update(`[{"id": "name", "value": "lost"}, {"id": "nobody"}]`)
		d.holds("name", "db1")
		d.events = nil
		for _, text := range []string{"", "x", "x", "db1"} {
			d.update(`{"id": "name", "value": "` + text + `"}`)
			d.holds("name", text)
		}
		d.update(`{"id": "name", "value": "two\nlines"}`)
		d.Advance(10 * time.Second)
		d.expect()
	})
}

func TestControlsReportTheUsersChangesAndNoOthers(t *testing.T) {
	drive(t, "", `
		{"id": "wrap", "type": "checkbox", "text": "Wrap"},
		{"id": "power", "type": "switch", "text": "Power", "value": true},
		{"id": "size", "type": "radio-group", "options": ["S", {"text": "Large", "value": "L"}], "value": "S"},
		{"id": "zone", "type": "select", "label": "Zone", "options": [1, 2, 3]},
		{"id": "level", "type": "slider", "text": "Level", "max": 1, "step": 0.25, "value": "0.5"},
		{"id": "bold", "type": "button", "text": "Bold", "value": false},
		{"type": "button", "text": "Nameless"},
		{"id": "notes", "type": "textarea", "text": "Notes", "lines": 2}`, func(t *testing.T, d *driven) {
		d.FindRole(ui.RoleCheckbox, "Wrap").Click()
		d.FindRole(ui.RoleSwitch, "Power").Click()
		d.FindRole(ui.RoleRadio, "Large").Click()
		d.FindRole(ui.RoleSelect, "Zone").Click()
		d.FindRole(ui.RoleOption, "2").Click()
		d.FindRole(ui.RoleSlider, "Level").TabTo()
		d.Press("right")
		d.FindRole(ui.RoleButton, "Bold").Click()
		d.FindRole(ui.RoleButton, "Nameless").Click()
		d.update(`{"id": "notes", "focus": true}`)
		d.Press("enter")
		d.expect(
			`{change,id:wrap,value:true}`, `{click,id:wrap}`, `{change,id:power,value:false}`, `{click,id:power}`,
			`{change,id:size,value:L}`, `{change,id:zone,value:2}`, `{change,id:level,value:0.75}`,
			`{change,id:bold,value:true}`, `{click,id:bold}`, `{click,id:page}`, `{change,id:notes,value:\n}`)
		if !d.FindName("wrap").Is(ui.StateChecked) || !d.FindRole(ui.RoleRadio, "Large").Is(ui.StateChecked) {
			t.Error("the user's choices are not shown:\n", d.Tree())
		}

		d.update(`{"id": "wrap", "value": false}`, `{"id": "size", "value": "S"}`, `{"id": "level", "value": 1}`, `{"id": "bold", "disabled": true}`)
		d.expect()
		if d.FindName("wrap").Is(ui.StateChecked) || !d.FindRole(ui.RoleRadio, "S").Is(ui.StateChecked) ||
			d.FindRole(ui.RoleSlider, "Level").Semantics().Range.Value != 1 || !d.FindName("bold").Disabled() {
			t.Error("the updates are not shown:\n", d.Tree())
		}
	})
}

func TestAnUpdateFocusesTheControlInsideAWidget(t *testing.T) {
	drive(t, "", `
		{"id": "size", "type": "radiogroup", "text": "Size", "options": ["S", "M", "L"], "value": "M"},
		{"id": "zone", "type": "select", "text": "Zone", "options": ["East", "West"], "value": "East"},
		{"id": "level", "type": "slider", "text": "Level", "step": 10, "value": 50},
		{"id": "tabs", "type": "tabs", "options": ["One", "Two"], "children": [{"type": "textfield"}, {}]},
		{"id": "more", "type": "menu", "text": "More", "items": ["Open"]}`,
		func(_ *testing.T, d *driven) {
			for _, c := range []struct{ id, keys, event string }{
				{"level", "right", `{change,id:level,value:60}`},
				{"size", "down", `{change,id:size,value:L}`},
				{"tabs", "right", `{change,id:tabs,value:Two}`},
				{"zone", "down down enter", `{change,id:zone,value:West}`},
				{"more", "down enter", `{choose,id:more,value:Open}`},
			} {
				d.update(`{"id": "` + c.id + `", "focus": true}`)
				d.Press(strings.Fields(c.keys)...)
				d.expect(c.event)
			}
			d.update(`{"id": "level", "focus": true}`)
			d.update(`{"id": "size", "focus": false}`)
			d.Press("right")
			d.update(`{"id": "level", "focus": false}`)
			d.Press("right")
			d.expect(`{change,id:level,value:70}`)
		})
}

func TestTabsKeepTheirHiddenPanelsUpToDate(t *testing.T) {
	drive(t, "", `{"id": "tabs", "type": "tabs", "options": ["One", "Two"], "children": [{"id": "a", "type": "textfield"}, {"id": "b", "text": "old"}]}`,
		func(_ *testing.T, d *driven) {
			d.update(`{"id": "a", "focus": true}`, `{"id": "b", "text": "new"}`)
			d.Type("x")
			d.FindRole(ui.RoleTab, "Two").Click()
			d.Find("new")
			d.update(`{"id": "tabs", "value": "One"}`)
			d.holds("a", "x")
			d.expect(`{change,id:a,value:x}`, `{change,id:tabs,value:Two}`)
		})
}

func TestWhatFloatsClosesByItself(t *testing.T) {
	drive(t, "", `
		{"id": "more", "type": "menu", "text": "More", "items": ["Open", "-", {"text": "Delete", "value": "rm"}]},
		{"id": "sure", "type": "dialog", "open": false, "text": "Sure?", "options": ["No", {"text": "Yes", "variant": "destructive"}]},
		{"id": "done", "type": "toast", "open": false, "text": "Deleted", "seconds": 2},
		{"children": [{"id": "tip", "type": "popup", "open": false, "children": [{"text": "A tip"}]}]}`, func(t *testing.T, d *driven) {
		d.FindRole(ui.RoleButton, "More").Click()
		d.FindRole(ui.RoleMenuItem, "Delete").Click()
		d.update(`{"id": "sure", "open": true}`)
		d.Press("escape")
		d.update(`{"id": "sure", "open": true}`)
		d.FindRole(ui.RoleButton, "Yes").Click()
		d.update(`{"id": "tip", "open": true}`)
		d.Find("A tip")
		d.Press("escape")
		d.expect(`{choose,id:more,value:rm}`, `{dismiss,id:sure}`, `{choose,id:sure,value:Yes}`, `{dismiss,id:tip}`)
		for range 3 {
			d.update(`{"id": "done", "open": true}`)
			d.Advance(time.Second)
		}
		d.expect()
		d.Advance(2 * time.Second)
		if d.expect(`{dismiss,id:done}`); d.Has("Sure?") || d.Has("Deleted") || d.Has("A tip") {
			t.Error(d.Tree())
		}
	})
}

func TestListsAndTablesFollowTheirRowsByValue(t *testing.T) {
	drive(t, "", `
		{"id": "log", "type": "list", "multiple": true, "items": ["same", "same", "other"]},
		{"id": "top", "type": "table", "columns": ["Name", {"text": "CPU", "numeric": true}], "rows": [["sh", "10%"], ["go", "9%"]], "value": "sh"}`,
		func(t *testing.T, d *driven) {
			d.All(ui.RoleOption)[1].Click()
			d.Holding(ui.Control, d.FindRole(ui.RoleOption, "other").Click)
			d.expect(`{change,id:log,value:[same],row:1}`, `{change,id:log,value:[same,other],row:2}`)

			d.FindRole(ui.RoleColumnHeader, "CPU").Click()
			d.FindRole(ui.RoleCell, "go").Click()
			d.Press("enter")
			d.expect(`{change,id:top,value:go,row:1}`, `{choose,id:top,value:go,row:1}`)
			d.update(`{"id": "top", "rows": [["vi", 100], ["cc", null], ["sh", "10%"], ["go", 11]]}`)
			if got := strings.Join(d.FindName("top").Texts(), " "); got != "Name CPU cc sh 10% go 11 vi 100" {
				t.Errorf("the table reads %s", got)
			}
			if !d.FindRole(ui.RoleCell, "go").Closest(ui.RoleRow).Is(ui.StateSelected) {
				t.Error("the selection did not follow its row")
			}
		})
}

var red, lime, blue = color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}, color.RGBA{B: 255, A: 255}

func TestStateStylesMergeLikeAnyOther(t *testing.T) {
	drive(t, "", `{"id": "a", "style": {"height": 50, "background": "red", ":hover": {"background": "lime"}, ":ACTIVE": {"background": "blue"}}}`,
		func(_ *testing.T, d *driven) {
			d.pixel(red)
			d.MoveTo(20, 20)
			d.update(`{"id": "a", "style": {"background": "#f00", ":hover": {"color": "white"}}}`)
			d.pixel(lime)
			d.Down()
			d.pixel(blue)
			d.Up()
			d.update(`{"id": "a", "style": {":hover": null}}`)
			d.pixel(red)
		})
}

func TestTheDaemonPlaysTransitionsAndKeyframes(t *testing.T) {
	drive(t, `"keyframes": {"reverse": {"from, 40%": {"background": "lime"}, "60%, to": {"background": "blue"}}},`,
		`{"id": "a", "style": {"height": 50, "background": "red", "transition": "background 1s step-end"}}`, func(t *testing.T, d *driven) {
			d.update(`{"id": "a", "style": {"background": "blue"}}`)
			d.pixel(red)
			d.Advance(time.Second)
			d.pixel(blue)

			d.update(`{"id": "a", "style": {"animation": "normal reverse 1s linear forwards"}}`)
			d.pixel(lime)
			if work := d.Measure(func() { d.Advance(2 * time.Second) }); work.Renders != 0 {
				t.Errorf("the animation cost %+v", work)
			}
			d.pixel(blue)
			d.update(`{"id": "a", "style": {"animation": "revers 1s"}}`)
			d.expect(`{error,line:1,message:column 1: unknown keyframes 'revers'; did you mean 'reverse'?}`)
		})
}

func TestUpdatesChangeTheWindow(t *testing.T) {
	drive(t, `"scheme": "light", "theme": {"a": {"light": "red", "dark": "blue"}},`, `{"style": {"height": 50, "background": "var(--a)"}}`,
		func(t *testing.T, d *driven) {
			d.update(`{"window": {"scheme": "dark", "title": "Night", "width": 300, "theme": {"b": "red"}}}`)
			d.update(`[{"window": {"title": "Lost"}}, {"window": {"slot": "elsewhere"}}]`)
			d.pixel(blue)
			if titles, width := d.Titles(), d.window.State().Width; titles[0] != "Night" || width != 300 || len(d.events) != 1 {
				t.Errorf("%v is %v wide, after %v", titles, width, d.events)
			}
			d.update(`{"window": {"theme": {"a": "lime"}}}`)
			d.pixel(lime)
			d.update(`{"window": {"theme": {"a": null}}}`)
			d.pixel(color.RGBA{27, 28, 32, 255}) // a bare dark window
		})
}

func TestNodesReportWhatTheyAreAskedTo(t *testing.T) {
	drive(t, "", `{"id": "a", "role": "log", "label": "Log", "states": ["busy"], "focusable": true, "shortcuts": ["Ctrl+S"], "scroll": 30,
		"on": ["scroll", "key", "context-click", "focus"], "style": {"height": 50, "overflow": "auto"}, "children": [{"style": {"height": 150}}]}`,
		func(t *testing.T, d *driven) {
			log := d.FindRole(ui.RoleLog, "Log")
			if !log.Is(ui.StateBusy) {
				t.Error(d.Tree())
			}
			d.Advance(time.Second)
			d.events = nil
			d.update(`{"id": "a", "scroll": "end", "focus": true}`)
			d.expect(`{focus,id:a}`, `{scroll,id:a,x:0,y:100,row:0,end:true}`)
			d.Press("ctrl+s", "alt+x")
			log.ContextClick()
			d.expect(`{shortcut,id:a,key:Ctrl+S}`, `{key,id:a,key:alt+x}`, `{context-click,id:a,x:200,y:25}`)
		})
}

func TestAWidgetReportsTheFocusOfItsControl(t *testing.T) {
	drive(t, "", `
		{"id": "name", "type": "textfield", "text": "Name", "states": "required", "on": ["focus", "blur"]},
		{"id": "size", "type": "select", "text": "Size", "options": ["S"], "on": ["focus", "blur"]},
		{"id": "hosts", "type": "list", "items": ["a"], "on": "focus"}`, func(t *testing.T, d *driven) {
		if d.Press("tab"); !d.Focus().Is(ui.StateRequired) {
			t.Error(d.Tree())
		}
		d.Press("tab", "down", "escape", "tab")
		d.expect(`{focus,id:name}`, `{blur,id:name}`, `{focus,id:size}`, `{blur,id:size}`, `{focus,id:hosts}`)
	})
}

func TestKeysThatSteerTheFocus(t *testing.T) {
	drive(t, "", `
		{"id": "code", "type": "textfield", "text": "Code", "value": "old", "focus": true, "select-all": true},
		{"keep-focus": true, "children": [{"id": "pay", "type": "button", "text": "Pay", "skip-tab": true}]},
		{"id": "pad", "focusable": true, "on": ["text", "wheel"], "children": [
			{"text": "Pad"}, {"id": "ask", "type": "popup", "open": false, "trap-focus": true, "children": {"id": "pin", "type": "editor"}}]}`,
		func(_ *testing.T, d *driven) {
			d.FindRole(ui.RoleButton, "Pay").Click()
			d.Type("1\t2")
			d.expect(`{click,id:pay}`, `{change,id:code,value:1}`, `{text,id:pad,value:2}`)
			d.Find("Pad").Scroll(0, 30)
			d.expect(`{wheel,id:pad,x:0,y:30}`)
			d.update(`{"id": "ask", "open": true}`)
			d.Type("\t3")
			d.Press("escape")
			d.update(`{"id": "code", "focus": true, "select-all": true}`)
			d.Type("4")
			d.expect(`{change,id:pin,value:3}`, `{dismiss,id:ask}`, `{change,id:code,value:4}`)
		})
}

func TestAScriptsLateClearTakesOnlyTheSubmittedLine(t *testing.T) {
	drive(t, "", `{"id": "code", "type": "textfield", "focus": true}`, func(_ *testing.T, d *driven) {
		d.Type("1\n2")
		d.update(`{"id": "code", "value": ""}`)
		d.Press("enter")
		d.expect(`{change,id:code,value:1}`, `{submit,id:code,value:1}`, `{change,id:code,value:12}`, `{change,id:code,value:2}`, `{submit,id:code,value:2}`)
	})
}

func TestLayoutHasOnlyTheNodesThatWereWritten(t *testing.T) {
	drive(t, "", `{"id": "b", "type": "button", "text": "Go", "style": {"height": 20}}, {"id": "s", "type": "split", "value": 100, "children": [{"id": "l"}, {"id": "r"}]}`,
		func(t *testing.T, d *driven) {
			var root scenefile.Box
			d.await(func() (err error) { root, err = d.window.Layout(t.Context()); return err })
			got, _ := json.Marshal(root.Children)
			const want = `[{id:b,x:0,y:0,width:400,height:20,children:[]},{id:s,x:0,y:20,width:400,height:380,children:[` +
				`{id:l,x:0,y:0,width:100,height:380,children:[]},{id:r,x:101,y:0,width:299,height:380,children:[]}]}]`
			if strings.ReplaceAll(string(got), `"`, "") != want {
				t.Errorf("%s", got)
			}
		})
}
