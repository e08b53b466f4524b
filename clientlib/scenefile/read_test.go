package scenefile_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

func TestMistakesHaveAPlaceAndACause(t *testing.T) {
	limits := ipc.DefaultLimits()
	limits.Depth, limits.Nodes, limits.TextBytes, limits.PathPoints = 3, 5, 8, 2
	for _, c := range [][2]string{
		{``, `1:1: the scene is empty`},
		{`{"width": -Infinity}`, `1:12: JSON has no NaN or Infinity; write a finite number, or null`},
		{`[]`, `1:1: expected a scene, which is an object with a "root", found an array`},
		{`{}`, `1:1: the scene has no "root"`},
		{`{"root": {}} {}`, `1:14: more follows the end of the JSON value`},
		{`{"root": {"text": "a"`, `1:22: root.text: the JSON ends too soon`},
		{`{"root": {},}`, `1:12: root: JSON allows no comma after the last item`},
		{"{\n// hello\n}", `2:1: JSON allows no comments`},
		{`{'root': {}}`, `1:2: malformed JSON: invalid character '\'' at start of value`},
		{"{\"title\": \"caf\xe9\"}", `1:15: malformed JSON: invalid UTF-8`},
		{`{"titel": null}`, `1:2: unknown key "titel"; did you mean "title"?`},
		{`{"root": {"type": "slider", "skip-tab": true}}`, `1:10: root: a node of type "slider" has no "skip-tab"`},
		{`{"version": 2}`, `1:13: version: the scene is in version 2 of the format, and this program reads version 1`},
		{`{"width": 0}`, `1:11: width: a window's size must be positive; leave it out to fit the content`},
		{`{"width": 1e99}`, `1:11: width: expected a finite number, found "1e99"`},
		{`{"scheme": "drak"}`, `1:12: scheme: unknown scheme "drak"; did you mean "dark"?`},
		{`{"theme": {"a": {"light": "red"}}}`, `1:17: theme.a: a theme colour needs both "light" and "dark", or is one colour`},
		{`{"theme": {"a": "var(--b)"}}`, `1:17: theme.a: a theme colour cannot refer to another colour`},
		{`{"theme": {"a": "red", "--a": "red"}}`, `1:24: theme: duplicate token "a"`},

		{"{\"root\": {\"children\": [{}, {},\r\n {\"id\": \"é\", \"style\": {\"pading\": 1}}]}}",
			`2:24: root.children[2].style: unknown property "pading"; did you mean "padding"?`},
		{`{"root": {"style": {"gap": -1}}}`, `1:28: root.style.gap: -1 is negative, which is not allowed here`},
		{`{"root": {"style": {"gap": [1]}}}`, `1:28: root.style.gap: expected a string or a number, found an array`},
		{`{"root": {"style": "gap: 1"}}`, `1:20: root.style: expected an object of CSS properties, found a string`},
		{`{"root": {"padding": 1}}`, `1:11: root: unknown key "padding"; properties go inside "style"`},
		{`{"root": {"hidden": true}}`, `1:11: root: unknown key "hidden"; hide a node with "style": {"display": "none"}`},
		{`{"root": {"childern": []}}`, `1:11: root: unknown key "childern"; did you mean "children"?`},
		{`{"root": {"children": ["a"]}}`, `1:24: root.children[0]: expected a node, which is an object, found a string`},
		{`{"root": {"text": true}}`, `1:19: root.text: expected a string or a number, found true`},
		{`{"root": {"text": "a", "text": "b"}}`, `1:24: root.text: duplicate key "text"`},
		{`{"root": {"id": ""}}`, `1:17: root.id: a name is 1 to 256 bytes long`},
		{`{"root": {"id": "a", "children": [{"id": "a"}]}}`, `1:35: root.children[0]: duplicate id "a"; it is also at 1:10`},
		{`{"root": {"type": "imgae"}}`, `1:19: root.type: unknown type "imgae"; did you mean "image"?`},
		{`{"root": {"text": "a", "children": [{}]}}`, `1:10: root: a node of type "text" has no "children"; that is for "type": "box"`},
		{`{"root": {"d": "M0 0"}}`, `1:10: root: a node of type "box" has no "d"; that is for "type": "path"`},
		{`{"root": {"text": "a", "spans": []}}`, `1:24: root: a node cannot have both "text" and "spans"`},
		{`{"root": {"spans": [{}]}}`, `1:21: root.spans[0]: a span needs a "text"`},
		{`{"root": {"points": [[1]]}}`, `1:22: root.points[0]: expected a point such as [10, 8], found 1 numbers`},
		{`{"root": {"view-box": "0 0 0 1"}}`, `1:23: root.view-box: a view box's width and height must be positive`},
		{`{"root": {"src": "a.png"}}`, `1:18: root.src: image files cannot be used here`},

		{`{"root": {"text": "a", " text ": "b"}}`, `1:24: root: duplicate key "text"`},
		{`{"root": {"hover": {}}}`, `1:11: root: unknown key "hover"; write ":hover" inside "style"`},
		{`{"root": {"on": ["key"]}}`, `1:10: root: a node needs an "id" to report events`},
		{`{"root": {"shortcuts": ["crtl+s"]}}`, `1:25: root.shortcuts[0]: unknown modifier "crtl"; did you mean "ctrl"?`},
		{`{"root": {"type": "checkbox", "value": "yes"}}`, `1:10: root: the "value" of a checkbox: expected true or false, found "yes"`},
		{`{"root": {"type": "slider", "min": 100}}`, `1:10: root: "min" must be less than "max"`},
		{`{"root": {"type": "split", "children": [{}, {}, {}]}}`, `1:10: root: a node of type "split" has room for 2; put more children in a box`},
		{`{"root": {"type": "slot"}}`, `1:10: root: a node of type "slot" needs "name"`},
		{`{"keyframes": {"k": {"half": {}}}}`, `1:22: keyframes.k: expected from, to or a percentage up to 100%, found "half"`},

		{`{"root": {"text": "123456789"}}`, `1:11: root: text is 9 bytes; the limit is 8 (limits.text_bytes)`},
		{`{"root": {"d": "M0 0 1 1 2 2"}}`, `1:11: root: path has 3 points; the limit is 2 (limits.path_points)`},
		{`{"root": {"children": [{},{},{},{},{}]}}`, `1:36: root.children[4]: scene has 6 nodes; the limit is 5 (limits.nodes)`},
		{`{"root":` + strings.Repeat(`{"children":[`, 100000), `1:48: root.children[0].children[0].children[0]: tree is 4 deep; the limit is 3 (limits.depth)`},
	} {
		_, err := scenefile.Read(strings.NewReader(c[0]), scenefile.Options{Name: "s.json", Limits: limits})
		if want := "s.json:" + c[1]; err == nil || err.Error() != want {
			t.Errorf("%.80s\n got %v\nwant %s", c[0], err, want)
		}
	}
}

func TestTheDaemonsRefusalOfAFileHasAPlace(t *testing.T) {
	limits := ipc.DefaultLimits()
	limits.TextBytes = 2
	d := startDaemon(t, limits)
	for source, want := range map[string]string{
		`{"root": {"children": [{"text": "long"}]}}`: "scene:1:24: root.children[0]: text is 4 bytes",
		`{"root": {"id": "a", "text": "long"}}`:      "scene:1:10: root: text is 4 bytes",
		`{"width": 1e6, "root": {}}`:                 "scene: window size",
	} {
		if _, err := d.open(source, scenefile.Options{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = `{"children": [{"id": "7", "text": "1.50", "style": {"color": "#ff0000", "padding": "4px"}}, {}]}`
	messy := "{\"width\": \"200px\", \"height\": 1e2, \"title\": null, \"root\": {\"children\": [\r\n" +
		`{"id": 7, "type": "TEXT", "text": 1.50, "children": [], "style": {"Color": " RED ", "padding": 4, "gap": null}}, {"style": null}]}}` + "\r\n\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(messy)
	testenv.Must(t, err)
	for _, source := range []string{messy, "\ufeff" + messy, utf16} {
		s, err := startDaemon(t, ipc.Limits{}).open(source, scenefile.Options{})
		testenv.Must(t, err)
		s.equals(clean)
	}
}

func TestEveryOrdinaryColourForm(t *testing.T) {
	s := show(t, `{"id": "a"}`)
	for want, forms := range map[color.RGBA][]string{
		{102, 51, 153, 255}: {
			"rebeccapurple", " RebeccaPurple ", "#639", "#639F", "#663399", "#663399ff", "rgb(102,51,153)", "RGB( 102 , 51 , 153 )",
			"rgb(102 51 153)", "rgb(40%, 20%, 60%)", "rgb(102.0 51 153/1)", "rgba(102, 51, 153, 100%)", "rgba(102, 51, 153)", "hsl(270, 50%, 40%)",
			"HSL(270DEG 50% 40%)", "hsl(0.75turn 50 40)", "hsl(-90 50% 40% / 1)", "hsla(270, 50%, 40%, 1)", "hwb(270 20% 40%)", "lab(32.39% 38.42 -47.69)",
			"lch(32.39 61.24 308.86)", "oklab(0.4403 0.0882 -0.1339)", "oklch(44.03% 0.1603 303.37)", "color(srgb 0.4 0.2 0.6)", "#639;", "VAR( --none , #639 )",
		},
		{153, 153, 153, 255}: {"#0006", "rgba(0, 0, 0, .4)", "rgb(0 0 0 / 40%)", "hsl(none 0% 0% / 0.4)"},
		{255, 0, 0, 255}:     {"rgb(300, -5, 0)", "rgb(100% 0 0)"},
		{0, 0, 0, 255}:       {"currentColor"},
		{255, 255, 255, 255}: {"Transparent"},
	} {
		for _, form := range forms {
			events := s.feed(`{"id": "a", "style": {"background": "lime"}}`, fmt.Sprintf(`{"id": "a", "style": {"background": %q}}`, form))
			if got := s.frame().RGBAAt(1, 1); got != want {
				t.Errorf("%s is %v, want %v %v", form, got, want, events)
			}
		}
	}
}

func TestScenesThatLookAlike(t *testing.T) {
	const square = `{"children": [{"style": {"width": 20, "height": 20, "background": "#00f"}}]}`
	d := startDaemon(t, ipc.Limits{})
	for _, c := range [][2]string{
		{square, `"root": {"children": [{"type": "path", "d": "M0 0h2v2H0z", "view-box": [0, 0, 2, 2], "style": {"width": 20, "height": 20, "fill": "blue"}}]}`},
		{square, `"root": {"type": "path", "points": [[0, 0], [20, 0], "20,20", [0, 20]], "style": {"fill": "blue"}}`},
		{square, `"scheme": "dark", "theme": {"a": {"light": "red", "dark": "blue"}}, "root": ` + strings.Replace(square, "#00f", "var(--a)", 1)},
		{square, `"theme": {"--a": "blue"}, "root": ` + strings.Replace(square, "#00f", "var(--a, red)", 1)},
		{square, `"root": {"children": [{"style": {"padding-left": 20, "padding-right": 0, "padding": 10, "height": 20, "background": "blue"}}]}`},
		{square, `"theme": {"a": null}, "root": {"children": {"style": {"width": 20, "height": 20, "background": "var(--a, blue)"}}}`},
		{`{"text": "a"}`, `"root": {"spans": {"text": "a", "style": null}}`},
		{`{"text": "<b>1</b>", "style": {"color": "red"}}`, `"root": {"spans": ["", {"text": "<b>1</b>", "style": {"color": "red"}}]}`},
	} {
		s, err := d.open(`{"width": 200, "height": 100, `+c[1]+`}`, scenefile.Options{})
		testenv.Must(t, err)
		pixeltest.Equal(t, s.frame(), d.show(c[0]).frame())
	}
}

func writeImage(t *testing.T, path string, c color.Color, encode func(io.Writer, image.Image) error) {
	var file bytes.Buffer
	testenv.Must(t, encode(&file, image.NewPaletted(image.Rect(0, 0, 6, 4), color.Palette{c})))
	testenv.Must(t, os.WriteFile(path, file.Bytes(), 0o600))
}

func TestImages(t *testing.T) {
	dir, black, blue := t.TempDir(), color.RGBA{A: 255}, color.RGBA{B: 255, A: 255}
	writeImage(t, filepath.Join(dir, "a.png"), black, png.Encode)
	writeImage(t, filepath.Join(dir, "a.gif"), black, func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) })
	writeImage(t, filepath.Join(dir, "a.jpg"), black, func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) })
	webp, err := filepath.Abs("testdata/black.webp")
	testenv.Must(t, err)
	testenv.Must(t, os.WriteFile(filepath.Join(dir, "a.svg"), []byte("<svg/>"), 0o600))

	limits := ipc.DefaultLimits()
	limits.ImageBytes = 1000
	s, err := startDaemon(t, limits).open(`{"root": {"id": "i", "type": "image", "src": "a.png"}}`, scenefile.Options{ImageDir: dir, Limits: limits})
	testenv.Must(t, err)
	shows := func(src string, want color.RGBA) {
		t.Helper()
		s.update(fmt.Sprintf(`{"id": "i", "src": %q}`, src))
		if frame := s.frame(); frame.Rect.Max != image.Pt(6, 4) || frame.RGBAAt(3, 2) != want {
			t.Errorf("%s shows %v in %v", src, frame.RGBAAt(3, 2), frame.Rect)
		}
	}
	for _, src := range []string{"a.gif", "a.jpg", webp, "a.png"} {
		shows(src, black)
	}
	commits := s.app.Metrics().Commits
	if shows("a.png", black); s.app.Metrics().Commits != commits {
		t.Error("an unchanged file was sent again")
	}
	writeImage(t, filepath.Join(dir, "new.png"), blue, png.Encode)
	testenv.Must(t, os.Rename(filepath.Join(dir, "new.png"), filepath.Join(dir, "a.png")))
	shows("a.png", blue)

	var large bytes.Buffer
	testenv.Must(t, png.Encode(&large, image.NewGray(image.Rect(0, 0, 100, 100))))
	testenv.Must(t, os.WriteFile(filepath.Join(dir, "large.png"), large.Bytes(), 0o600))
	testenv.Must(t, os.WriteFile(filepath.Join(dir, "wide.gif"), []byte("GIF89a\x01\x20\x01\x00\x00\x00\x00"), 0o600))
	for src, want := range map[string]string{
		"wide.gif": "wide.gif': it is 8193×1; a side may be at most 8192",
		"none.png": "no such file", ".": "not a regular file", "a.svg": "not a PNG, JPEG", "large.png": "40000 bytes; the limit is 1000",
	} {
		if events := s.feed(`{"id": "i", "src": "` + src + `"}`); len(events) != 1 || !strings.Contains(events[0], want) {
			t.Errorf("%s gives %v", src, events)
		}
	}
}

// rows returns a root with n children, each with an id.
func rows(n int) string {
	var root strings.Builder
	root.WriteString(`{"id": "list", "style": {"flex-direction": "column", "overflow": "hidden"}, "children": [`)
	for i := range n {
		fmt.Fprintf(&root, `{"id": "r%d", "text": "%d", "style": {"height": 20, "flex": "none"}},`, i, i)
	}
	return root.String() + "{}]}"
}

func TestWeightsCoverTheHeap(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	const count = 5000
	numbered := func(format string) (items string) {
		all := make([]string, count)
		for i := range all {
			all[i] = fmt.Sprintf(format, i)
		}
		return strings.Join(all, ",")
	}
	for _, root := range []string{
		`{"children": [` + numbered(`{"id": %d}`) + `]}`,
		`{"children": [` + numbered(`{"style": {"border": "%dpx solid"}}`) + `]}`,
		`{"type": "list", "items": [` + numbered(`%d`) + `]}`,
		`{"type": "table", "columns": 1, "rows": [` + numbered(`[%d]`) + `]}`,
		`{"spans": [` + numbered(`%d`) + `]}`,
		`{"type": "path", "d": "M0 0` + strings.Repeat("h1", count) + `"}`,
	} {
		source, before, reserved := `{"root": `+root+`}`, heap(), 0
		scene, err := scenefile.Read(strings.NewReader(source), scenefile.Options{Reserve: func(bytes int) error { reserved = bytes; return nil }})
		testenv.Must(t, err)
		if used := heap() - before; used > reserved || used > scenefile.Weigh([]byte(source)) {
			t.Errorf("%.50s takes %d bytes, and reserves %d", root, used, reserved)
		}
		runtime.KeepAlive(scene)
	}
}

func BenchmarkRead100000Nodes(b *testing.B) {
	source := `{"root": ` + rows(100000) + `}`
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		_, err := scenefile.Read(strings.NewReader(source), scenefile.Options{})
		testenv.Must(b, err)
	}
}
