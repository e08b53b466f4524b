package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

var small = uitest.Size(640, 240)

// entries returns the lines "entry N" from first to last.
func entries(first, last int) []byte {
	var text []byte
	for n := first; n <= last; n++ {
		text = append(strconv.AppendInt(append(text, "entry "...), int64(n), 10), '\n')
	}
	return text
}

// piped shows a viewer of what the test writes.
func piped(t *testing.T, size int64, follow bool) (h *uitest.Harness, write func(string), end func(error)) {
	reader, writer := io.Pipe()
	t.Cleanup(func() { writer.Close() })
	h = uitest.New(t, newViewer(source{name: "test.log", reader: reader, size: size}, follow), small)
	write = func(text string) {
		go io.WriteString(writer, text) //nolint:errcheck // the window shows whether it arrived
		h.Advance(time.Second)
	}
	return h, write, func(err error) {
		writer.CloseWithError(err)
		h.Settle()
	}
}

func TestAMillionLinesShowAtOnceAndAreSearchedAndCopied(t *testing.T) {
	text := string(entries(1, 1_000_000))
	synctest.Test(t, func(t *testing.T) {
		h, write, end := piped(t, int64(len(text)), false)
		write(text[:len(text)/50])
		if done := h.Find("Reading").Semantics().Range.Value; !h.Find("entry 1").Visible() || done < 1 || done > 2 {
			t.Errorf("after 2%% of the file, the window holds:\n%s", h.Tree())
		}
		work := h.Measure(func() { write(text[len(text)/50:]); end(nil) })
		if h.Find("1,000,000 lines"); h.Has("Reading") || work.Rows > 2000 || work.BytesSent > 10_000 {
			t.Errorf("the rest cost %+v", work)
		}

		h.Find("Search").Type("RY 99999")
		for _, step := range []struct{ key, matches, row string }{
			{"", "1 of 11", "entry 99999"}, {"enter", "2 of 11", "entry 999990"}, {"shift+f3", "1 of 11", "entry 99999"}, {"shift+f3", "11 of 11", "entry 999999"},
		} {
			if h.Press(strings.Fields(step.key)...); h.FindName("matches").Text() != step.matches || !h.Find(step.row).Visible() {
				t.Fatalf("after %q, the window holds:\n%s", step.key, h.Tree())
			}
		}

		// A drag whose first row scrolls away, and so ceases to exist.
		from := h.Find("entry 999997").Bounds()
		h.MoveTo(from.X+from.Width-1, from.Y+5)
		h.Down()
		h.Find("Log").Scroll(0, -6000)
		h.MoveTo(from.X+1, 100)
		h.Up()
		h.Press("ctrl+c")
		copied := h.Clipboard()
		if h.Has("entry 999997") || strings.Count(copied, "\n") < 250 || !strings.HasSuffix(copied, "entry 999997") || !strings.Contains(text, "\n"+copied) {
			t.Errorf("copied %d bytes: %.40q", len(copied), copied)
		}
	})
}

func TestFollowingKeepsTheLastLineInView(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, write, end := piped(t, 0, true)
		write(string(entries(1, 500)) + "half")
		if !h.Find("half").Visible() {
			t.Error("an unfinished line is not in view")
		}
		write(" a line, " + strings.Repeat("which wraps ", 12) + "\n")
		if last := h.FindText("half a line"); !last.Visible() || last.Bounds().Height < 40 || h.Has("half") {
			t.Errorf("the window holds:\n%s", h.Tree())
		}
		h.Find("Follow").Click()
		if write(string(entries(502, 900))); !h.Find("entry 500").Visible() {
			t.Error("it moved while not following")
		}
		if h.Find("Follow").Click(); !h.Find("entry 900").Visible() {
			t.Error("following does not go to the end")
		}
		if work := h.Measure(func() { h.Advance(time.Minute) }); work.Renders != 0 || work.BytesSent != 0 {
			t.Errorf("waiting cost %+v", work)
		}
		end(errors.New("the disk failed"))
		h.FindRole(ui.RoleAlert, "the disk failed")
	})
}

func TestMatchesAreHighlightedAlsoInLinesThatArriveLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, write, _ := piped(t, 0, false)
		write("one needle\nplain\nnee")
		plain, before := h.Find("plain").Screenshot(), h.Find("one needle").Screenshot()
		h.Find("Search").Type("needle")
		if !bytes.Equal(plain.Pix, h.Find("plain").Screenshot().Pix) || bytes.Equal(before.Pix, h.Find("one needle").Screenshot().Pix) {
			t.Error("the highlight is not on the match alone")
		}
		write("dle\n")
		h.Find("1 of 2")
	})
}

func TestLinesAreTheSameHoweverTheyAreSavedOrRead(t *testing.T) {
	long := strings.Repeat("é", longestRow/2-1) + "x€"
	plain := strings.Repeat("x", longestRow-2)
	text := "\uFEFFfirst\r\n\n\x1b[31mr\x1b]8;;file:///a\x1b\\ed\x1b]8;;\a\x1b(B\x1b[m \xff\n" + long + "\n" + plain + "\x1b[31mred\nlast"
	want := []line{{"first", 1}, {"", 2}, {"red \uFFFD", 3}, {strings.TrimSuffix(long, "€"), 4}, {"€", 0}, {plain, 5}, {"red", 0}, {"last", 6}}
	for _, reader := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
		log, chunks := &logView{}, make(chan chunk)
		go source{reader: reader}.read(t.Context(), chunks)
		for c := range chunks {
			log.add(c)
		}
		if !slices.Equal(log.lines, want) || log.count() != "6 lines" {
			t.Errorf("got %s: %.40v", log.count(), log.lines)
		}
	}
}

func TestALineOfSeveralRowsIsSearchedAndCopiedAsOne(t *testing.T) {
	long := strings.Repeat("word ", longestRow/5) + "needle in it"
	for _, text := range []string{"first\n" + long, long + "\n" + string(entries(1, 300)) + long} { // the daemon's copy, and the app's
		synctest.Test(t, func(t *testing.T) {
			h, write, _ := piped(t, 0, false)
			write(text)
			if h.Press("ctrl+a", "ctrl+c"); h.Clipboard() != text {
				t.Errorf("copied %d bytes of %d", len(h.Clipboard()), len(text))
			}
			h.Find("Search").Type("needle")
			h.Find(fmt.Sprint("1 of ", strings.Count(text, "needle")))
		})
	}
}

func TestWhatIsNotUTF8TextIsNamed(t *testing.T) {
	for start, want := range map[string]string{"\x1f\x8b\x08": "compressed", "\xff\xfea\x00": "UTF-16"} {
		synctest.Test(t, func(t *testing.T) {
			h, write, _ := piped(t, 0, false)
			write(start)
			h.FindText(want)
			h.Find("0 lines")
		})
	}
}

func TestARealFileIsFollowedAsItGrowsAndIsTruncatedAndRotated(t *testing.T) {
	t.Chdir(t.TempDir())
	shell := func(script string) {
		if out, err := exec.CommandContext(t.Context(), "sh", "-ec", script).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", script, err, out)
		}
	}
	shell("mkdir logs; touch logs/app; ln -s logs/app current")
	file, err := openFile("current")
	if err != nil {
		t.Fatal(err)
	}
	log, chunks := &logView{}, make(chan chunk)
	t.Cleanup(func() {
		for range chunks { // until the reader has ended
		}
		file.Close()
	})
	go file.source().read(t.Context(), chunks)
	for _, step := range []struct{ script, want string }{
		{`printf 'one\ntw' >>logs/app`, "{one 1} {tw 2}"},
		{`printf 'o\nthree' >>logs/app`, "{one 1} {two 2} {three 3}"},
		{`echo cut >logs/app`, "{three 3} {cut 1}"},
		{`mv logs/app logs/app.1; touch logs/app; echo late >>logs/app.1`, "{cut 1} {late 2}"},
		{`echo later >>logs/app.1; echo new >>logs/app`, "{late 2} {later 3} {new 1}"},
		{`echo more >>logs/app`, "{new 1} {more 2}"},
		{`rm logs/app; echo again >logs/app`, "{more 2} {again 1}"},
		{`mkdir other; echo linked >other/app; ln -sf other/app current`, "{again 1} {linked 1}"},
		{`echo last >>other/app`, "{linked 1} {last 2}"},
	} {
		for shell(step.script); !strings.HasSuffix(fmt.Sprint(log.lines), step.want+"]"); {
			select {
			case c := <-chunks:
				log.add(c)
			case <-time.After(time.Minute):
				t.Fatalf("after %s: got %v, want it to end in %s", step.script, log.lines, step.want)
			}
		}
	}
	if _, err := openFile(t.TempDir()); err == nil || !strings.Contains(err.Error(), "is a directory") {
		t.Errorf("a directory gave %v", err)
	}
}
