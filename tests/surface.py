"""What users were promised, and how it is kept in data/surface.txt.

Each line of that file is a place and its parts. In a part, `!` marks what is required, a leading
number is a position among the arguments, and a leading `=` marks one of the allowed values.

    python Engine.moves(): 1.position! 2.top sort    a call and its parameters
    python Review.turns[]: best grade                the members of each item of an attribute
    command tilewright judge: --json 1               a command's options and arguments
    route POST /api/games body.rules: minutes name   the fields at one place in a route's JSON
    route GET /api/b 200 = GET /api/a 200            the same JSON as at an earlier place

Running this file adds any new commands, options and routes. Python names are added by hand, when
the manual shows them.
"""

import ast
import inspect
import re
import sys
import typing
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path

import typer

import tilewright
from tilewright.cli.main import _app
from tilewright.site.core.web import application

PINNED = Path(__file__).parent / "data" / "surface.txt"


def pinned():
    """Read the pinned parts of each place, with every repeated piece of JSON written out."""
    places = {}
    for line in PINNED.read_text("utf-8").splitlines():
        place, has_parts, parts = f"{line} ".partition(": ")
        if has_parts:
            places[place] = set(parts.split())
        else:
            place, _, original = line.partition(" = ")
            repeated = _subtree(places, f"route {original}")
            places |= {place + path: parts for path, parts in repeated.items()}
    return places


def python_names():
    """List what can be reached from the exported names, by paths that name no other class."""
    places = {"python tilewright": set(tilewright.__all__)}
    for name in tilewright.__all__:
        exported = getattr(tilewright, name)
        if inspect.isclass(exported):
            places |= _class_members(exported, f"python {name}")
            if not issubclass(exported, Exception):
                places[f"python {name}()"] = _parameters(exported)
        elif inspect.isfunction(exported):
            places[f"python {name}()"] = _parameters(exported)
    return places


def commands_and_routes():
    return dict([*_commands(typer.main.get_command(_app(""))), *_routes()])


def _class_members(cls, path, parents=()):
    if cls in parents:
        return
    parents = (*parents, cls)
    bases = [base for base in cls.__mro__ if _is_own_class(base)]
    names = {name for base in bases for name in (*vars(base), *inspect.get_annotations(base))}
    names |= {name for base in bases for name in re.findall(r"\bself\.(\w+)", _source(base))}
    names = {name for name in names if not name.startswith(("_", "model_"))}
    yield path, names
    if issubclass(cls, Sequence):
        for base in vars(cls).get("__orig_bases__", ()):
            for item in typing.get_args(base):
                yield from _hinted_members(item, f"{path}[]", parents)
    for name in names:
        member = inspect.getattr_static(cls, name, None)
        function = _function_of(member)
        hint = _hints(function).get("return") if function else _hints(cls).get(name)
        member_path = f"{path}.{name}"
        if inspect.isfunction(member) or isinstance(member, (classmethod, staticmethod)):
            member_path += "()"
            yield member_path, _parameters(getattr(cls, name))
            member_path += "->"
        yield from _hinted_members(hint, member_path, parents)


def _hinted_members(hint, path, parents):
    """Follow a type hint into the classes that are not exported under names of their own."""
    if _is_own_class(hint):
        if hint.__name__ not in tilewright.__all__:
            yield from _class_members(hint, path, parents)
        return
    is_container = hasattr(typing.get_origin(hint), "__iter__")
    for argument in typing.get_args(hint):
        yield from _hinted_members(argument, f"{path}[]" if is_container else path, parents)


def _is_own_class(hint):
    return inspect.isclass(hint) and hint.__module__.startswith("tilewright")


def _function_of(member):
    """Return the function behind a method or any kind of property."""
    inner = (getattr(member, name, None) for name in ("fget", "func", "__func__"))
    return next(filter(inspect.isfunction, (member, *inner)), None)


_source = cache(inspect.getsource)


@cache
def _hints(annotated):
    return typing.get_type_hints(annotated, localns=_imported(annotated.__module__))


@cache
def _imported(module):
    """Return the names that a module imports, including those only for the type checker."""
    return {
        alias.name: getattr(import_module(node.module), alias.name, None)
        for node in ast.walk(ast.parse(_source(sys.modules[module])))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }


def _parameters(function):
    parameters = [x for x in inspect.signature(function).parameters.values() if x.name != "self"]
    parts = set()
    for place, parameter in enumerate(parameters, 1):
        if parameter.kind is parameter.VAR_POSITIONAL:
            parts.add("*")
        elif parameter.kind is parameter.VAR_KEYWORD:
            parts.add("**")
        elif not parameter.name.startswith("_"):
            position = "" if parameter.kind is parameter.KEYWORD_ONLY else f"{place}."
            parts.add(position + _mark(parameter.name, parameter.default is parameter.empty))
    return parts


def _mark(name, required):
    return f"{name}!" if required else str(name)


def _commands(command, path="tilewright"):
    arguments = [x for x in command.params if x.param_type_name == "argument"]
    parts = {_mark(place, argument.required) for place, argument in enumerate(arguments, 1)}
    for option in (x for x in command.params if x not in arguments):
        parts |= {_mark(flag, option.required) for flag in (*option.opts, *option.secondary_opts)}
        parts |= {f"${option.envvar}"} if option.envvar else set()
    yield f"command {path}", parts
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from _commands(subcommand, f"{path} {name}")


def _routes():
    api = application.build_app().openapi()
    schemas = api["components"]["schemas"]
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {path}"
            parameters = operation.get("parameters", ())
            query = {_mark(x["name"], x["required"]) for x in parameters if x["in"] == "query"}
            answers = {code: x for code, x in operation["responses"].items() if code < "300"}
            places = {route: query | set(answers)}
            for parameter in parameters:
                _add_json(places, f"{route} ?{parameter['name']}", parameter["schema"], schemas)
            for name, message in {"body": operation.get("requestBody", {}), **answers}.items():
                for content in message.get("content", {}).values():
                    _add_json(places, f"{route} {name}", content.get("schema"), schemas)
            yield from places.items()


def _add_json(places, path, schema, schemas, parents=()):
    """Add a JSON schema's fields and allowed values. The members of a union share one path."""
    if not isinstance(schema, dict):
        return
    if reference := schema.get("$ref"):
        if reference not in parents:
            target = schemas[reference.rpartition("/")[2]]
            _add_json(places, path, target, schemas, (*parents, reference))
        return
    fields = schema.get("properties", {})
    values = [schema["const"]] if "const" in schema else schema.get("enum", ())
    parts = {_mark(field, field in schema.get("required", ())) for field in fields}
    parts |= {f"={value}".replace(" ", "_") for value in values}
    if parts:
        places.setdefault(path, set()).update(parts)
    children = [(f"{path}.{field}", child) for field, child in fields.items()]
    children += [(f"{path}.*", schema.get("additionalProperties"))]
    children += [(f"{path}.keys", schema.get("propertyNames")), (path, schema.get("items"))]
    for key in ("anyOf", "oneOf", "allOf", "prefixItems"):
        children += [(path, child) for child in schema.get(key, ())]
    for child_path, child in children:
        _add_json(places, child_path, child, schemas, parents)


def _subtree(places, root):
    """Return the parts at a place in some JSON and below it, by their paths from that place."""
    return {
        place.removeprefix(root): parts
        for place, parts in places.items()
        if place == root or place.startswith(f"{root}.")
    }


def _lines(places):
    """Write a line for each place, but write JSON that several places share only once."""
    first_seen, repeated = {}, None
    for place, parts in sorted(places.items()):
        if repeated and place.startswith(f"{repeated}."):
            continue
        if place.startswith("route") and place.count(" ") == 3:
            shape = frozenset((at, frozenset(x)) for at, x in _subtree(places, place).items())
            original = first_seen.setdefault(shape, place)
            if original != place and (len(shape) > 1 or len(" ".join(parts)) > len(original)):
                repeated = place
                yield f"{place} = {original.removeprefix('route ')}"
                continue
        yield " ".join([f"{place}:", *sorted(parts)])


if __name__ == "__main__":
    merged = pinned()
    for place, parts in commands_and_routes().items():
        merged[place] = merged.get(place, set()) | parts
    PINNED.write_text("\n".join(_lines(merged)) + "\n", "utf-8", newline="\n")
