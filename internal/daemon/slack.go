package daemon

// While any goroutine runs, the runtime's monitor thread wakes every 20 µs, which
// adds a sixth to the cost of a frame. With timer slack the kernel lets it sleep a
// millisecond at a time. That thread starts before any Go code and inherits its
// slack, so only a constructor can set it. Frames are timed by a timerfd, which has none.

/*
#include <sys/prctl.h>

__attribute__((constructor)) static void relaxTimers(void) { prctl(PR_SET_TIMERSLACK, 1000000UL); }
*/
import "C"
