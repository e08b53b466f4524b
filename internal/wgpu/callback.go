package wgpu

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ebitengine/purego"
)

// A listener gets a callback's status or object, and its message on one line.
type listener func(result uintptr, message string)

// C callbacks are never freed, so there is one of each signature. It finds its
// listener by the number in its user data.
var (
	listeners    sync.Map
	lastListener atomic.Uintptr

	// objectCallback serves requests for adapters and devices. It also serves a
	// device's errors and its loss, which have a code in the object's place.
	objectCallback = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(_, object, text, length, id, _ uintptr) {
			notify(id, object, stringView{text, length})
		})
	})
	mapCallback = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(status uint32, text, length, id, _ uintptr) {
			notify(id, uintptr(status), stringView{text, length})
		})
	})
)

// listen returns the number of l, which the caller deletes from listeners.
func listen(l listener) uintptr {
	id := lastListener.Add(1)
	listeners.Store(id, l)
	return id
}

func notify(id, result uintptr, message stringView) {
	if l, ok := listeners.Load(id); ok {
		l.(listener)(result, strings.Join(strings.Fields(message.String()), " "))
	}
}

// await runs request, which must have callback called before it returns.
func await(callback uintptr, request func(bufferMapCallbackInfo)) (result uintptr, message string) {
	message = "the library did not answer"
	id := listen(func(r uintptr, m string) { result, message = r, m })
	defer listeners.Delete(id)
	request(bufferMapCallbackInfo{mode: CallbackModeAllowSpontaneous, callback: callback, userdata1: id})
	return result, message
}
