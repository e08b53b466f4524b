package atspi

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/introspect"
)

const prefix = "org.a11y.atspi."

// iface is an interface. Each of its functions takes an *object first, and the
// rest of its type is its signature on the bus. It may return an error last.
type iface struct {
	name    string
	has     func(*object) bool
	methods map[string]any
	// getters has a function for each property, and setters for those that can be written.
	getters, setters map[string]any
}

// interfaces holds those of AT-SPI, and standard those of D-Bus itself.
var interfaces, standard []*iface

func init() { // the tables refer to themselves
	interfaces = []*iface{&accessible, &applicationInterface, &cache, &component, &action, &value, &selection, &table, &text, &editableText}
	standard = []*iface{
		{name: properties, has: always, methods: map[string]any{"Get": getProperty, "GetAll": getProperties, "Set": setProperty}},
		{name: introspect.IntrospectData.Name, has: always, methods: map[string]any{"Introspect": describeObject}},
	}
}

func always(*object) bool { return true }

func (o *object) find(name string) (*iface, error) {
	for _, i := range slices.Concat(interfaces, standard) {
		if i.name == name && i.has(o) {
			return i, nil
		}
	}
	return nil, dbus.MakeUnknownInterfaceError(name)
}

// invoke calls a function of a table with arguments from the bus.
func invoke(function any, o *object, args ...any) (results []any, err error) {
	f := reflect.ValueOf(function)
	in, into := []reflect.Value{reflect.ValueOf(o)}, []any{}
	for _, t := range slices.Collect(f.Type().Ins())[1:] {
		arg := reflect.New(t)
		in, into = append(in, arg.Elem()), append(into, arg.Interface())
	}
	if dbus.Store(args, into...) != nil {
		return nil, dbus.ErrMsgInvalidArg
	}
	for _, result := range f.Call(in) {
		if result.Type() == errorType {
			err, _ = reflect.TypeAssert[error](result)
		} else {
			results = append(results, result.Interface())
		}
	}
	return results, err
}

var errorType = reflect.TypeFor[error]()

func callProperty(o *object, name, property string, table func(*iface) map[string]any, args ...any) ([]any, error) {
	i, err := o.find(name)
	if err != nil {
		return nil, err
	}
	function := table(i)[property]
	if function == nil {
		return nil, dbus.NewError("org.freedesktop.DBus.Error.UnknownProperty", []any{fmt.Sprintf("%s has no property %q for that", name, property)})
	}
	return invoke(function, o, args...)
}

func getProperty(o *object, name, property string) (dbus.Variant, error) {
	results, err := callProperty(o, name, property, func(i *iface) map[string]any { return i.getters })
	if err != nil {
		return dbus.Variant{}, err
	}
	return dbus.MakeVariant(results[0]), nil
}

func setProperty(o *object, name, property string, to dbus.Variant) error {
	_, err := callProperty(o, name, property, func(i *iface) map[string]any { return i.setters }, to.Value())
	return err
}

func getProperties(o *object, name string) (map[string]dbus.Variant, error) {
	i, err := o.find(name)
	if err != nil {
		return nil, err
	}
	all := map[string]dbus.Variant{}
	for property := range i.getters {
		if all[property], err = getProperty(o, name, property); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func describeObject(o *object) string {
	var node introspect.Node
	for _, i := range slices.Concat(interfaces, standard) {
		if i.has(o) {
			node.Interfaces = append(node.Interfaces, i.describe())
		}
	}
	return string(introspect.NewIntrospectable(&node))
}

func (i *iface) describe() introspect.Interface {
	described := introspect.Interface{Name: i.name}
	for _, name := range slices.Sorted(maps.Keys(i.methods)) {
		t, method := reflect.TypeOf(i.methods[name]), introspect.Method{Name: name}
		add := func(direction string, types []reflect.Type) {
			for _, t := range types {
				if t != errorType {
					method.Args = append(method.Args, introspect.Arg{Type: dbus.SignatureOfType(t).String(), Direction: direction})
				}
			}
		}
		add("in", slices.Collect(t.Ins())[1:])
		add("out", slices.Collect(t.Outs()))
		described.Methods = append(described.Methods, method)
	}
	for _, name := range slices.Sorted(maps.Keys(i.getters)) {
		property := introspect.Property{Name: name, Type: dbus.SignatureOfType(reflect.TypeOf(i.getters[name]).Out(0)).String(), Access: "read"}
		if i.setters[name] != nil {
			property.Access = "readwrite"
		}
		described.Properties = append(described.Properties, property)
	}
	return described
}

// call is a method call, as godbus looks it up step by step. Whether there is such
// an object and method is found out only in the end, under the window's lock.
type call struct {
	app           *application
	path          dbus.ObjectPath
	iface, member string
}

// LookupObject implements [dbus.Handler].
func (app *application) LookupObject(path dbus.ObjectPath) (dbus.ServerObject, bool) {
	return &call{app: app, path: path}, app.bus.Load() != nil
}

func (c *call) LookupInterface(name string) (dbus.Interface, bool) { c.iface = name; return c, true }
func (c *call) LookupMethod(name string) (dbus.Method, bool)       { c.member = name; return c, true }

// DecodeArguments leaves that to invoke, so godbus needs no description of them.
func (*call) DecodeArguments(_ *dbus.Conn, _ string, _ *dbus.Message, args []any) ([]any, error) {
	return args, nil
}
func (*call) NumArguments() int     { return 0 }
func (*call) NumReturns() int       { return 0 }
func (*call) ArgumentValue(int) any { return nil }
func (*call) ReturnValue(int) any   { return nil }

func (c *call) Call(args ...any) (results []any, err error) {
	defer c.app.contain(&err) // godbus gives each call a goroutine, and no recovery
	err = dbus.MakeNoObjectError(c.path)
	c.app.with(c.path, func(o *object) {
		var i *iface
		if i, err = o.find(c.iface); err != nil {
			return
		}
		if err = dbus.MakeUnknownMethodError(c.member); i.methods[c.member] != nil {
			results, err = invoke(i.methods[c.member], o, args...)
		}
	})
	return results, err
}
