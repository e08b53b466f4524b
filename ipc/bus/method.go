package bus

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/introspect"
)

// method describes one member of an interface. Its handler is a function of a
// [Caller] and the arguments, which returns the results and an error. One result
// may be an *os.File, which the caller gets as a descriptor and the server closes.
type method struct {
	name    string
	args    []string // the names of the arguments, and then of the results
	handler any
}

// types returns those of the method's arguments and results.
func (m method) types() (in, out []reflect.Type) {
	t := reflect.TypeOf(m.handler)
	return slices.Collect(t.Ins())[1:], slices.Collect(t.Outs())[:t.NumOut()-1]
}

func describe(name string, methods []method, signals ...introspect.Signal) introspect.Interface {
	described := introspect.Interface{Name: name, Signals: signals}
	for _, m := range methods {
		described.Methods = append(described.Methods, m.describe())
	}
	return described
}

func (m method) describe() introspect.Method {
	described := introspect.Method{Name: m.name}
	in, out := m.types()
	for i, t := range slices.Concat(in, out) {
		arg := introspect.Arg{Name: m.args[i], Type: signatureOf(t), Direction: "in"}
		if i >= len(in) {
			arg.Direction = "out"
		}
		described.Args = append(described.Args, arg)
	}
	return described
}

// call is a message that asks for a method.
type call struct {
	method  method
	message dbus.Message
}

// claim takes a message from godbus if it calls one of an interface's methods.
func claim(message *dbus.Message, name string, methods []method) (c call, ok bool) {
	member, asked := header(message, dbus.FieldMember), header(message, dbus.FieldInterface)
	at := slices.IndexFunc(methods, func(m method) bool { return m.name == member })
	if message.Type != dbus.TypeMethodCall || message.Headers[dbus.FieldPath].Value() != dbus.ObjectPath(Path) || at < 0 || asked != name && asked != "" {
		return call{}, false
	}
	c = call{methods[at], *message}
	message.Type = 0 // which godbus ignores
	return c, true
}

func header(message *dbus.Message, field dbus.HeaderField) string {
	value, _ := message.Headers[field].Value().(string)
	return value
}

func (c *call) sender() string { return header(&c.message, dbus.FieldSender) }

var errArguments = errors.New("wrong arguments")

// run calls the handler, with what identify returns before the arguments.
func (c *call) run(identify func() (any, error)) (results []reflect.Value, err error) {
	in, _ := c.method.types()
	var want strings.Builder
	for _, t := range in {
		want.WriteString(signatureOf(t))
	}
	if got, _ := c.message.Headers[dbus.FieldSignature].Value().(dbus.Signature); got.String() != want.String() {
		return nil, fmt.Errorf("%w: %s takes %q, not %q", errArguments, c.method.name, want.String(), got)
	}
	caller, err := identify()
	if err != nil {
		return nil, err
	}
	args := []reflect.Value{reflect.ValueOf(caller)}
	for i, t := range in {
		args = append(args, reflect.ValueOf(c.message.Body[i]).Convert(t))
	}
	results = reflect.ValueOf(c.method.handler).Call(args)
	last := len(results) - 1
	if err, _ = reflect.TypeAssert[error](results[last]); err != nil {
		return nil, err
	}
	return results[:last], nil
}
