package alarm_test

import (
	"os"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/alarm"
)

func TestAnAlarmRingsOnceAtItsLatestSetting(t *testing.T) {
	for name, clock := range map[string]alarm.Clock{"runtime": alarm.Runtime, "kernel": alarm.Kernel, "quiet": alarm.QuietKernel} {
		t.Run(name, func(t *testing.T) {
			rings := make(chan time.Time, 10)
			a := alarm.New(clock, func() { rings <- time.Now() })
			defer a.Close()
			for _, wait := range []time.Duration{-time.Second, 0, 20 * time.Millisecond} {
				a.Set(time.Now().Add(time.Hour))
				at := time.Now().Add(wait)
				a.Set(at)
				if rang := <-rings; rang.Before(at) {
					t.Errorf("it rang %v early", at.Sub(rang))
				}
			}
			at := time.Now().Add(200 * time.Millisecond)
			a.Set(at)
			a.Set(time.Time{})
			if inTime := time.Now().Before(at); inTime {
				time.Sleep(time.Until(at) + 50*time.Millisecond)
				if len(rings) > 0 {
					t.Errorf("it rang %d times too often", len(rings))
				}
			}
		})
	}
}

func TestClosedAlarmsHoldNoDescriptors(t *testing.T) {
	open := func() int {
		files, err := os.ReadDir("/proc/self/fd")
		if err != nil {
			t.Fatal(err)
		}
		return len(files)
	}
	before := open()
	for range 100 {
		a := alarm.New(alarm.Kernel, func() {})
		a.Set(time.Now().Add(time.Hour))
		a.Close()
		a.Set(time.Now())
	}
	if after := open(); after > before {
		t.Errorf("%d descriptors became %d", before, after)
	}
}
