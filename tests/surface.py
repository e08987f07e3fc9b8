"""All that programs may rely on. Running this file adds what is new to data/surface.txt."""

import ast
import inspect
import re
import sys
import typing
from functools import cache
from importlib import import_module
from pathlib import Path

import typer

import tilewright
from tilewright.cli.main import _app
from tilewright.server import app

PINNED = Path(__file__).parent / "data" / "surface.txt"
# Of these, which other public things hold, only so much is public.
PARTLY_PUBLIC = {
    "Board": {"tiles", "rows"},
    "Layout": {"name", "width", "height", "rows", "start", "premiums"},
    "TileSet": {"name", "size", "full_bag", "value"},
}
NOT_MADE_DIRECTLY = {"Leaves", "Lexicon", "Quiz", "Simulation", "PreEndgame", "Endgame"}
NOT_MADE_DIRECTLY |= {"Board", "Review", "SelfPlay", "Match", "OnlineGame"}


def pinned():
    lines = (line.partition(":") for line in PINNED.read_text("utf-8").splitlines())
    return {name: set(parts.split()) for name, _, parts in lines}


def present():
    """Each thing's parts. `!` marks what must be given, and a number is a place in order."""
    return dict(sorted([*_python(), *_commands(typer.main.get_command(_app(""))), *_routes()]))


def _python():
    waiting, seen = [getattr(tilewright, name) for name in tilewright.__all__], set()
    yield "python tilewright", set(tilewright.__all__)
    for thing in waiting:
        if thing in seen or typing.get_args(thing):
            continue
        seen.add(thing)
        name = thing.__name__
        if name in {*tilewright.__all__} - NOT_MADE_DIRECTLY and not name.endswith("Error"):
            yield f"python {name}()", _parameters(thing)
        if not inspect.isclass(thing):
            waiting += _own_classes(_hints(thing).get("return"))
            continue
        members = _members(thing) & PARTLY_PUBLIC.get(name, _members(thing))
        yield f"python {name}", members
        waiting += [x for base in vars(thing).get("__orig_bases__", ()) for x in _own_classes(base)]
        for member in members:
            found = inspect.getattr_static(thing, member, None)
            function = _function_of(found)
            if inspect.isroutine(getattr(thing, member, None)) and not hasattr(found, "attrname"):
                yield f"python {name}.{member}()", _parameters(getattr(thing, member))
            kind = _hints(function).get("return") if function else _hints(thing).get(member)
            waiting += _own_classes(kind)


def _function_of(member):
    """Of a method, or of any kind of property."""
    inner = (getattr(member, name, None) for name in ("fget", "func", "__func__"))
    return next(filter(inspect.isfunction, (member, *inner)), None)


def _members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("tilewright")]
    names = {x for base in own for x in (*vars(base), *vars(base).get("__annotations__", ()))}
    names |= {x for base in own for x in re.findall(r"\bself\.(\w+)", inspect.getsource(base))}
    return {name for name in names if not name.startswith(("_", "model_"))}


def _hints(thing):
    return typing.get_type_hints(thing, localns=_imported(thing.__module__))


@cache
def _imported(module):
    """A module's names, with those that it imports only for the type checker."""
    lines = ast.walk(ast.parse(inspect.getsource(sys.modules[module])))
    return {
        one.name: getattr(import_module(line.module), one.name, None)
        for line in lines
        if isinstance(line, ast.ImportFrom)
        for one in line.names
    }


def _own_classes(hint):
    if inspect.isclass(hint) and hint.__module__.startswith("tilewright"):
        return [hint]
    return [kind for part in typing.get_args(hint) for kind in _own_classes(part)]


def _parameters(function):
    given = [x for x in inspect.signature(function).parameters.values() if x.name != "self"]
    return {
        f"{place}." * (x.kind <= x.POSITIONAL_OR_KEYWORD)
        + {x.VAR_POSITIONAL: "*", x.VAR_KEYWORD: "**"}.get(x.kind, "")
        + x.name
        + "!" * (x.default is x.empty and x.kind not in (x.VAR_POSITIONAL, x.VAR_KEYWORD))
        for place, x in enumerate(given, 1)
        if not x.name.startswith("_")
    }


def _commands(command, path="tilewright"):
    arguments = [x for x in command.params if x.param_type_name == "argument"]
    parts = {f"{place}{'!' * x.required}" for place, x in enumerate(arguments, 1)}
    for option in (x for x in command.params if x not in arguments):
        parts |= {flag + "!" * option.required for flag in (*option.opts, *option.secondary_opts)}
        parts |= {f"${option.envvar}"} if option.envvar else set()
    yield f"command {path}", parts
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands(inner, f"{path} {name}")


def _routes():
    api = app.routes().openapi()
    for path, methods in api["paths"].items():
        for method, about in methods.items():
            asked = (x for x in about.get("parameters", ()) if x["in"] == "query")
            parts = {x["name"] + "!" * x["required"] for x in asked}
            parts |= {f"{x['name']}={y}" for x in about.get("parameters", ()) for y in _names(x)}
            parts |= {f"<{name}" for name in _names(about.get("requestBody"))}
            for status, answer in about["responses"].items():
                if status < "300":
                    parts |= {status, *(f">{name}" for name in _names(answer))}
            yield f"route {method.upper()} {path}", parts
    for name, schema in api["components"]["schemas"].items():
        fields, needed = schema.get("properties", {}), schema.get("required", ())
        parts = {field + "!" * (field in needed) for field in fields}
        parts |= {f"{field}={x}" for field in fields for x in _names(fields[field])}
        yield f"shape {name}", parts


def _names(schema):
    """Of the shapes that it refers to, and of the values that it is limited to."""
    if isinstance(schema, list):
        return {name for one in schema for name in _names(one)}
    if not isinstance(schema, dict):
        return set()
    own = [*schema.get("enum", ()), schema.get("const"), schema.get("$ref", "").split("/")[-1]]
    return {str(x).replace(" ", "_") for x in own if x} | _names(list(schema.values()))


if __name__ == "__main__":
    old, new = pinned(), present()
    merged = {name: old.get(name, set()) | new.get(name, set()) for name in sorted({*old, *new})}
    lines = (" ".join([f"{name}:", *sorted(parts)]) for name, parts in merged.items())
    PINNED.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
