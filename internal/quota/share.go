package quota

// Share is a semaphore that serves its waiters in order, which a mutex does not.
// Its capacity is the number that may hold it at once.
type Share chan struct{}

// Lock waits for a turn.
func (s Share) Lock() { s <- struct{}{} }

// Unlock ends a turn.
func (s Share) Unlock() { <-s }

// Pass waits for a turn, and does nothing with it.
func (s Share) Pass() {
	s <- struct{}{}
	<-s
}
