package ipc

// Limits bounds what one client may ask of the daemon. An error about a limit
// names it as limits.NAME.
type Limits struct {
	MessageBytes uint32 // message_bytes: one message from a client
	Nodes        uint32 // nodes: in one surface; also the highest id of a node, style or image
	Depth        uint32 // depth: of a tree
	TextBytes    uint32 // text_bytes: in one node
	PathPoints   uint32 // path_points: in one node
	ImageBytes   uint32 // image_bytes: of all images in one surface
	Windows      uint32 // windows: of one client
	WindowSize   uint32 // window_size: the longer side, in device pixels
}

// DefaultLimits returns limits that lie well above real use.
func DefaultLimits() Limits {
	return Limits{
		MessageBytes: 128 << 20,
		Nodes:        1 << 21,
		Depth:        512,
		TextBytes:    4 << 20,
		PathPoints:   1 << 20,
		ImageBytes:   256 << 20,
		Windows:      64,
		WindowSize:   8192,
	}
}
