//go:build desktop

package e2e

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/widget"
	"github.com/compositord/compositord/internal/testenv"
)

// reader returns the command for one function of a real AT-SPI client, which makes its own assertions.
func (d *desk) reader(function string, args ...string) *exec.Cmd {
	return d.session.Python(append([]string{"testdata/reader.py", function}, args...)...)
}

func TestDesktopReaderFillsInTheSettings(t *testing.T) {
	d := startDesk(t, testenv.Accessibility)
	var saved strings.Builder
	cmd := d.daemon.Client("examples/settings")
	cmd.Stdout = &saved
	app := testenv.Start(t, cmd)
	d.x.Find("Settings")
	if strings.Contains(d.session.Busctl("list", "--acquired"), "org.a11y") {
		t.Error("the daemon has started the accessibility bus, which nobody uses")
	}
	d.session.SetAccessibility(true)
	testenv.Output(t, d.reader("settings", fmt.Sprint(app.PID())))
	app.Stop()
	const want = `{"name":"Zoë 山田","email":"zoe@example.org","language":"Svenska","appearance":"Dark","notifications":true,"volume":35,"digest":true}`
	if got := strings.TrimSpace(saved.String()); got != want {
		t.Errorf("the app saved\n%s, want\n%s", got, want)
	}
	testenv.Output(t, d.reader("applications"))
}

// exhibit has one of each thing that a reader treats in a way of its own.
type exhibit struct {
	ui.Base
	rows     int
	numbers  []int
	secret   string
	selected widget.Selection
}

func (e *exhibit) Render() ui.Child {
	var roles []ui.Child
	for role := ui.RoleButton; role <= ui.RoleChart; role++ {
		roles = append(roles, ui.Box().Role(role).Label(role.String()))
	}
	return widget.Page(
		ui.Editor("Één 😀 two. Three four five six seven\n\nlast").Multiline().Label("notes").Width(160).Height(120).Name("notes-id"),
		ui.Editor(e.secret).Secret().Label("password").OnChange(func(text string) { e.secret = text }),
		ui.Editor("fixed").ReadOnly().Label("read-only"),
		ui.Text("bad \xff\x00 bytes").Selectable(),
		ui.Textf("the secret is %d bytes", len(e.secret)),
		widget.Button{Label: "grow", OnClick: func() { e.rows++ }},
		ui.List(e.rows, func(i int) ui.Child { return ui.Row(ui.Textf("row %d", i)) }).RowHeight(20).Height(100).Label("long"),
		ui.Of(widget.List[string]{Label: "fruit", Items: []string{"apple", "pear"}, Selection: &e.selected}).Height(80),
		widget.Slider{Label: "level"},
		ui.Of(widget.Table[int]{Label: "squares", Rows: e.numbers, Columns: []widget.Column[int]{
			{Title: "n", Text: strconv.Itoa}, {Title: "square", Text: func(n int) string { return strconv.Itoa(n * n) }},
		}}).Height(120).Shrink(0),
		ui.Box(roles...).Label("roles"),
	)
}

func TestDesktopReaderSeesEverything(t *testing.T) {
	d := startDesk(t, testenv.Accessibility)
	d.session.SetAccessibility(true)
	numbers := make([]int, 1000)
	for i := range numbers {
		numbers[i] = i
	}
	connect(t, d.daemon, "exhibit").Open(ui.Window{Title: "Exhibit", Width: 400, Height: 680}, &exhibit{rows: 1_000_000, numbers: numbers, secret: "hunter2"})
	connect(t, d.daemon, "second").open("panel")
	connect(t, d.daemon, "windowless")
	shown := d.x.Find("Exhibit")
	d.x.Xdotool("windowactivate --sync %v", shown)
	corner := shown.Bounds().Min
	for _, args := range [][]string{
		{"applications", "exhibit", "second"}, {"definitions"}, {"geometry", fmt.Sprint(corner.X), fmt.Sprint(corner.Y)},
		{"text"}, {"editing"}, {"secret"}, {"lists"}, {"tables"}, {"bad_calls"},
	} {
		testenv.Output(t, d.reader(args[0], args[1:]...))
	}
	if said := d.daemon.Stderr(); strings.Contains(said, "panicked") {
		t.Error("a call panicked")
	}

	d.session.SetAccessibility(false)
	testenv.Output(t, d.reader("applications"))
	d.session.SetAccessibility(true)
	testenv.Output(t, d.reader("applications", "exhibit", "second"))
}
