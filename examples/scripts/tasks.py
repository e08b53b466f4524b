#!/usr/bin/python3
"""A list of tasks, shown over D-Bus. It prints the unfinished ones when it is closed.

    tasks.py [--system] [TASK]...

It needs only GLib's bindings: Debian's python3-gi.
"""

import argparse
import json
import sys

from gi.repository import Gio, GLib

NAME, PATH = "org.compositord.Compositor1", "/org/compositord/Compositor1"

SCENE = {"title": "Tasks", "width": 400, "height": 400, "root": {
    "type": "page", "style": {"padding": 20, "gap": 14}, "children": [
        {"style": {"align-items": "baseline", "justify-content": "space-between"}, "children": [
            {"type": "title", "text": "Tasks"},
            {"id": "count", "type": "caption", "text": ""},
        ]},
        {"id": "new", "type": "textfield", "label": "New task", "placeholder": "Add a task, and press Enter", "focus": True},
        {"id": "tasks", "type": "card", "style": {"flex": 1, "gap": 12, "overflow": "auto"}},
        {"style": {"align-items": "center", "gap": 16}, "children": [
            {"id": "progress", "type": "progress", "label": "Done", "value": 0, "tone": "success", "style": {"flex": 1}},
            {"id": "clear", "type": "button", "text": "Clear finished"},
        ]},
    ]}}


class Tasks:
    def __init__(self, bus, texts):
        self.bus, self.loop = bus, GLib.MainLoop()
        self.tasks, self.last_id = {}, 0
        # Events are sent to this connection alone, and wait for the main loop.
        bus.signal_subscribe(NAME, NAME, "Event", PATH, None, Gio.DBusSignalFlags.NONE, self.on_event)
        (self.window,) = self.call("Show", "(s)", json.dumps(SCENE))
        Gio.bus_watch_name_on_connection(bus, NAME, Gio.BusNameWatcherFlags.NONE, None, lambda *_: self.loop.quit())
        for text in texts:
            self.add(text)
        self.show()

    def call(self, method, signature, *args):
        return self.bus.call_sync(NAME, PATH, NAME, method, GLib.Variant(signature, args), None, Gio.DBusCallFlags.NONE, -1).unpack()

    def add(self, text):
        self.last_id += 1
        self.tasks[f"task{self.last_id}"] = {"text": text, "value": False}

    def unfinished(self):
        return {key: task for key, task in self.tasks.items() if not task["value"]}

    def show(self, *more):
        """Describes all the tasks again. They are matched by id, so only differences are drawn."""
        done = len(self.tasks) - len(self.unfinished())
        rows = [{"id": key, "type": "checkbox", **task, "style": {"color": "var(--muted)" if task["value"] else None}}
                for key, task in self.tasks.items()]
        self.call("Update", "(us)", self.window, json.dumps([
            {"id": "tasks", "children": rows or [{"type": "caption", "text": "Nothing to do", "style": {"margin": "auto"}}]},
            {"id": "count", "text": f"{done} of {len(self.tasks)} done"},
            {"id": "progress", "value": done / max(len(self.tasks), 1)},
            {"id": "clear", "disabled": done == 0},
            *more,
        ]))

    def on_event(self, _bus, _sender, _path, _interface, _signal, arguments):
        _window, text = arguments.unpack()
        match json.loads(text):
            case {"event": "submit", "value": text} if text.strip():
                self.add(text.strip())
                self.show({"id": "new", "value": ""}, {"id": "tasks", "scroll": "end"})
            case {"event": "change", "id": key, "value": done} if key in self.tasks:
                self.tasks[key]["value"] = done
                self.show()
            case {"event": "click", "id": "clear"}:
                self.tasks = self.unfinished()
                self.show({"id": "new", "focus": True})
            case {"event": "close"}:
                self.loop.quit()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--system", action="store_true", help="use the system bus")
    parser.add_argument("task", nargs="*")
    args = parser.parse_args()
    try:
        app = Tasks(Gio.bus_get_sync(Gio.BusType.SYSTEM if args.system else Gio.BusType.SESSION), args.task)
    except GLib.Error as error:
        sys.exit(f"tasks.py: {error.message}")
    app.loop.run()
    for task in app.unfinished().values():
        print(task["text"])


if __name__ == "__main__":
    main()
