"""YAML without its surprises: what a value means is left to the design's schema.

So `no`, `010` and `1:30` are read as the text that they are. Only `null`, `~` and an empty value
are nothing, and only a whole number that prints back as it was written is a number.
"""

import io
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from models.errors import InputError

MAX_MEGABYTES = 16
MAX_DEPTH = 20
MAX_VALUES = 100_000
WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
DATA_URI = re.compile(r"data:image/\w+;base64,[A-Za-z0-9+/=]+")
NOTHING = ("", "~", "null", "Null", "NULL")

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Parsed:
    document: Any
    lines: dict[Path, int]  # where each value starts


def parse_yaml(content: bytes, name: str) -> Parsed:
    if len(content) > MAX_MEGABYTES * 1e6:
        raise InputError(f"{name} is larger than {MAX_MEGABYTES} MB.")
    reader = _Reader(name, yaml.parse(content, yaml.CBaseLoader))
    try:
        return Parsed(reader.document(), reader.lines)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(
            f"{name}, line {line}: {error.problem}. Indent with spaces, "
            "and put quotes around a text that holds a colon or starts with a symbol."
        ) from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise InputError(f"{name} is not plain text in UTF-8. Save it as that.") from error


@dataclass
class _Reader:
    """Builds the document from the parser's events, and stops as soon as a limit is passed."""

    name: str
    events: Iterator[Any]
    lines: dict[Path, int] = field(default_factory=dict)
    anchors: dict[str, tuple[Any, int, int]] = field(default_factory=dict)
    # An alias counts for all that it stands for.
    values: int = 0
    characters: int = 0

    def document(self) -> Any:
        document = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                if self.lines:
                    raise self._refusal(event, "a file holds one design, and a second starts here")
                document = self._value(event, ())
        return document

    def _value(self, event: Any, path: Path) -> Any:
        self.lines.setdefault(path, _line(event))
        if len(path) > MAX_DEPTH:
            raise self._refusal(event, f"this is nested more than {MAX_DEPTH} deep")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._refusal(event, "a text that starts with * needs quotes around it")
            value, values, characters = self.anchors[event.anchor]
            self._count(event, values, characters)
            return value
        if event.tag:
            raise self._refusal(event, "a text that starts with ! needs quotes around it")
        values, characters = self.values, self.characters
        self._count(event, 1, len(getattr(event, "value", "")))
        if isinstance(event, yaml.MappingStartEvent):
            value = self._mapping(path)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, (*path, place)) for place, item in enumerate(self._items())]
        elif not event.style and event.value in NOTHING:
            value = None
        else:
            whole = not event.style and WHOLE.fullmatch(event.value)
            value = int(event.value) if whole else event.value
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - values, self.characters - characters
        return value

    def _mapping(self, path: Path) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key in self._items():
            if not isinstance(key, yaml.ScalarEvent):
                raise self._refusal(key, "a name is expected before the colon")
            if key.value in mapping:
                raise self._refusal(key, f"{key.value[:60]!r} is given twice")
            self._count(key, 0, len(key.value))
            self.lines[*path, key.value] = _line(key)
            mapping[key.value] = self._value(next(self.events), (*path, key.value))
        return mapping

    def _items(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _count(self, event: Any, values: int, characters: int) -> None:
        self.values += values
        self.characters += characters
        if self.values > MAX_VALUES or self.characters > MAX_MEGABYTES * 1e6:
            limit = f"{MAX_VALUES:,} values and {MAX_MEGABYTES} MB, aliases included"
            raise self._refusal(event, f"a design has at most {limit}")

    def _refusal(self, event: Any, problem: str) -> InputError:
        return InputError(f"{self.name}, line {_line(event)}: {problem}.")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Writer(yaml.SafeDumper):
    def __init__(self, stream: io.StringIO) -> None:
        super().__init__(stream, sort_keys=False, allow_unicode=True, width=100)
        # The emitter takes a step per character, so it is given a ticket in place of each picture.
        self.ticket = f"ticket{secrets.token_hex(8)}"
        self.pictures: list[str] = []

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def text(self, text: str) -> yaml.Node:
        if WHOLE.fullmatch(text):
            return self.represent_int(int(text))
        if DATA_URI.fullmatch(text):
            self.pictures.append(text)
            text = f"{self.ticket}{len(self.pictures) - 1}"
        style = None
        if re.search("[\x85\u2028\u2029]", text):  # line breaks to YAML, unless escaped
            style = '"'
        elif "\n" in text:
            style = "|"
        elif re.fullmatch(r"[-+.0-9][-+.0-9a-fox]*|[yn]", text, re.IGNORECASE):
            style = "'"  # for other programs, whose rules differ from PyYAML's
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def sequence(self, items: list[Any]) -> yaml.Node:
        short = all(re.fullmatch(r"[\w.-]+", str(item)) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=short)


_Writer.add_representer(str, _Writer.text)
_Writer.add_representer(list, _Writer.sequence)


def write_yaml(document: Any) -> str:
    writer = _Writer(stream := io.StringIO())
    writer.open()
    writer.represent(document)
    writer.close()
    ticket = rf"{writer.ticket}(\d+)"
    return re.sub(ticket, lambda found: writer.pictures[int(found[1])], stream.getvalue())
