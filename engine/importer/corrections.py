"""What the operator says about a catalog, over what was guessed."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from engine.catalog.model import Catalog, Column, Role
from engine.errors import CatalogError
from engine.notation import units

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_ROLES = {role.value: role for role in Role} | {
    "ignore": Role.IGNORED,
    "yes_no": Role.YES_NO,
    "price": Role.NUMBER,
    "kind": Role.CATEGORY,
}
_DIRECTIONS = {"more": 1, "higher": 1, "1": 1, "less": -1, "lower": -1, "-1": -1, "none": 0, "0": 0}
_MARKS = {"point": ".", "dot": ".", ".": ".", "comma": ",", ",": ","}
_ZEROS = {"real": True, "missing": False}
_ROWS = {"all": True, "offered": False}
_ONE_ONLY = (Role.ID, Role.LINK, Role.PHOTO, Role.DESCRIPTION)
_T = TypeVar("_T")


@dataclass(frozen=True)
class ColumnFix:
    """What the operator said about one column. None leaves the guess in place."""

    role: Role | None = None
    direction: int | None = None
    unit: str | None = None  # "" for no unit.
    label: str | None = None
    decimal: str | None = None
    is_price: bool | None = None
    is_kind: bool | None = None
    real_zero: bool | None = None  # Whether 0 and -1 are values, or stand for "unknown".


@dataclass(frozen=True)
class Corrections:
    columns: dict[str, ColumnFix] = field(default_factory=dict)
    link_template: str | None = None
    currency: str | None = None
    all_rows: bool = False  # Keep the rows that a guess would leave out.

    def of(self, column: str) -> ColumnFix:
        return self.columns.get(column, ColumnFix())


NO_CORRECTIONS = Corrections()


def correct(
    corrections: Corrections, catalog: Catalog, column: str | None, setting: str, value: str
) -> Corrections:
    """Adds one correction, as typed. The value "none" clears a unit, link or currency."""
    setting, value = setting.strip().lower(), value.strip()
    cleared = value.lower() in ("", "none", "-")
    if column is None and setting == "link":
        return replace(corrections, link_template=None if cleared else _template(catalog, value))
    if column is None and setting == "currency":
        return replace(corrections, currency=None if cleared else _currency(value))
    if column is None and setting == "rows":
        return replace(corrections, all_rows=_choice("choice", value, _ROWS, "all or offered"))
    if column is None:
        raise CatalogError(f"“{setting}” needs a column. Only link, currency and rows do not.")

    target = find_column(catalog, column)
    change: dict[str, Any]
    if setting == "role":
        return _with_role(corrections, target, value.lower())
    if setting == "direction":
        change = {"direction": _choice(setting, value, _DIRECTIONS, "more, less or none")}
    elif setting == "decimal":
        change = {"decimal": _choice(setting, value, _MARKS, "point or comma")}
    elif setting == "zero":
        change = {"real_zero": _choice("choice", value, _ZEROS, "real or missing")}
    elif setting == "unit":
        unit = "year" if value.lower() == "year" else units.symbol(value) or value
        change = {"unit": "" if cleared else _short(setting, unit, 16)}
    elif setting == "label":
        change = {"label": _short(setting, value, 40)}
    else:
        raise CatalogError(
            f"A column has a role, direction, unit, label, decimal or zero, no “{setting}”."
        )
    fix = replace(corrections.of(target.name), **change)
    return replace(corrections, columns={**corrections.columns, target.name: fix})


def _with_role(corrections: Corrections, column: Column, word: str) -> Corrections:
    role = _choice("role", word, _ROLES, ", ".join([*Role, "price"]) + " or kind")
    own = column.read_as or column.role
    if column.source and role not in (own, Role.IGNORED):
        raise CatalogError(f"“{column.name}” comes from “{column.source}”: it is {own} or ignored.")
    needs_digits = role in (Role.NUMBER, Role.DATE, Role.COORDINATES) and role is not own
    if needs_digits and not re.search(r"\d", "".join(column.samples)):
        shown = ", ".join(column.samples) or "nothing"
        raise CatalogError(f"“{column.name}” cannot be read as {role}: it holds {shown}.")
    fixes = {}
    for name, fix in corrections.columns.items():  # Others give up what only one column can be.
        fixes[name] = replace(
            fix,
            role=None if fix.role is role and role in _ONE_ONLY else fix.role,
            is_price=None if word == "price" and fix.is_price else fix.is_price,
            is_kind=None if word == "kind" else fix.is_kind,
        )
    fixes[column.name] = replace(
        corrections.of(column.name),
        role=role,
        is_price=word == "price" or (False if column.is_price else None),
        is_kind=word == "kind",
    )
    return replace(corrections, columns=fixes)


def find_column(catalog: Catalog, name: str) -> Column:
    wanted = name.strip().casefold()
    found = [column for column in catalog.columns if column.name.casefold() == wanted]
    found += [column for column in catalog.columns if column.label.casefold() == wanted]
    if not found:
        names = ", ".join(column.name for column in catalog.columns[:30])
        more = ", …" if len(catalog.columns) > 30 else ""
        raise CatalogError(f"There is no column “{name[:80]}”. The columns are: {names}{more}.")
    return found[0]


def _choice(setting: str, value: str, options: dict[str, _T], shown: str) -> _T:
    if value.lower() not in options:
        raise CatalogError(f"“{value[:80]}” is not a {setting}. Use {shown}.")
    return options[value.lower()]


def _short(setting: str, value: str, most: int) -> str:
    if not 0 < len(value) <= most or not value.isprintable():
        raise CatalogError(f"A {setting} is one line of 1 to {most} characters.")
    return value


def _currency(value: str) -> str:
    code = units.symbol(value)
    if code in units.CURRENCIES or re.fullmatch("[A-Z]{3}", value):
        return code if code in units.CURRENCIES else value
    raise CatalogError(f"“{value[:80]}” is not a currency. Use a code such as USD or EUR.")


def _template(catalog: Catalog, value: str) -> str:
    literal = PLACEHOLDER.sub("\0", value)
    if not re.fullmatch(r"https?://[^\s\0/?#{}]+[/?#][^\s{}]*", literal) or "\0" not in literal:
        raise CatalogError(
            "A link template is a web address with a column in braces,"
            " such as https://shop.example/products/{Handle}."
        )

    def header(match: re.Match[str]) -> str:
        column = find_column(catalog, match[1])
        return f"{{{column.source or column.name}}}"

    return PLACEHOLDER.sub(header, _short("link template", value, 500))
