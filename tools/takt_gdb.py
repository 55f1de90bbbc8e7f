"""Shows a Takt game in gdb. Load it with `source tools/takt_gdb.py`, and see `help takt`.

It only reads memory, so it also works on a core file. It needs libstdc++, and Takt and the game built with -g.
"""

import re

import gdb
import gdb.printing

PHASES = (" (input)", "", " (physics)", " (late)")
DEEPEST_INDENT = 40
COMPILERS_OWN = re.compile(r"_Coro.*|__(?!closure).*|D\.\d+|Aw\d+|T\d{3}.*|Is|Fs")  # variables of a coroutine


# Reading memory
def takt_type(name):
    try:
        return gdb.lookup_type("takt::detail::" + name)
    except gdb.error:
        raise gdb.GdbError("Takt has no debug information here. Build it with -DCMAKE_BUILD_TYPE=Debug.") from None


def word_size():
    return gdb.lookup_type("char").pointer().sizeof


def object_at(address, of_type):
    return gdb.Value(address).cast(of_type.pointer()).dereference()


def word_at(address):
    return int(object_at(address, gdb.lookup_type("char").pointer()))


def text_at(address):
    """A game's names are shown as text, so none can steer the terminal."""
    text = gdb.Value(address).cast(gdb.lookup_type("char").pointer()).string("utf-8", "replace")
    return re.sub(r"[\x00-\x1f\x7f]", lambda found: f"\\x{ord(found[0]):02x}", text)


def text_of(string):
    return text_at(int(string["_M_dataplus"]["_M_p"]))


def referent(value):
    """The object itself, given it or a pointer or reference to it."""
    while value.type.strip_typedefs().code in (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        value = value.referenced_value()
    return value


def name_of_type(value):
    return value.type.strip_typedefs().unqualified().name or ""


def linked_items(takt_list, name):
    """The items of a `List`, oldest first."""
    item_type = takt_type(name)
    link = next(base for base in item_type.fields() if base.name == f"takt::detail::Link<takt::detail::{name}>")
    items = []
    address = word_at(int(takt_list.address))
    while address:
        items.append(object_at(address - link.bitpos // 8, item_type))
        address = word_at(address)
    return items[::-1]


def std_list_items(std_list, item_type):
    end = int(std_list["_M_impl"]["_M_node"].address)
    offset = max(2 * word_size(), item_type.alignof)
    node = word_at(end)
    while node != end:
        yield object_at(node + offset, item_type)
        node = word_at(node)


class Place:
    """A `std::source_location`."""

    def __init__(self, location):
        data = word_at(int(location.address))
        self.file = text_at(word_at(data)) if data else "?"
        self.signature = text_at(word_at(data + word_size())) if data else "?"
        self.line = int(object_at(data + 2 * word_size(), gdb.lookup_type("unsigned int"))) if data else 0

    def __str__(self):
        return f"{self.file}:{self.line}"

    def function(self):
        """The name in the signature, as `plain_name` of function_names.cpp finds it."""
        text = re.sub(r"\(anonymous namespace\)::|\{anonymous\}::", "", self.signature)
        depth, begin, end = 0, 0, len(text)
        for at, letter in enumerate(text):
            if depth == 0 and letter == "(":
                end = at
                break
            if depth == 0 and letter in " *&":
                begin = at + 1
            depth += (letter == "<") - (letter == ">")
        name = text[begin:end]
        if not name or name.startswith("<") or name.endswith("::"):
            return "lambda"
        if re.search(r"::(<lambda|\(lambda|\(anonymous class\))", text[end:].partition(" [")[0]):
            return "lambda in " + name
        for parameter, value in re.findall(r"(\w+) = (.*?)(?:; |\]$)", text.partition("[with ")[2]):
            name = re.sub(rf"(?<=[< ]){parameter}\b", lambda _, value=value: value, name)
        return re.sub(r"^takt::detail::Actor<(.*?) ?>(::\w+)$", r"\1\2", name)


# Worlds and tasks
def running_context():
    try:
        address = word_at(int(gdb.parse_and_eval("&'takt::detail::current_context'")))
    except gdb.error:  # gdb finds no thread-local variables in some programs and core files
        return None
    return object_at(address, takt_type("Context")) if address else None


def living_worlds():
    """The `Runtime` of each living world, from the table in directory.cpp."""
    if not gdb.selected_inferior().threads():
        raise gdb.GdbError("The game is not running. Start it, or open a core file.")
    table = int(gdb.parse_and_eval("&'takt::detail::directory'"))
    found = set()
    for bucket in range(1024):
        entry = word_at(table + bucket * word_size())
        while entry:
            if int(object_at(entry, gdb.lookup_type("long long"))):
                found.add(word_at(entry + 8))
            entry = word_at(entry + 8 + word_size())
    runtimes = (object_at(address, takt_type("Runtime")) for address in sorted(found))
    if worlds := [runtime for runtime in runtimes if int(runtime["state"]) and int(runtime["root"])]:
        return worlds
    raise gdb.GdbError("There is no world now.")


def world_named(expression):
    value = referent(gdb.parse_and_eval(expression))
    if name_of_type(value) == "takt::Simulation":
        value = value["world_"]
    if name_of_type(value) != "takt::World":
        raise gdb.GdbError(f"{expression} is not a takt::World or a takt::Simulation.")
    return object_at(word_at(int(value["runtime_"].address)), takt_type("Runtime"))


def frame_of(scope):
    missed = int(scope["clock"]["missed_"])
    return ~missed if missed < 0 else int(scope["runtime"]["state"]["scheduler"]["frame_"]) - missed


def scopes_of(runtime):
    """Each scope with its depth, parents first."""
    stack = [(runtime["root"].dereference(), 0)]
    while stack:
        scope, depth = stack.pop()
        yield scope, depth
        stack += [(child, depth + 1) for child in reversed(linked_items(scope["children"], "ScopeNode"))]


def task_of(handle):
    """The record that a `TaskHandle` names, or None if it is dead."""
    slot, serial = handle["world_"]["slot"], int(handle["world_"]["serial"])
    if not int(slot) or serial < int(object_at(int(slot["first_serial"].address), handle["world_"]["serial"].type)):
        return None
    table = object_at(int(slot["runtime"]), takt_type("Runtime"))["state"]["tasks"]
    index = int(handle["index_"])
    if index >= int(table["used_"]):
        return None
    chunk = int(table["records_"]["chunks_"]["_M_impl"]["_M_start"][index // 64])
    task = object_at(chunk + index % 64 * takt_type("TaskRecord").sizeof, takt_type("TaskRecord"))
    return task if int(task["serial"]) == serial else None


def promises_of(line):
    """The coroutines of a line of control, innermost first."""
    promise = line["top"]
    while int(promise):
        yield promise.dereference()
        promise = promise["caller"]


def name_of_task(task):
    if int(task["extras"]) and int(name := task["extras"]["value"]["name"]["object_"]):
        return text_of(name["value"])
    promises = list(promises_of(task))
    return Place(task["site"] if task["of_actor"] or not promises else promises[-1]["where"]).function()


def class_of(wait):
    """By the symbol of its virtual table, which is there without RTTI."""
    symbol = gdb.execute(f"info symbol {word_at(int(wait))}", to_string=True)
    found = re.match(r"vtable for (.*) \+ \d+ in section", symbol)
    return found[1] if found else "?"


def watch_on(runtime, subject, otherwise):
    for watch in std_list_items(runtime["state"]["watches"]["watches_"], takt_type("WatchEntry")):
        if int(watch["subject"]) == int(subject):
            return f"`{text_of(watch['name'])}`"
    return f"{otherwise} at {int(subject):#x}"


def describe_pulse_wait(wait, runtime):
    if not int(wait["listener_"]["place_"]):
        return "a signal that no longer exists"
    pulse = wait["pulse_"]
    edge = str(pulse["edge_"]).rpartition("::")[2]
    if edge in ("held", "pressed", "released"):
        standard = ("up", "down", "left", "right", "confirm", "pause")
        action = int(object_at(int(pulse["signal_"]) + 1, gdb.lookup_type("unsigned char")))
        return (f"`{standard[action]}`" if action < 6 else f"action {action - 6}") + " to be " + edge
    if edge == "pulse":
        return watch_on(runtime, pulse, "the pulse")
    return watch_on(runtime, pulse["signal_"], "the signal") + " to " + edge


def describe_wait(line, scope):
    if not int(line["wait"]):
        return "its next turn"
    runtime = scope["runtime"]
    if line["wait"]["is_fork"]:
        fork = object_at(int(line["wait"]), takt_type("Fork"))
        return f"{'all' if int(fork['ends']) else 'any'} of {len(branches_of(line))} branches"
    name = class_of(line["wait"]).removeprefix("takt::detail::")
    if name in ("Frames", "PulseWait", "TaskEnd"):
        wait = object_at(int(line["wait"]), takt_type(name))
        if name == "PulseWait":
            return describe_pulse_wait(wait, runtime)
        if name == "TaskEnd":
            return f"the end of task {int(wait['task_']['serial'])}" if wait["listener_"]["place_"] else "its next turn"
        left = int(wait["frames_"]) - (frame_of(scope) if wait["started_"] else 0)
        return f"{left} more frame{'' if left == 1 else 's'}"
    words = {"Delay": "time to pass", "During": "time to pass", "Divider": "every_nth", "Forever": "ever",
             "Until": "a condition", "UntilSet": "a signal to be true", "Join": "the end of a scope's tasks"}
    return "its next turn" if "::ConductOf<" in name else words.get(name.partition("<")[0], name)


def branches_of(line):
    if not int(line["wait"]) or not line["wait"]["is_fork"]:
        return []
    span = int(object_at(int(line["wait"]), takt_type("Fork"))["branches"].address)
    size = takt_type("Line").sizeof
    return [object_at(word_at(span) + i * size, takt_type("Line")) for i in range(word_at(span + word_size()))]


# A coroutine's locals
def frame_type_of(function):
    """Each compiler describes the coroutine's frame by a variable of the function that resumes it."""
    for symbol in function:
        if symbol.name == "__coro_frame":  # Clang
            return symbol.type
        if symbol.name == "frame_ptr":  # g++
            return symbol.type.target()
    return None


def names_in_scope(function, place):
    """The variables that have been declared where the coroutine stands. The others hold rubbish."""
    names = set()
    table = function.function.symtab.linetable()
    for pc in (entry.pc for entry in table.line(place.line) or () if function.start <= entry.pc < function.end):
        block = gdb.block_for_pc(pc)
        while block and not block.is_static:
            names |= {symbol.name for symbol in block if symbol.line <= place.line}
            block = block.superblock
    return names


def locals_of(promise):
    """A line of text for each."""
    address = int(promise.address) - 2 * word_size()  # past the pointers that resume and destroy it
    function = gdb.block_for_pc(word_at(address))
    while function and not function.function:
        function = function.superblock
    frame_type = frame_type_of(function) if function else None
    if not frame_type:
        return ["(no debug information on its locals)"]
    frame = object_at(address, frame_type)
    names = names_in_scope(function, Place(promise["where"]))
    fields = ((re.sub(r"_\d+_\d+$", "", field.name or ""), field) for field in frame_type.fields())
    return [f"{name} = {shown(frame[field])}" for name, field in fields
            if name in names and not COMPILERS_OWN.fullmatch(name)]


def shown(value):
    try:
        if value.type.code == gdb.TYPE_CODE_REF and value.type.target().sizeof > 256:
            return f"({value.type}) @{int(value.referenced_value().address):#x}"
        return value.format_string(pretty_structs=False, static_members=False, deref_refs=True, max_depth=3)
    except gdb.error as error:
        return f"<{error}>"


# Commands
def write(depth, text):
    gdb.write("  " * min(depth, DEEPEST_INDENT) + text + "\n")


def write_task(task, task_depth, with_locals):
    context = running_context()
    runs = context is not None and int(context["task"]) == int(task.address)
    stack = [(task, task_depth)]
    while stack:
        line, depth = stack.pop()
        state = "waits for " + describe_wait(line, task["scope"]) if line["top"] or line["wait"] else "has ended"
        if depth == task_depth:
            title = f"task {int(task['serial'])} {name_of_task(task)}{PHASES[int(task['phase'])]}"
            write(depth, f"{title} {'is running' if runs else state}")
        else:
            write(depth, "branch " + state)
        for index, promise in enumerate(promises_of(line)):
            place = Place(promise["where"])
            write(depth + 1, f"{'awaited by' if index else 'in'} {place.function()} at {place}")
            for text in locals_of(promise) if with_locals else ():
                write(depth + 2, text)
        stack += [(branch, depth + 1) for branch in reversed(branches_of(line))]


def write_world(runtime):
    write(0, f"frame {int(runtime['state']['scheduler']['frame_'])}")
    for scope, depth in scopes_of(runtime):
        name = text_of(scope["details"]["value"]["name"]) if int(scope["details"]) else ""
        paused = ", paused" if int(scope["clock"]["missed_"]) < 0 else ""
        write(depth, (name or ("scope" if depth else "world")) + paused)
        for task in linked_items(scope["tasks"], "TaskRecord"):
            write_task(task, depth + 1, with_locals=False)


def tasks_named(expression):
    worlds = living_worlds()
    if not expression:
        context = running_context()
        if context is None or not int(context["task"]):
            raise gdb.GdbError("No task runs on this thread. Give a number from `takt tasks`, or a TaskHandle.")
        return [context["task"].dereference()]
    value = referent(gdb.parse_and_eval(expression))
    if name_of_type(value) == "takt::TaskHandle":
        found = [task for task in [task_of(value)] if task is not None]
    elif value.type.strip_typedefs().code == gdb.TYPE_CODE_INT:
        found = [task for world in worlds for scope, _ in scopes_of(world)
                 for task in linked_items(scope["tasks"], "TaskRecord") if int(task["serial"]) == int(value)]
    else:
        raise gdb.GdbError(f"{expression} is not a number from `takt tasks` or a TaskHandle.")
    if not found:
        raise gdb.GdbError(f"There is no task {expression} now. `takt tasks` lists them.")
    return found


class Takt(gdb.Command):
    """Show the tasks of a Takt game."""


class Tasks(gdb.Command):
    """Print the scopes and tasks of a world, with what each task waits for.
Usage: takt tasks [WORLD]
WORLD is a takt::World or a takt::Simulation. Without one, all worlds are printed."""

    def invoke(self, argument, from_tty):
        worlds = living_worlds()
        for runtime in [world_named(argument)] if argument else worlds:
            write_world(runtime)


class Task(gdb.Command):
    """Print a task's chain of awaits, with the locals of each coroutine.
Usage: takt task [TASK]
TASK is a number from `takt tasks`, or a takt::TaskHandle. Without one, the running task is printed."""

    def invoke(self, argument, from_tty):
        for task in tasks_named(argument):
            write_task(task, 0, with_locals=True)
            write(1, f"spawned at {Place(task['site'])}")


# What `print` shows of signals and handles
def pending(optional):
    """What a write has left in a `std::optional` for the end of the phase."""
    payload = optional["_M_payload"]
    return payload["_M_payload"]["_M_value"] if payload["_M_engaged"] else None


def show_pulse(pulse):
    return "Pulse " + ("live" if int(pulse["live_"]) else "quiet") + (", emitted in this phase" if pulse["emitted_"] else "")


def show_signal(signal):
    written = pending(signal["next_"])
    return f"Signal {shown(signal['value_'])}" + ("" if written is None else f", set to {shown(written)} in this phase")


def show_sum(total):
    added = pending(total["next_"])
    return f"Sum {shown(total['total_'])}" + ("" if added is None else f", {shown(added)} added in this phase")


def show_items(kind, items, ready):
    def listed(part):
        return "{" + ", ".join([shown(item) for item in part[:20]] + ["..."] * (len(part) > 20)) + "}"

    return f"{kind} {listed(items[:ready])}" + (f", {listed(items[ready:])} added in this phase" if items[ready:] else "")


def show_events(events):
    ends = events["items_"]["_M_impl"]
    boxes = (ends["_M_start"][i]["object_"] for i in range(int(ends["_M_finish"] - ends["_M_start"])))
    return show_items("Events", [box["value"] for box in boxes], int(events["live_"]))


def show_queue(queue):
    items = std_list_items(queue["items_"], queue.type.strip_typedefs().template_argument(0))
    return show_items("Queue", list(items), int(queue["available"]))


def show_task_handle(handle):
    task = task_of(handle)
    return "TaskHandle dead" if task is None else f"TaskHandle of task {int(task['serial'])} {name_of_task(task)}"


def show_handle(handle):
    generation = int(handle["generation_"])
    return f"Handle of slot {int(handle['index_'])}, generation {generation}" if generation else "Handle null"


class Printer:
    def __init__(self, show, value):
        self.show, self.value = show, value

    def to_string(self):
        return self.show(self.value)


def register():
    printers = gdb.printing.RegexpCollectionPrettyPrinter("takt")
    for name, show in (("Pulse", show_pulse), ("Signal<.*>", show_signal), ("Sum<.*>", show_sum),
                       ("Events<.*>", show_events), ("Queue<.*>", show_queue),
                       ("TaskHandle", show_task_handle), ("Handle<.*>", show_handle)):
        printers.add_printer(name.partition("<")[0], f"^takt::{name}$", lambda value, show=show: Printer(show, value))
    gdb.printing.register_pretty_printer(None, printers, replace=True)
    Takt("takt", gdb.COMMAND_DATA, prefix=True)
    Tasks("takt tasks", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)
    Task("takt task", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)


register()
