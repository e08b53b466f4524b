package renderer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/testenv"
)

func TestAGPUThatStaysAwayAfterALossGivesWayToTheCPU(t *testing.T) {
	t.Setenv("VK_DRIVER_FILES", t.TempDir())
	t.Setenv("VK_ICD_FILENAMES", t.TempDir())
	record := Record(filepath.Join(t.TempDir(), "losses"))
	if _, _, err := record.Open(GPU); err == nil {
		t.Error("a GPU that was never there is no error")
	}
	record.NoteLoss()
	if painter, why, err := record.Open(GPU); err != nil || painter.Name() != "cpu" || !strings.Contains(why, "no adapter") {
		t.Errorf("after a loss: %v, %q, %v", painter, why, err)
	}
	long := time.Now().Add(-memory)
	testenv.Must(t, os.Chtimes(string(record), long, long))
	if _, _, err := record.Open(GPU); err == nil {
		t.Error("an old loss is remembered")
	}
}
