"""Changing the settings of a preset, which is a dataclass with annotated ranges."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, get_type_hints

import msgspec
from msgspec import inspect

from tsg.errors import SettingError

_Settings = TypeVar("_Settings")
_BOUNDS = {"ge": "from", "gt": "above", "le": "up to", "lt": "and below"}
_LIST_ITEM = re.compile(r"""[^][(),"'\s]+""")


def override(
    presets: Mapping[str, _Settings], preset: object, overrides: Mapping[str, object]
) -> _Settings:
    """A preset with other values. Text is converted to each setting's type."""
    if not isinstance(preset, str) or preset not in presets:
        raise SettingError(f"no preset is called {preset!r}; there are {', '.join(presets)}")
    settings: Any = presets[preset]
    values = {}
    for name, value in overrides.items():
        kind = _type_of(name, type(settings))
        try:
            values[name] = msgspec.convert(value, kind, strict=False)
        except (msgspec.ValidationError, UnicodeError):
            cure = _describe(inspect.type_info(kind))
            raise SettingError(f"{name} can't be {value!r}; give {cure}") from None
    chosen: _Settings = replace(settings, **values)
    return chosen


def parse_assignments(texts: Iterable[str], settings: type) -> dict[str, Any]:
    """Overrides from texts such as `stop=0.8` and `splits=tagPA,markDe`.

    A value may also be spelled as in TOML or Python, with quotes and brackets: `evidence=[]`.
    """
    overrides: dict[str, Any] = {}
    for text in texts:
        name, equals, value = (side.strip() for side in text.partition("="))
        if not equals:
            raise SettingError(f"write {text!r} as NAME=VALUE")
        is_list = isinstance(inspect.type_info(_type_of(name, settings)), inspect.VarTupleType)
        overrides[name] = _LIST_ITEM.findall(value) if is_list else _unquoted(value)
    return overrides


def _unquoted(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] in "\"'" else value


def _type_of(name: str, settings: type) -> Any:
    types = _types(settings)
    if name not in types:
        raise SettingError(f"no setting is called {name!r}; there are {', '.join(types)}")
    return types[name]


@cache
def _types(settings: type) -> dict[str, Any]:
    return get_type_hints(settings, include_extras=True)


def _describe(kind: inspect.Type) -> str:
    """The values of a type, in words."""
    match kind:
        case inspect.UnionType():
            return ", or ".join(map(_describe, kind.types))
        case inspect.LiteralType():
            return " or ".join(map(repr, kind.values))
        case inspect.VarTupleType():
            return f"a list in which each item is {_describe(kind.item_type)}"
        case inspect.IntType() | inspect.FloatType():
            noun = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            bounds = [(words, getattr(kind, name)) for name, words in _BOUNDS.items()]
            return " ".join([noun, *[f"{words} {at}" for words, at in bounds if at is not None]])
        case inspect.BoolType():
            return "true or false"
        case inspect.NoneType():
            return "nothing"
    return "a name"
