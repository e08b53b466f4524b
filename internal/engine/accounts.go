package engine

import (
	"runtime"
	"sync"

	"github.com/compositord/compositord/internal/quota"
)

// accounts holds what clients share with others of their user or process.
type accounts struct {
	totals      Totals
	connections *quota.Meter

	mu        sync.Mutex
	users     map[uint32]*user
	processes map[Peer]*process
}

type user struct{ connections, windows, memory, textures *quota.Meter }

// process is what shares out the processor. However many connections and windows
// a process has, their work takes turns, so it leaves half of the cores to others.
type process struct {
	peer Peer
	refs int // under the accounts' lock
	// work is for commits and frames. Queries wait for frames, so they have their own.
	work, queries quota.Share
}

func newAccounts(totals Totals) *accounts {
	return &accounts{
		totals: totals, connections: quota.New("connections", "the daemon's connections", totals.Connections, nil),
		users: map[uint32]*user{}, processes: map[Peer]*process{},
	}
}

func (a *accounts) user(uid uint32) *user {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.users[uid] == nil {
		a.users[uid] = &user{
			connections: quota.New("user_connections", "the user's connections", a.totals.UserConnections, a.connections),
			windows:     quota.New("user_windows", "the user's windows", a.totals.UserWindows, nil),
			memory:      quota.New("user_memory_bytes", "the bytes of the user's messages and trees", a.totals.UserMemoryBytes, nil),
			textures:    quota.New("user_gpu_bytes", "the bytes of the user's frames, images and glyphs", a.totals.UserGPUBytes, nil),
		}
	}
	return a.users[uid]
}

// meters returns those of a new client of u.
func (a *accounts) meters(u *user) (memory, textures *quota.Meter) {
	return quota.New("memory_bytes", "the bytes of the client's messages and trees", a.totals.MemoryBytes, u.memory),
		quota.New("gpu_bytes", "the bytes of the client's frames, images and glyphs", a.totals.GPUBytes, u.textures)
}

// enter returns a peer's process, which the caller must leave. Peers whose process
// the kernel does not name, as from another PID namespace, each count as one.
func (a *accounts) enter(peer Peer) *process {
	a.mu.Lock()
	defer a.mu.Unlock()
	p := a.processes[peer]
	if p == nil {
		p = &process{peer: peer, work: make(quota.Share, max(1, runtime.GOMAXPROCS(0)/2)), queries: make(quota.Share, 1)}
		if peer.PID != 0 {
			a.processes[peer] = p
		}
	}
	p.refs++
	return p
}

func (a *accounts) leave(p *process) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if p.refs--; p.refs == 0 {
		delete(a.processes, p.peer)
	}
}

// Memory returns a meter for what the daemon holds, outside the engine, for a client of a user.
func (e *Engine) Memory(uid uint32) *quota.Meter {
	memory, _ := e.accounts.meters(e.accounts.user(uid))
	return memory
}
