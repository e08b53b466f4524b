"""An AT-SPI client that checks what it finds. Usage: reader.py FUNCTION [ARGUMENT...]"""

import glob
import itertools
import os
import re
import signal
import subprocess
import sys
import time
import xml.etree.ElementTree as XML

import pyatspi
from gi.repository import Atspi, Gio, GLib

PATIENCE = 30
Atspi.set_timeout(PATIENCE * 1000, -1)
heard = []


def same(got, want):
    assert got == want, f"got {got!r}, want {want!r}"


def until(check):
    """Handles events until check gives something, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline, f"waited in vain; heard {heard[-30:]}"
        if not GLib.MainContext.default().iteration(False):
            time.sleep(0.005)
    return result


def record(event):
    data = event.any_data
    heard.append((str(event.type), event.source, event.detail1, event.detail2, data))


def hear(kind, source, first=None, data=None):
    """Waits for an event, and forgets it."""
    def matches(e):
        return e[0] == kind and e[1] == source and first in (None, e[2]) and data in (None, e[4])
    event = until(lambda: next(filter(matches, heard), None))
    heard.remove(event)
    return event


def walk(node):
    yield node
    if not node.getState().contains(pyatspi.STATE_MANAGES_DESCENDANTS):
        for child in filter(None, node):
            yield from walk(child)


def find(root, role, name):
    return until(lambda: next((n for n in walk(root) if n.name == name and n.getRoleName() == role), None))


def states(node):
    return {state.value_nick for state in node.get_state_set().get_states()}


def window(application):
    """Returns an application's window. From here on the client caches, as a screen reader does, and so needs each event."""
    pyatspi.Registry.registerEventListener(record, "object", "window")
    app = until(lambda: next((a for a in pyatspi.Registry.getDesktop(0) if a and a.name == application), None))
    app.set_cache_mask(Atspi.Cache.DEFAULT)
    return app[0]


def click(node):
    action = node.queryAction()
    same(action.getName(0), "click")
    return action.doAction(0)


def xdotool(*args):
    subprocess.run(["xdotool", *args], check=True)


def applications(*names):
    until(lambda: sorted(a.name for a in pyatspi.Registry.getDesktop(0) if a) == list(names))


def settings(pid):
    frame = window("settings")
    same((frame.name, frame.getRoleName(), frame.parent.toolkitName), ("Settings", "frame", "compositord"))
    until(lambda: "active" in states(frame))
    name, email, save = find(frame, "entry", "Name"), find(frame, "entry", "Email"), find(frame, "push button", "Save")
    revert, volume = find(frame, "push button", "Revert"), find(frame, "slider", "Volume")
    same(name.description, "Shown beside what you write.")
    same(states(name), {"enabled", "sensitive", "visible", "showing", "focusable", "editable", "single-line", "required", "selectable-text"})
    assert "enabled" not in states(revert) and not click(revert)

    # An empty form is refused: the reader is led to the field, and told why.
    assert click(save)
    hear("object:state-changed:focused", name, 1)
    hear("object:state-changed:invalid-entry", name, 1)
    hear("object:announcement", find(frame, "notification", "Enter your name."), data="Enter your name.")
    same(name.description, "Enter your name.")

    os.kill(int(pid), signal.SIGSTOP)
    try:
        assert name.queryEditableText().setTextContents("Zoë 山田")
        same(name.queryText().getText(0, -1), "Zoë 山田")
        value = volume.queryValue()
        same((value.minimumValue, value.currentValue, value.maximumValue, value.minimumIncrement), (0, 60, 100, 5))
    finally:
        os.kill(int(pid), signal.SIGCONT)
    hear("object:state-changed:enabled", revert, 1)

    xdotool("key", "shift+Tab", "Tab", "Tab")
    hear("object:state-changed:focused", email, 1)
    assert email.queryEditableText().insertText(0, "zoe@example.org", 15)

    language = find(frame, "combo box", "Language")
    same(language.querySelection().getSelectedChild(0).name, "English")
    assert click(language)
    hear("object:state-changed:expanded", language, 1)
    option = find(frame, "list item", "Svenska")
    assert click(option)
    until(lambda: "defunct" in states(option) and language.querySelection().getSelectedChild(0).name == "Svenska")
    for control in find(frame, "radio button", "Dark"), find(frame, "check box", "Weekly digest"):
        assert "checked" not in states(control) and click(control)
        hear("object:state-changed:checked", control, 1)
    assert "checked" in states(find(frame, "toggle button", "Notifications"))
    value.currentValue = 35
    until(lambda: value.currentValue == 35)
    hear("object:property-change:accessible-value", volume)

    # Nothing behind a dialog can be pressed.
    assert click(revert)
    dialog = find(frame, "alert", "Discard changes?")
    assert "modal" in states(dialog) and not click(save)
    assert click(find(dialog, "push button", "Cancel"))
    until(lambda: "defunct" in states(dialog))

    assert click(save)
    until(lambda: any(e[0] == "object:announcement" and e[4] == "Settings saved" for e in heard))


class Raw:
    """The accessibility bus, without libatspi in between."""

    def __init__(self):
        session = Gio.bus_get_sync(Gio.BusType.SESSION)
        address = session.call_sync("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1)[0]
        flags = Gio.DBusConnectionFlags
        self.bus = Gio.DBusConnection.new_for_address_sync(address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)

    def call(self, node, interface, method, args=None, path=None):
        return self.bus.call_sync(node.app.bus_name, path or node.path, interface, method, args, None, 0, -1)

    def interfaces(self, node, path=None):
        xml = self.call(node, "org.freedesktop.DBus.Introspectable", "Introspect", path=path)[0]
        return [i for i in XML.fromstring(xml) if i.get("name").startswith("org.a11y")]


def signature(member, direction):
    return "".join(arg.get("type") for arg in member.findall("arg") if arg.get("direction", "in") == direction)


def members(interface):
    return {
        m.get("name"): (m.get("type"), m.get("access"), signature(m, "in"), signature(m, "out"))
        for m in interface if m.tag in ("method", "property")
    }


def definitions():
    """Compares interfaces with the XML in at-spi2-core's own bridge, and roles with its enumeration."""
    frame, raw = window("exhibit"), Raw()
    with open(glob.glob("/usr/lib/*/libatk-bridge-2.0.so.0")[0], "rb") as library:
        known = map(XML.fromstring, re.findall(rb"<interface name=.*?</interface>", library.read(), re.S))
    known = {i.get("name"): members(i) for i in known}
    for absent in "GetBoundedRanges", "ScrollSubstringToPoint":
        del known["org.a11y.atspi.Text"][absent]
    ours = raw.interfaces(frame, "/org/a11y/atspi/cache")
    for node in walk(frame.parent):
        ours += raw.interfaces(node)
        same(raw.call(node, "org.a11y.atspi.Accessible", "GetRoleName")[0], Atspi.role_get_name(node.getRole()))
        for index in range(min(node.childCount, 3)):
            same((node[index].parent, node[index].getIndexInParent()), (node, index))
    same(len({i.get("name") for i in ours}), 10)
    for interface in ours:
        same(members(interface), known[interface.get("name")])


def geometry(x, y):
    frame = window("exhibit")
    same(tuple(frame.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)), (int(x), int(y), 400, 680))
    notes = find(frame, "entry", "notes")
    same(tuple(notes.queryComponent().getExtents(pyatspi.WINDOW_COORDS)), (0, 0, 160, 120))
    same(frame.queryComponent().getAccessibleAtPoint(int(x) + 5, int(y) + 5, pyatspi.DESKTOP_COORDS), notes)
    same(notes.get_accessible_id(), "notes-id")

    # A real click where a character is said to be puts the caret there.
    text = notes.queryText()
    for offset in 6, 25, 39:
        left, top, width, height = text.getCharacterExtents(offset, pyatspi.DESKTOP_COORDS)
        assert 2 < width < 14 and 10 < height < 30, (width, height)
        for across in 1, width - 1:
            same(text.getOffsetAtPoint(left + across, top + height // 2, pyatspi.DESKTOP_COORDS), offset)
        xdotool("mousemove", str(left), str(top + height // 2), "click", "1")
        hear("object:text-caret-moved", notes, offset)


def text():
    frame = window("exhibit")
    notes = find(frame, "entry", "notes").queryText()
    whole = "Één 😀 two. Three four five six seven\n\nlast"
    same((notes.getText(0, -1), notes.characterCount, notes.getCharacterAtOffset(4)), (whole, len(whole), ord("😀")))
    for granularity, offset, want in [
        ("CHAR", 4, "😀"), ("CHAR", len(whole), ""), ("WORD", 7, "two. "), ("WORD", 37, "seven\n\n"), ("SENTENCE", 2, "Één 😀 two. "),
        ("LINE", 37, "\n"), ("LINE", len(whole), "last"), ("PARAGRAPH", 20, whole[:37]),
    ]:
        got, start, end = notes.getStringAtOffset(offset, getattr(pyatspi, "TEXT_GRANULARITY_" + granularity))
        same((got, whole[start:end]), (want, want))
    first, _, end = notes.getTextAtOffset(0, pyatspi.TEXT_BOUNDARY_LINE_START)
    assert 6 < end < 36 and first.endswith(" "), first
    same(notes.getTextAfterOffset(0, pyatspi.TEXT_BOUNDARY_LINE_START)[1], end)
    same(notes.getTextAtOffset(12, pyatspi.TEXT_BOUNDARY_WORD_END)[0], ". Three")
    same(notes.getTextBeforeOffset(12, pyatspi.TEXT_BOUNDARY_WORD_START)[0], "two. ")

    label = find(frame, "label", "bad \ufffd\ufffd bytes")
    assert label.queryText().addSelection(7, 12)
    hear("object:text-selection-changed", label)
    same(tuple(label.queryText().getSelection(0)), (7, 12))
    fixed = find(frame, "entry", "read-only")
    assert "read-only" in states(fixed) and not fixed.queryEditableText().setTextContents("x")


def editing():
    notes = find(window("exhibit"), "entry", "notes")
    text, edit = notes.queryText(), notes.queryEditableText()
    assert edit.setTextContents("añb") and notes.queryComponent().grabFocus() and text.setCaretOffset(2)
    hear("object:text-caret-moved", notes, 2)
    xdotool("key", "b")
    same(hear("object:text-changed:insert", notes, data="b")[2:4], (2, 1))
    assert edit.deleteText(0, 2)
    same(hear("object:text-changed:delete", notes, data="añ")[2:4], (0, 2))
    assert edit.insertText(1, "é\r\n", 4) and edit.cutText(0, 2) and edit.pasteText(2)
    until(lambda: text.getText(0, -1) == "\nbbé")
    xdotool("key", "shift+Left")
    until(lambda: text.getNSelections() == 1 and tuple(text.getSelection(0)) == (3, 4))


def secret():
    frame = window("exhibit")
    field = find(frame, "password text", "password")
    text = field.queryText()
    same((text.getText(0, -1), text.getStringAtOffset(0, pyatspi.TEXT_GRANULARITY_LINE)[0]), ("•" * 7, "•" * 7))
    assert field.queryComponent().grabFocus() and text.setCaretOffset(7)
    xdotool("key", "q")
    hear("object:text-changed:insert", field, 7, "•")
    assert field.queryEditableText().deleteText(0, 2)
    find(frame, "label", "the secret is 6 bytes")

    notes = find(frame, "entry", "notes")
    notes.queryEditableText().setTextContents("public")
    notes.queryEditableText().cutText(0, -1)
    field.queryEditableText().copyText(0, -1)
    notes.queryEditableText().pasteText(0)
    same(until(lambda: notes.queryText().getText(0, -1)), "public")


def lists():
    frame = window("exhibit")
    rows = find(frame, "list", "long")
    same((rows.childCount, rows[2].name, rows[2].getIndexInParent()), (1_000_000, "row 2", 2))
    far = rows[765_432]
    assert "showing" not in states(far) and far.queryComponent().scrollTo(Atspi.ScrollType.ANYWHERE)
    row = until(lambda: rows[765_432].name == "row 765432" and rows[765_432])
    until(lambda: "showing" in states(row))
    assert {"posinset:765433", "setsize:1000000"} <= set(row.getAttributes())
    assert click(find(frame, "push button", "grow"))
    hear("object:model-changed", rows)
    same(rows.childCount, 1_000_001)

    fruit = find(frame, "list box", "fruit")
    assert fruit.queryComponent().grabFocus()
    xdotool("key", "End")
    same(hear("object:active-descendant-changed", fruit, 1)[4].name, "pear")
    assert fruit.querySelection().selectChild(0)
    until(lambda: fruit.querySelection().getSelectedChild(0).name == "apple")


def tables():
    table = find(window("exhibit"), "table", "squares").queryTable()
    same((table.nRows, table.nColumns, table.getColumnHeader(1).name, table.getColumnDescription(0)), (1000, 2, "square", "n"))
    assert table.getAccessibleAt(700, 1).queryComponent().scrollTo(Atspi.ScrollType.ANYWHERE)
    cell = until(lambda: (cell := table.getAccessibleAt(700, 1)).name == "490000" and cell)
    assert "table-cell-index:1401" in cell.getAttributes()
    same((table.getIndexAt(700, 1), table.getRowAtIndex(1401), table.getColumnAtIndex(1401)), (1401, 700, 1))
    same(table.getAccessibleAt(1000, 0), None)
    assert table.addRowSelection(700)
    until(lambda: list(table.getSelectedRows()) == [700] and table.isSelected(700, 0))


def bad_calls():
    """Calls every method with numbers that are out of range. The test then looks in the daemon's log."""
    frame, raw = window("exhibit"), Raw()
    values = {"i": [-7, 1, 2**31 - 1], "u": [0, 3, 2**32 - 1], "s": ["x"], "b": [True]}
    rows = find(frame, "list", "long")
    nodes = [frame.parent, frame, rows, rows[5], find(frame, "entry", "notes"), find(frame, "password text", "password"),
             find(frame, "label", "bad \ufffd\ufffd bytes"), find(frame, "table", "squares"), find(frame, "table", "table")]
    for node in nodes:
        for interface in raw.interfaces(node):
            for method in interface.findall("method"):
                types = signature(method, "in")
                for args in itertools.islice(itertools.product(*(values[t] for t in types)), 27):
                    try:
                        raw.call(node, interface.get("name"), method.get("name"), GLib.Variant(f"({types})", args))
                    except GLib.Error as error:
                        assert re.search("use GetChildAtIndex|unknown granularity", error.message), error
    window_path = frame.path.rsplit("/", 2)[0]
    for path in "/", window_path + "/99999999999/0", window_path + "/0/7", frame[0].path[:-1] + "1", rows.path[:-1] + "2000000":
        try:
            raw.call(frame, "org.a11y.atspi.Accessible", "GetRole", path=path)
            raise AssertionError(f"there is an object at {path}")
        except GLib.Error as error:
            assert "NoSuchObject" in error.message, error


def listen():
    """Reads every object, so that all are followed, and prints what happens to them."""
    pyatspi.Registry.registerEventListener(lambda e: print(e.type, e.any_data, flush=True), "object", "window")
    for node in walk(until(lambda: next(iter(pyatspi.Registry.getDesktop(0)), None))):
        node.name
    print("listening", file=sys.stderr, flush=True)
    pyatspi.Registry.start(gil=False)


# To pyatspi an object with no children is false.
Atspi.Accessible.__bool__ = lambda self: True
globals()[sys.argv[1]](*sys.argv[2:])
