//go:build cgo && !wayland

package window

import (
	"fmt"
	"image"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/present"
)

// paster is a window whose clipboard's clock moves only when told to.
type paster struct {
	*testWindow
	display   *testenv.Display
	clipboard *selection
}

func newPaster(t *testing.T) paster {
	x := testenv.StartDisplay(t)
	d := run(t, x.Name, Options{})
	w := paster{open(t, x, d, "clipboard", image.Pt(50, 50)), x, d.(*desktop).system.selections[present.Clipboard]}
	w.advance(0)
	return w
}

func (w paster) advance(by time.Duration) {
	w.clipboard.post(func() {
		now := w.clipboard.now().Add(by)
		w.clipboard.now = func() time.Time { return now }
	})
}

// awaitTransfers waits until so many are unfinished.
func (w paster) awaitTransfers(want int) {
	w.t.Helper()
	testenv.Eventually(w.t, func() error {
		count := make(chan int)
		w.clipboard.post(func() { count <- len(w.clipboard.pastes) + len(w.clipboard.sends) })
		if got := <-count; got != want {
			return fmt.Errorf("%d transfers are unfinished, want %d", got, want)
		}
		return nil
	})
}

// expectPaste pastes, and fails if any other text arrives first.
func (w paster) expectPaste(text string) {
	w.t.Helper()
	w.RequestPaste(present.Clipboard)
	for _, event := range w.until(input.Paste{Text: text}) {
		if paste, ok := event.(input.Paste); ok {
			w.t.Errorf("%.40q was pasted too", paste.Text)
		}
	}
}

// longText has so many bytes, and no piece of it is like another.
func longText(size int) string {
	var text strings.Builder
	filler := strings.Repeat("é語\n", 100)
	for i := 0; text.Len() < size-2*len(filler); i++ {
		fmt.Fprint(&text, i, filler)
	}
	return text.String() + strings.Repeat(".", size-text.Len())
}

func TestClipboardCarriesTextBothWays(t *testing.T) {
	w := newPaster(t)
	for _, text := range []string{"", "naïve\x00 語\r\n🙂", longText(pieceBytes), longText(2 * pieceBytes), longText(maxPasteBytes)} {
		w.display.Copy(text)
		w.expectPaste(text)
		w.display.ChangeClipboard(func() { w.Offer(present.Clipboard, text) })
		if got := w.display.Paste(); got != text {
			t.Errorf("xclip got %d bytes, %.40q, want %d", len(got), got, len(text))
		}
		w.awaitTransfers(0)
	}
}

func TestClipboardEncodings(t *testing.T) {
	w := newPaster(t)
	w.display.ChangeClipboard(func() { w.Offer(present.Clipboard, "café") })
	for target, want := range map[string]string{
		"STRING": "caf\xe9", "text/plain;charset=utf-8": "café",
		"TARGETS": "TARGETS\nTIMESTAMP\nUTF8_STRING\ntext/plain;charset=utf-8\nTEXT\nSTRING\n",
	} {
		if got := w.display.Paste("-target", target); got != want {
			t.Errorf("%s is %q, want %q", target, got, want)
		}
	}
	if testenv.Start(t, w.display.Command("xclip", "-selection", "clipboard", "-out", "-target", "image/png")).Wait() == 0 {
		t.Error("text was offered as a picture")
	}
	w.display.Copy("th\xe9", "-target", "STRING")
	w.expectPaste("thé")
	w.display.Copy("bad\xff")
	w.expectPaste("bad\uFFFD")
}

func TestClipboardBetweenOurWindows(t *testing.T) {
	w := newPaster(t)
	w.display.Copy("older")
	source := open(t, w.display, w.Shell.(*shell).desktop, "source", image.Pt(50, 50))
	for _, text := range []string{"first", longText(1 << 20)} {
		source.Offer(present.Clipboard, text)
		w.expectPaste(text)
	}
	source.RequestPaste(present.Clipboard)
	source.Close()
	w.expectPaste(longText(1 << 20))
}

func TestUnfitPastesAreDropped(t *testing.T) {
	w := newPaster(t)
	w.RequestPaste(present.Clipboard) // there is no owner
	w.awaitTransfers(0)
	for target, data := range map[string]string{"image/png": "\x89PNG", "UTF8_STRING": longText(maxPasteBytes + 1)} {
		w.display.Copy(data, "-target", target)
		w.RequestPaste(present.Clipboard)
		w.awaitTransfers(0)
	}
	w.display.Copy("fit")
	w.expectPaste("fit")
}

func TestStoppedOwnerBlocksNothing(t *testing.T) {
	w := newPaster(t)
	owner := w.display.Copy("slow")
	owner.Signal(syscall.SIGSTOP)
	w.RequestPaste(present.Clipboard)
	w.RequestPaste(present.Clipboard)
	w.awaitTransfers(1)
	w.SetSize(image.Pt(60, 60))
	w.expect(input.Resize{Size: image.Pt(60, 60), Scale: 1})
	w.advance(pastePatience)
	owner.Signal(syscall.SIGCONT)
	w.expect(input.Paste{Text: "slow"}, input.Paste{Text: "slow"})

	owner.Signal(syscall.SIGSTOP)
	for range 2 * maxTransfers {
		w.RequestPaste(present.Clipboard)
		w.advance(2 * pastePatience)
	}
	w.awaitTransfers(maxTransfers)
	w.display.Copy("prompt")
	w.expectPaste("prompt")
}

func TestLateAnswerIsDroppedAndItsOwnerUnharmed(t *testing.T) {
	w := newPaster(t)
	for _, text := range []string{"late", longText(3 << 20)} {
		owner := w.display.Copy(text)
		owner.Signal(syscall.SIGSTOP)
		w.RequestPaste(present.Clipboard)
		w.advance(pastePatience + 1)
		w.awaitTransfers(1)
		owner.Signal(syscall.SIGCONT)
		w.awaitTransfers(0)
		if w.display.Paste() != text {
			t.Error("the owner has lost its text")
		}
		w.Offer(present.Clipboard, "next")
		w.expectPaste("next")
		owner.Wait()
	}
}
