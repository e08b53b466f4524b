package scripts

import (
	"sync"

	"github.com/compositord/compositord/internal/quota"
)

// share is one scene's part of its client's memory. It is safe for concurrent use.
type share struct {
	mu    sync.Mutex
	claim quota.Claim
}

func (s *share) resize(bytes int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.claim.Resize(bytes)
}

// release gives it all back. Updates that are still under way then count for nothing.
func (s *share) release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.claim.Set(0)
	s.claim.Meter = nil
}
