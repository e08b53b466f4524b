package ipc_test

import (
	"bytes"
	"fmt"

	"github.com/compositord/compositord/ipc"
)

func Example() {
	var ops ipc.Encoder
	ops.SetText(2, "World", nil)
	wire := ipc.AppendMessage(nil, ipc.Commit{Surface: 1, Serial: 2, Ops: ops.Bytes()})
	fmt.Printf("% x\n", wire)

	message, err := ipc.NewReader(bytes.NewReader(wire), ipc.DefaultLimits().MessageBytes).Read()
	fmt.Println(message.(ipc.Commit).Serial, err)
	// Output:
	// 02 0d 01 02 00 09 0c 02 05 57 6f 72 6c 64 00
	// 2 <nil>
}
