"""Splits cells that hold several fields, and joins the flags that are one field."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from engine.catalog import cells
from engine.catalog.model import Cells, Role
from engine.catalog.notes import Note
from engine.importer.columns import headers
from engine.importer.columns import vocabulary as words
from engine.importer.table import MAX_COLUMNS, Hint, Table
from engine.importer.values import levels

_LONGEST = 3000
_MOST_FIELDS = 30
_NAME = r"""["']?([^\W\d][^:=\n;|,{}"']{0,40})["']? ?(?:: |(?<!\d)[:=](?!//))"""
_FIELD = rf"(?:^\{{?|[\n;|,]) ?{_NAME}"
_POSITION = re.compile(r":\d+(?::[01])?$")  # As in "Material:Pine:0,Finish:Matt:1".
_FLAGS = {"0", "1", "0.0", "1.0", "true", "false"}
_JOINT = re.compile(r"(?<=\w{4})(?:_+|=|: )(?=.)")


def with_fields(table: Table) -> Table:
    """Gives the named fields inside a cell columns of their own: `Rooms: 2; Area: 37 m²`."""
    columns, hints = dict(table.columns), dict(table.hints)
    for header, raw in table.columns.items():
        if header in hints or not any(len(_fields(text)) > 1 for text in raw.distinct[:5]):
            continue
        sample = cells.sample(raw)
        usage = Counter(name for text in sample for name in _fields(text))
        names = [name for name, rows in usage.most_common(_MOST_FIELDS) if rows > len(sample) / 5]
        is_private = words.PRIVATE.within(header) or words.TRADE.within(header)
        if is_private or len(names) < 2 or usage[names[1]] < max(2, len(sample) / 2):
            continue
        found = list(map(_fields, raw.distinct))
        for name in names[: MAX_COLUMNS - len(columns)]:
            if (path := f"{header}.{name}") not in columns:
                columns[path] = cells.recode(raw, [fields.get(name, "") for fields in found])
                hints[path] = Hint(label=headers.describe(name)[0])
        if not words.DESCRIPTION.within(header):
            hints[header] = Hint(Role.IGNORED, note=Note.SPLIT)
    return replace(table, columns=columns, hints=hints)


def _fields(text: str) -> dict[str, str]:
    """A cell's values by name. Prose has none, nor has a list in which the names repeat."""
    before, *parts = re.split(_FIELD, text[:_LONGEST])
    if all(_POSITION.search(value) for value in parts[1::2]) and ": " not in text:
        parts = [_POSITION.sub("", part) for part in parts]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    found = {name.strip(): value.strip(" \n;|,\"'}") for name, value in pairs}
    return {} if before or 2 * len(found) <= len(parts[::2]) else found


def with_levels(table: Table) -> Table:
    """Makes one category of columns of flags such as `fuel_diesel` and `fuel_petrol`."""
    groups: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for header, raw in table.columns.items():
        if len(raw.distinct) <= 2 and {text.lower() for text in raw.distinct} <= _FLAGS:
            for joint in _JOINT.finditer(header):
                groups[header[: joint.start()]][header] = header[joint.end() :].replace("_", " ")
    # The most members first, and then the longest name: `fuel_type` rather than `fuel`.
    for name in sorted(groups, key=lambda name: (len(groups[name]), len(name)), reverse=True):
        members = groups[name]
        if len(members) < 2 or members.keys() & table.hints.keys() or name in table.columns:
            continue
        flags = np.array([cells.where(table.columns[header], levels.yes_no) for header in members])
        ticks = flags.sum(axis=0)
        # Rare extras never meet either, but then most rows have none.
        if ticks.max() == 1 and ticks.mean() >= 0.4 and len(table.columns) < MAX_COLUMNS:
            codes = np.where(ticks, flags.argmax(axis=0), len(members)).astype(np.int32)
            column = cells.encode(cells.decode(Cells(codes, [*members.values(), "other"])))
            hints = dict.fromkeys(members, Hint(note=Note.REPEATS, about=name))
            table = replace(table, hints=table.hints | hints).with_column(name, column)
    return table
