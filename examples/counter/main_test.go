package main

import (
	"testing"
	"testing/synctest"

	"github.com/compositord/compositord/clientlib/uitest"
)

func TestItCountsClicksAndKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := uitest.New(t, &counter{}, uitest.Size(320, 200))
		h.Find("0")
		h.Find("Count").Click()
		h.Press("enter", "space")
		h.Find("3")
	})
}
