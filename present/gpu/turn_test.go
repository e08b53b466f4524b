package gpu

import (
	"testing"
	"testing/synctest"
)

func TestEvenAnUnusedCanvasWaitsForAStuckDeviceAsItCloses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		opened, err := Open(Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer opened.Close()
		canvas, _ := opened.NewCanvas(nil)
		turn, closed := opened.(*painter).turn, make(chan bool, 1)
		turn.Lock()
		go func() { canvas.Close(); closed <- true }()
		if synctest.Wait(); len(closed) > 0 {
			t.Error("it closed out of turn, so the watchdog would learn nothing from it")
		}
		turn.Unlock()
		<-closed
	})
}
