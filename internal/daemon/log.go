package daemon

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"

	"github.com/coreos/go-systemd/v22/journal"
)

// NewLog returns a log of key=value lines on standard error or, if that leads
// to the journal, of entries with a field for each key.
func NewLog(level slog.Level) *slog.Logger {
	if journaled, _ := journal.StderrIsJournalStream(); journaled {
		return slog.New(journalHandler{level: level})
	}
	return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
}

type journalHandler struct {
	level  slog.Level
	prefix string // of the keys in the open groups
	attrs  []slog.Attr
}

func (h journalHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }

func (h journalHandler) WithGroup(name string) slog.Handler {
	h.prefix += name + "_"
	return h
}

func (h journalHandler) WithAttrs(attrs []slog.Attr) slog.Handler { return h.with(attrs...) }

func (h journalHandler) with(attrs ...slog.Attr) journalHandler {
	h.attrs = slices.Clip(h.attrs)
	for _, attr := range attrs {
		h.attrs = append(h.attrs, slog.String(h.prefix+attr.Key, attr.Value.Resolve().String()))
	}
	return h
}

var priorities = map[slog.Level]journal.Priority{
	slog.LevelDebug: journal.PriDebug, slog.LevelInfo: journal.PriInfo, slog.LevelWarn: journal.PriWarning, slog.LevelError: journal.PriErr,
}

func (h journalHandler) Handle(_ context.Context, record slog.Record) error {
	for attr := range record.Attrs {
		h = h.with(attr)
	}
	// The message has the values too, since that is all that journalctl shows unasked.
	message, fields := []string{record.Message}, map[string]string{"SYSLOG_IDENTIFIER": "compositord"}
	for _, attr := range h.attrs {
		message = append(message, fmt.Sprintf("%s=%q", attr.Key, attr.Value))
		fields["COMPOSITORD_"+strings.ToUpper(attr.Key)] = attr.Value.String()
	}
	return journal.Send(strings.Join(message, " "), priorities[record.Level], fields)
}
