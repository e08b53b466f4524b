package alarm

import (
	"context"
	"time"
)

// Sleep reports whether it has slept for all of d, before ctx ended. It is for
// waits that need not be exact, and uses the runtime's clock.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
