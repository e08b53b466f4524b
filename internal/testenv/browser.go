package testenv

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"syscall"
	"testing"
	"time"
)

// Browser is a headless Chromium whose page answers requests.
type Browser struct {
	t        testing.TB
	requests chan any
	replies  chan browserReply
}

type browserReply struct {
	Answer json.RawMessage
	Error  string
}

// browserPatience bounds one answer, which may be a layout of half a million nodes.
const browserPatience = 5 * time.Minute

// answerLoop feeds requests to the page's function answer, which may be async.
const answerLoop = `<script>(async () => {
  for (let reply = {}; ;) {
    const request = await (await fetch("/exchange", {method: "POST", body: JSON.stringify(reply)})).json();
    try {
      reply = {answer: await answer(request)};
    } catch (error) {
      reply = {error: String(error)};
    }
  }
})();</script>`

// StartBrowser opens an HTML file that defines the function answer(request).
func StartBrowser(t testing.TB, file string, flags ...string) *Browser {
	t.Helper()
	page, err := os.ReadFile(file)
	Must(t, err)
	b := &Browser{t, make(chan any), make(chan browserReply, 1)}
	mux := http.NewServeMux()
	mux.HandleFunc("/exchange", b.exchange)
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		// Only an isolated page gets a clock finer than 0.1 ms.
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
		fmt.Fprintf(w, "%s%s", page, answerLoop)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)

	flags = append(flags, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--user-data-dir="+t.TempDir())
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium does not start as root otherwise
	}
	cmd := Command(t, "chromium", append(flags, server.URL)...)
	cmd.SysProcAttr.Setpgid = true
	cmd.Stderr = new(bytes.Buffer) // a pipe, so that Wait outlasts every child process
	Must(t, cmd.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	})
	b.receive() // the page is ready
	return b
}

// Ask sends request to the page as JSON, and decodes its answer.
func (b *Browser) Ask(request, answer any) {
	b.t.Helper()
	b.requests <- request
	Must(b.t, json.Unmarshal(b.receive(), answer))
}

// exchange takes the page's reply, and responds with the next request.
func (b *Browser) exchange(w http.ResponseWriter, r *http.Request) {
	var reply browserReply
	if err := json.NewDecoder(r.Body).Decode(&reply); err != nil {
		reply.Error = err.Error()
	}
	b.replies <- reply
	select {
	case request := <-b.requests:
		_ = json.NewEncoder(w).Encode(request) // a failure shows as a missing reply
	case <-b.t.Context().Done():
	}
}

func (b *Browser) receive() json.RawMessage {
	b.t.Helper()
	var reply browserReply
	select {
	case reply = <-b.replies:
	case <-time.After(browserPatience):
		reply.Error = "no reply"
	}
	if reply.Error != "" {
		b.t.Fatalf("Chromium: %s", reply.Error)
	}
	return reply.Answer
}
