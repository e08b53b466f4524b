package ctl_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/compositord/compositord/internal/ctl"
	"github.com/compositord/compositord/ipc"
)

func TestCompareFollowsWindowsThatComeAndGo(t *testing.T) {
	before := ipc.Stats{
		Clients: []ipc.ClientStats{{ID: 1, Commits: 100}, {ID: 2, Commits: 50}},
		Windows: []ipc.WindowStats{{ID: 1, Client: 1, FramesPainted: 90, Stages: ipc.Stages{Paint: 400}}, {ID: 2, Client: 1, FramesPainted: 1000}},
	}
	after := ipc.Stats{
		Clients: []ipc.ClientStats{{ID: 1, Commits: 110}, {ID: 3, Commits: 4}},
		Windows: []ipc.WindowStats{
			{ID: 1, Client: 1, FramesPainted: 96, Stages: ipc.Stages{Paint: 650}},
			{ID: 4, Client: 3, FramesPainted: 3, Stages: ipc.Stages{Commit: 250, Update: 250}},
			{ID: 5, Client: 3, FramesPainted: 1, Stages: ipc.Stages{Paint: 500}},
			{ID: 6, Client: 4},
		},
	}
	want := ctl.Activity{Seconds: 2, Clients: []ctl.ClientActivity{
		{ID: 3, Busy: 0.5, PerSecond: ctl.Rates{Commits: 2, FramesPainted: 2}, Windows: []ctl.Window{{ID: 4}, {ID: 5}}},
		{ID: 1, Busy: 0.125, PerSecond: ctl.Rates{Commits: 5, FramesPainted: 3}, Windows: []ctl.Window{{ID: 1}}},
	}}
	if diff := cmp.Diff(want, ctl.Compare(before, after, 2*time.Second), cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}
