"""Describes a student's files and classes, and calls their members."""

from __future__ import annotations

import enum
from types import FunctionType, GeneratorType, MethodType
from typing import Any

import loader
from stand_in import Anything

ANY = {"kind": "any", "name": "", "of": []}


def parameters(function: Any, skipped: int) -> list[dict[str, Any]]:
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    names = code.co_varnames[skipped : code.co_argcount] if code else ()
    required = len(names) - len(getattr(function, "__defaults__", None) or ())
    return [{"name": name, "type": ANY, "is_optional": index >= required} for index, name in enumerate(names)]


def member(key: str, name: str, kind: str, taken: list[dict[str, Any]]) -> dict[str, Any]:
    return {"id": key, "name": name, "kind": kind, "parameters": taken, "result": ANY}


def describe_file(file: str) -> list[dict[str, Any]]:
    """The file itself comes first, as a class whose members are its functions."""
    module = loader.load(file)
    members = [member("__main__", "main", "program", [])]
    found: list[dict[str, Any]] = [{"name": file, "supers": [], "constants": [], "members": members}]
    for name, value in list(vars(module).items()):
        if isinstance(value, FunctionType) and value.__module__ == module.__name__:
            members.append(member(name, name, "function", parameters(value, 0)))
        elif isinstance(value, type) and loader.class_name(value) == f"{file}:{name}":
            inner = [one for one in vars(value).values() if isinstance(one, type) and "." in one.__qualname__]
            found += [describe_class(one) for one in [value, *inner] if loader.class_name(one)]
    return found


def describe_class(kind: type) -> dict[str, Any]:
    own = [base for base in kind.__mro__ if loader.class_name(base)]
    attributes = {name: value for base in reversed(own) for name, value in vars(base).items()}
    constants = list(kind.__members__) if issubclass(kind, enum.Enum) else []
    maker = parameters(attributes.get("__init__") or attributes.get("__new__"), 1)
    members = [member("", kind.__name__, "constructor", maker)]
    for name, value in attributes.items():
        if isinstance(value, (staticmethod, classmethod)):
            members.append(member(name, name, "function", parameters(value.__func__, isinstance(value, classmethod))))
        elif isinstance(value, FunctionType) and name not in vars(object):
            members.append(member(name, value.__name__, "method", parameters(value, 1)))
    supers = [loader.class_name(base) for base in own]
    return {"name": supers[0], "supers": supers, "constants": constants, "members": [] if constants else members}


def find(owner: str) -> Any:
    file, _, name = owner.partition(".py:")
    found = loader.load(f"{file}.py" if name else file)
    for part in name.split(".") if name else ():
        found = getattr(found, part)
    return found


def call(owner: str, name: str, target: Any, arguments: list[Any]) -> Any:
    if name == "__main__":
        return loader.run_as_main(owner)
    if isinstance(target, GeneratorType):
        return next(target)
    if owner == "listener":
        wanted = parameters(target, isinstance(target, MethodType))
        return target(*(Anything(1) for one in wanted if not one["is_optional"]))
    target = find(owner) if target is None else target
    return (getattr(target, name) if name else target)(*arguments)
