"""Finds where an answer uses a forbidden name, itself or through the student's helpers.

A worker reads the compiled code, and runs none of it. The compiler has already told local
variables from the rest, and has left out comments and whatever has a syntax error.
"""

import dis
import marshal
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, NamedTuple

from .job import Send
from .loader import CompiledModule
from .plain import to_json
from .stopwatch import Stopwatch

# Each of these can reach a name that the code does not spell out.
LOOKUP_FUNCTIONS = ("eval", "exec", "getattr", "__import__", "__builtins__")
LOOKUP_MEMBERS = ("builtins", "importlib", "attrgetter", "methodcaller", "__getattribute__")
_DICTIONARIES = {"vars", "globals", "__dict__", "__globals__", "__self__"}

_GLOBAL_LOADS = ("LOAD_GLOBAL", "LOAD_NAME")
_MEMBER_LOADS = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR")


class Mention(NamedTuple):
    role: str  # one of the keys of `used`, in `Program.uses`
    name: str
    line: int
    function: str  # "<module>" for code that runs as the file is loaded


@dataclass(eq=False)
class Statement:
    """A top-level statement, with all the code inside it."""

    module: str
    line: int
    mentions: list[Mention] = field(default_factory=list)
    binds: set[str] = field(default_factory=set)  # the globals that it sets, or stores into
    members: set[str] = field(default_factory=set)  # the methods and attributes that it defines
    is_definition: bool = False

    def named(self, *roles: str) -> set[str]:
        return {mention.name for mention in self.mentions if mention.role in roles}

    @property
    def loads_at_once(self) -> set[str]:
        return {m.name for m in self.mentions if (m.role, m.function) == ("global", "<module>")}


class ForbiddenJob(NamedTuple):
    """Answers with the first use as `[name, file, line, function]`, or with `[]`."""

    units: dict[str, tuple[Any, ...]]  # the student's modules
    function: tuple[str, str]  # module and name
    names: tuple[str, ...]
    seconds: float = 10

    def perform(self, send: Send, stopwatch: Stopwatch) -> None:
        stopwatch.start_lap()
        units = {name: CompiledModule(*unit) for name, unit in self.units.items()}
        uses = (
            [mention.name, units[statement.module].filename, mention.line, mention.function]
            for statement, mention in Program(units).uses(*self.function, set(self.names))
        )
        first = min(uses, key=lambda use: use[0] not in self.names, default=[])
        send(to_json(first).encode())


class Program:
    def __init__(self, units: dict[str, CompiledModule]) -> None:
        self.modules = {name.rpartition(".")[2]: name for name in units}
        self.binders = defaultdict[tuple[str, str], list[Statement]](list)  # by module and name
        for module, unit in units.items():
            saved = set[str]()  # an earlier definition of these may live on under another name
            for line, code in unit.statements:
                top = marshal.loads(code) if isinstance(code, bytes) else code
                statement = _read(module, line, top)
                if "__name__" in statement.loads_at_once and "__main__" in statement.named("text"):
                    continue  # the student's own experiments
                saved |= statement.loads_at_once if statement.binds else set()
                for name in statement.binds:
                    if statement.is_definition and name not in saved:
                        self.binders[module, name].clear()
                    self.binders[module, name].append(statement)

    def uses(self, module: str, name: str, banned: set[str]) -> Iterator[tuple[Statement, Mention]]:
        reached, imported = self._reached(module, name)
        members = {member for statement in reached for member in statement.members}
        helpers = {
            name for (home, name), found in self.binders.items() if found and home in imported
        }
        has_dictionary = any(_DICTIONARIES & s.named("global", "member") for s in reached)
        outside = banned.union(LOOKUP_MEMBERS, LOOKUP_FUNCTIONS[-2:])
        used = {
            "global": banned.union(LOOKUP_FUNCTIONS),
            "member": outside - members,
            "module member": outside - members - helpers,
            "module": outside - self.modules.keys(),
            "imported": outside - self.modules.keys() - helpers,
            "literal": outside - members,
            "text": outside.union(LOOKUP_FUNCTIONS) if has_dictionary else set(),
        }
        for statement in reached:
            for mention in statement.mentions:
                if mention.name in used[mention.role] and not self._own(
                    statement, mention, helpers
                ):
                    yield statement, mention

    def _own(self, statement: Statement, mention: Mention, helpers: set[str]) -> bool:
        """Whether a global is one that the student's code has set by then."""
        if mention.role != "global":
            return False
        binders = self.binders[statement.module, mention.name]
        if mention.function == "<module>":
            binders = [binder for binder in binders if binder.line < statement.line]
        return bool(binders or (self.binders[statement.module, "*"] and mention.name in helpers))

    def _reached(self, module: str, name: str) -> tuple[list[Statement], set[str]]:
        """The statements that a function needs, and the student's modules that those import."""
        reached: dict[Statement, None] = {}
        wanted, mentioned, imported = {(module, name), (module, "*")}, {name}, set[str]()
        while new := [s for key in sorted(wanted) for s in self.binders[key] if s not in reached]:
            reached |= dict.fromkeys(new)
            wanted = {(s.module, each) for s in new for each in {"*", *s.named("global")}}
            for statement in new:
                mentioned |= statement.named("global", "module member", "imported", "literal")
                words = statement.named("module", "imported") & self.modules.keys()
                imported |= {self.modules[word] for word in words}
            wanted |= {(home, each) for home in imported for each in mentioned}
        return list(reached), imported


def _read(module: str, line: int, top: CodeType) -> Statement:
    statement, codes = Statement(module, line), [top]
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        steps = [s for s in dis.get_instructions(code) if s.opname not in ("EXTENDED_ARG", "NOP")]
        statement.mentions += _mentions(steps, code.co_name, line)
        stored = defaultdict[str, set[str]](set)
        for step in steps:
            if step.opname.startswith("STORE_"):
                stored[step.opname].add(str(step.argval))
        statement.binds |= stored["STORE_GLOBAL"]
        statement.members |= stored["STORE_ATTR"]
        if code is not top:
            statement.members |= stored["STORE_NAME"]  # in the body of a class
        elif ("*",) in code.co_consts and statement.named("module"):
            statement.binds.add("*")
        elif stored["STORE_ATTR"] or stored["STORE_SUBSCR"]:
            statement.binds |= stored["STORE_NAME"] | _containers(steps)
        else:
            statement.binds |= stored["STORE_NAME"]
    has_branch = any(step.opcode in dis.hasjrel for step in dis.get_instructions(top))
    statement.is_definition = not has_branch and statement.binds <= {c.co_name for c in codes}
    return statement


def _containers(steps: Sequence[dis.Instruction]) -> set[str]:
    """The `box` of each `box.tool = ...` and `box[key] = ...`."""
    distances = {"STORE_ATTR": 1, "STORE_SUBSCR": 2}
    return {
        box.argval
        for place, step in enumerate(steps)
        if step.opname in distances
        and (box := steps[place - distances[step.opname]]).opname == "LOAD_NAME"
    }


def _mentions(steps: Sequence[dis.Instruction], function: str, line: int) -> Iterator[Mention]:
    already_set = set[str]()  # by this statement, or this body of a class
    for place, step in enumerate(steps):
        line, name = (step.positions and step.positions.lineno) or line, step.argval
        if step.opname == "STORE_NAME":
            already_set.add(name)
        elif step.opname in _GLOBAL_LOADS and name not in already_set:
            if name == "getattr" and (literal := _literal_member(steps, place)):
                yield Mention("literal", literal, line, function)
            else:
                yield Mention("global", name, line, function)
        elif step.opname in _MEMBER_LOADS:
            of_global = steps[place - 1].opname in (*_GLOBAL_LOADS, "LOAD_ATTR")
            yield Mention("module member" if of_global else "member", name, line, function)
        elif step.opname == "IMPORT_NAME":
            yield from (Mention("module", word, line, function) for word in name.split("."))
        elif step.opname == "IMPORT_FROM":
            yield Mention("imported", name, line, function)
        elif step.opname == "LOAD_CONST" and isinstance(name, str):
            yield Mention("text", name, line, function)


def _literal_member(steps: Sequence[dis.Instruction], place: int) -> str | None:
    """The name in a call such as `getattr(node, "parent", None)`, if it is written out."""

    def start(step: dis.Instruction) -> object:
        return step.positions and (step.positions.lineno, step.positions.col_offset)

    for end in range(place + 1, min(place + 50, len(steps))):
        call = steps[end]
        if call.opname in ("PRECALL", "CALL") and start(call) == start(steps[place]):
            if call.arg not in (2, 3):
                return None
            name, *default = steps[end - call.arg + 1 : end]
            simple = all(s.opname.startswith(("LOAD_", "BUILD_")) for s in default)
            written = name.opname == "LOAD_CONST" and isinstance(name.argval, str)
            return name.argval if written and simple else None
    return None
