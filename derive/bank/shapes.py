"""The shapes that a value in a bank may have. Each reads YAML and describes itself to editors."""

import re
from collections.abc import Callable, Collection
from dataclasses import MISSING, Field, dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from derive.bank.faults import Faults, Placed, Text, nearest
from derive.bank.yaml_tree import Commented, Items, Pairs, Scalar, Value, quoted

Schema = dict[str, Any]
_SCALAR_TYPES = ["string", "number", "boolean"]
# What other quiz formats call our keys.
_ELSEWHERE = {
    "prompt": ("question", "text", "stem"),
    "points": ("marks", "mark", "score", "weight"),
    "choices": ("options",),
    "symbols": ("variables", "vars"),
    "draw": ("random", "params", "parameters"),
    "right": ("correct",),
    "wrong": ("incorrect",),
}


class Shape(Protocol):
    def read(self, value: Value, name: str, faults: Faults) -> Any: ...

    def schema(self) -> Schema: ...


@dataclass(eq=False, repr=False)
class Words:
    """One piece of text, even where YAML took it for a list or a mapping."""

    prose: bool = False
    pattern: str = ""
    wanted: str = ""

    def read(self, value: Value, name: str, faults: Faults) -> Text:
        if isinstance(value, Scalar):
            text: Text = value
            if self.prose and isinstance(value, Commented) and _is_lost_prose(value):
                whole = quoted(f"{value} {value.comment}")
                faults.note(value, f"YAML drops all after the #. Use single quotes: {whole}")
        elif value.written:
            text = Text.at(value.path, value.lineno, value.written)
        else:
            raise value.error(f"`{name}` takes one piece of text. For several lines, start with |.")
        if not text:
            raise value.error(f"`{name}` has an empty entry. Fill it in or remove it.")
        if self.pattern and not re.fullmatch(self.pattern, text):
            raise value.error(f"`{name}` cannot be {text}. Use {self.wanted}.")
        return text

    def schema(self) -> Schema:
        if re.fullmatch(r"[a-z |]+", self.pattern):
            return {"enum": self.pattern.split("|")}
        # Editors see [1, 2] and {1, 2} as structure.
        return {"type": _SCALAR_TYPES + ([] if self.pattern else ["array", "object"])}


def _is_lost_prose(value: Commented) -> bool:
    """Is what follows the # more of the sentence, rather than a comment on it?"""
    rest = value.comment
    goes_on = re.match(r"#[^\s#]|# of ", rest) or rest.endswith(("?", ".")) or value.count("$") % 2
    return bool(re.match(r"#\d", rest) or (goes_on and not value.endswith(("?", ".", "!"))))


class Flag:
    def read(self, value: Value, name: str, faults: Faults) -> bool:
        word = value.lower() if isinstance(value, Scalar) else ""
        if word not in ("true", "yes", "on", "false", "no", "off"):
            raise value.error(f"`{name}` is either true or false. Write one of those.")
        return word in ("true", "yes", "on")

    def schema(self) -> Schema:
        return {"type": "boolean"}


@dataclass(eq=False, repr=False)
class Many:
    """A list, or its only item."""

    item: Shape

    def read(self, value: Value, name: str, faults: Faults) -> tuple[Any, ...]:
        items = []
        for item in value if isinstance(value, Items) else [value]:
            with faults:
                items.append(self.item.read(item, name, faults))
        return tuple(items)

    def schema(self) -> Schema:
        return {"anyOf": [{"type": "array", "items": self.item.schema()}, self.item.schema()]}


@dataclass(eq=False, repr=False)
class Table:
    """Names of the author's choosing, each with a value."""

    entry: Shape
    example: str

    def read(self, value: Value, name: str, faults: Faults) -> dict[Text, Any]:
        if not isinstance(value, Pairs):
            raise value.error(f"`{name}` takes one entry a line beneath it, as `{self.example}`.")
        _refuse_split(value)
        table = {}
        for key, entry in value.items():
            with faults:
                table[key] = self.entry.read(entry, key, faults)
        return table

    def schema(self) -> Schema:
        return {"type": "object", "additionalProperties": self.entry.schema()}


def _refuse_split(pairs: Pairs) -> None:
    if pairs.flow and any(entry == "" for entry in pairs.values()):
        raise pairs.error(
            f"YAML splits {pairs.written} at every comma. Write one `name: value` a line without"
            " the braces, or put single quotes round the value."
        )


@dataclass(kw_only=True, eq=False, repr=False)
class Spec(Placed):
    """A mapping with fixed keys. A subclass's fields, made by `key`, are those keys."""

    path: Path
    lineno: int
    # Each key as it was written, for its line.
    written: dict[str, Text]
    # Some of it could not be read, so what depends on that is not worth a second fault.
    faulty: bool = False


def key(shape: Shape, about: str, default: Any = None) -> Any:
    metadata = {"shape": shape, "about": about}
    if isinstance(default, dict):
        return field(default_factory=dict, metadata=metadata)
    return field(default=default, metadata=metadata)


REQUIRED = MISSING


@cache
def _keys(spec: Any) -> dict[str, Field[Any]]:
    return {entry.name: entry for entry in fields(spec) if entry.metadata}


@cache
def _required(spec: Any) -> list[str]:
    keys = _keys(spec).values()
    return [key.name for key in keys if key.default is MISSING and key.default_factory is MISSING]


@dataclass(eq=False, repr=False)
class Record:
    spec: Callable[..., Spec]
    # The key that plain text stands for, where the others are optional.
    shorthand: str = ""

    def read(self, value: Value, name: str, faults: Faults) -> Spec:
        keys = _keys(self.spec)
        entries = self._entries(value, name)
        losses, found = faults.losses, {}
        written: dict[str, Text] = {}
        for word, entry in entries.items():
            if word not in keys:
                meant = _meant(word, keys)
                faults.note(word, f"unknown key `{word}`. {self._mend(word, meant)}")
                if meant not in entries:
                    word = word.reworded(meant)
            if word in keys and entry != "":
                with faults:
                    written[word] = word
                    found[str(word)] = keys[word].metadata["shape"].read(entry, word, faults)
        for missing in (key for key in _required(self.spec) if key not in found):
            if missing not in written:
                faults.note(value, f"`{missing}` is missing here. Add a line `{missing}: ...`.")
            faults.losses += 1
            found[missing] = Text.at(value.path, value.lineno, "")
        faulty = faults.losses > losses
        return self.spec(
            path=value.path, lineno=value.lineno, written=written, faulty=faulty, **found
        )

    def _entries(self, value: Value, name: str) -> dict[Text, Value]:
        if self.shorthand and not (isinstance(value, Pairs) and _is_record(value)):
            return {Text.at(value.path, value.lineno, self.shorthand): value}
        if not isinstance(value, Pairs):
            some = ", ".join(f"`{word}:`" for word in list(_keys(self.spec))[:3])
            raise value.error(f"{name} needs keys such as {some}. Write them one a line.")
        _refuse_split(value)
        return value

    def _mend(self, word: str, meant: str) -> str:
        if ":" in word:
            return "Put a space after the colon."
        if word == "type":
            return "Remove it: the kind of question follows from its other keys."
        if meant:
            return f"Did you mean `{meant}`?"
        return f"Check its indentation. The keys here are {', '.join(_keys(self.spec))}."

    def schema(self) -> Schema:
        record = {"$ref": f"#/definitions/{self.spec.__name__}"}
        return (
            {"anyOf": [record, {"type": [*_SCALAR_TYPES, "array"]}]} if self.shorthand else record
        )


def _meant(word: str, keys: Collection[str]) -> str:
    usual = next((key for key in keys if word.lower() in _ELSEWHERE.get(key, ())), None)
    return usual or nearest(word, keys) or ""


def definition(spec: Any) -> Schema:
    properties = {
        entry.name: {"description": entry.metadata["about"], **entry.metadata["shape"].schema()}
        for entry in _keys(spec).values()
    }
    return {
        "type": "object",
        "properties": properties,
        "required": _required(spec),
        "additionalProperties": False,
    }


def _is_record(pairs: Pairs) -> bool:
    """Not the set {1, 2}, which YAML also takes for a mapping."""
    return not pairs.flow or any(pairs.values())
