package engine

// Totals bounds what adds up across windows and connections. An error about one
// names it as limits.NAME.
type Totals struct {
	MemoryBytes     int64 // memory_bytes: of one client's messages, trees, styles, text and paths
	GPUBytes        int64 // gpu_bytes: of one client's frames, images and atlas, on either painter
	Connections     int64 // connections: of all users
	UserConnections int64 // user_connections
	UserWindows     int64 // user_windows
	UserMemoryBytes int64 // user_memory_bytes
	UserGPUBytes    int64 // user_gpu_bytes
	WorkSeconds     int64 // work_seconds: of one commit, frame or cold screenshot
}

// DefaultTotals returns totals that lie well above real use, and of which no
// one client or user can take more than half.
func DefaultTotals() Totals {
	return Totals{
		MemoryBytes: 4 << 30, GPUBytes: 2 << 30, Connections: 1024,
		UserConnections: 512, UserWindows: 512, UserMemoryBytes: 8 << 30, UserGPUBytes: 4 << 30, WorkSeconds: 30,
	}
}
