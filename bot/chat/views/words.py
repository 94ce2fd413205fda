"""The message files, and numbers as each language writes them."""

import re
from datetime import UTC, date, datetime
from functools import cache, lru_cache
from importlib.resources import files

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.numbers import format_currency, format_decimal
from fluent.runtime import FluentBundle, FluentResource
from markupsafe import Markup, escape

from bot.chat.buttons import Act, button
from bot.chat.views.text import cut
from bot.events import Button
from engine.catalog.model import Column, Role, Value
from engine.catalog.own_columns import BEST_FIT, verdicts

LANGUAGES = ("en", "es", "ru")
LABEL_LENGTH = 28
VALUE_LENGTH = 40

Argument = str | int | float


class Words:
    """One language. Messages are Telegram HTML; button labels and toasts are plain text."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._locale = Locale(language)
        self._bundle = FluentBundle([language], use_isolating=False)
        folder = files("bot.chat") / "locales" / language
        self._unread = sorted(folder.iterdir(), key=lambda path: path.name, reverse=True)

    def __call__(self, message: str, /, **arguments: Argument) -> Markup:
        """A message, with its text arguments escaped unless they are Markup."""
        safe = {k: str(escape(v)) if isinstance(v, str) else v for k, v in arguments.items()}
        return Markup(self.plain(message, **safe))

    @lru_cache(maxsize=4096)  # noqa: B019 (there are three instances, and they live forever)
    def plain(self, message: str, /, **arguments: Argument) -> str:
        if not self.has(message):
            raise LookupError(f"no message {message}")
        pattern = self._bundle.get_message(message).value
        assert pattern is not None
        text, errors = self._bundle.format_pattern(pattern, arguments)
        if errors:
            raise errors[0]
        return str(text)

    def button(self, message: str, act: Act, /, *numbers: int, **arguments: Argument) -> Button:
        return button(self.plain(message, **arguments), act, *numbers)

    def has(self, message: str) -> bool:
        while self._unread and not self._bundle.has_message(message):
            text = self._unread.pop(0).read_text(encoding="utf-8")  # Parsing is slow, so it waits.
            self._bundle.add_resource(FluentResource(text))
        return self._bundle.has_message(message)

    @lru_cache  # noqa: B019
    def vocabulary(self, message: str) -> tuple[str, ...]:
        """The phrases that a person may type for something, longest first. English always works."""
        phrases = f"{self.plain(message)}, {words_for('en').plain(message)}".split(",")
        return tuple(sorted({phrase.strip() for phrase in phrases}, key=lambda x: (-len(x), x)))

    @lru_cache(maxsize=8192, typed=True)  # noqa: B019
    def value(self, column: Column, value: Value, most: int = VALUE_LENGTH) -> str:
        """Plain text, with its unit."""
        if value is None or value == ():
            return self.plain("unknown" if value is None else "none")
        if isinstance(value, bool):
            return self.plain("yes" if value else "no")
        if verdicts(column.name):
            return ("★" * int(value)).ljust(BEST_FIT, "☆")
        if isinstance(value, int | float):
            return cut(self.amount(value, column.unit), max(most, 24))
        if column.role is Role.DATE:
            return format_date(date.fromisoformat(value[:10]), locale=self._locale)
        return cut(", ".join(map(str, value)) if isinstance(value, tuple) else value, most)

    def day(self, moment: float) -> str:
        return format_skeleton("MMMd", datetime.fromtimestamp(moment, UTC), locale=self._locale)

    def amount(self, number: float, unit: str | None = None) -> str:
        if unit == "year":
            return f"{number:.0f}"
        currency, slash, period = (unit or "").partition("/")
        if currency in self._locale.currencies:
            pattern = self._locale.currency_formats["standard"].pattern
            if number == round(number):
                pattern = pattern.replace(".00", "")
            money = format_currency(number, currency, pattern, self._locale, currency_digits=False)
            return re.sub(r"(?<=[A-Z])(?=\d)", "\xa0", money) + slash + period
        pattern = "#,##0.###" if abs(number) >= 0.1 else "@##"
        digits = format_decimal(number, pattern if number else "0", self._locale)
        return f"{digits}\xa0{unit}".replace("\xa0%", "%") if unit else digits


def label(column: Column, most: int = LABEL_LENGTH) -> str:
    return cut(column.label, most)


@cache
def _words(language: str) -> Words:
    return Words(language)


def words_for(language_code: str, default: str | None = None) -> Words:
    language = language_code.lower().partition("-")[0]
    return _words(next(x for x in (language, default or "", LANGUAGES[0]) if x in LANGUAGES))
