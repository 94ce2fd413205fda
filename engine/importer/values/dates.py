"""Dates, with the order of day and month decided for a whole column."""

import re
from datetime import date, timedelta

from engine.catalog import cells
from engine.catalog.model import Cells
from engine.notation.words import unaccented

_TIME = r"(?:[T ,]+\d\d?:\d\d.{0,20})?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})([-/.])(\d\d?)\2(\d\d?){_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}|\d\d){_TIME}")
_MONTH_ONLY = re.compile(r"(\d\d?)[/-](\d{4})|(0\d)\.(\d{4})|(\d{4})-(\d\d)")
_DAY = r"(?:(\d\d?)(?:st|nd|rd|th|\.)?[ ,-]+)?"
_YEAR = r"(\d{4}|(?<=-)\d\d)(?: ?г\.?)?"
_NAMED = re.compile(rf"{_DAY}([^\W\d]{{3,10}})\.?[ ,-]+{_DAY}{_YEAR}{_TIME}")
_MONTHS = (
    "jan january januar janvier enero янв январь января",
    "feb february februar fevrier febrero фев февраль февраля",
    "mar march marz mars marzo мар март марта",
    "apr april avril abril апр апрель апреля",
    "may mai mayo маи мая",
    "jun june juni juin junio июн июнь июня",
    "jul july juli juillet julio июл июль июля",
    "aug august aout agosto авг август августа",
    "sep sept september septembre septiembre сен сентябрь сентября",
    "oct okt october oktober octobre octubre окт октябрь октября",
    "nov november novembre noviembre ноя ноябрь ноября",
    "dec dez december dezember decembre diciembre дек декабрь декабря",
)
_MONTH = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}


def parse(text: str, day_first: bool = True) -> str | None:
    """The ISO date, without any time of day."""
    if len(text) > 45:
        return None
    if match := _YEAR_FIRST.fullmatch(text):
        year, _, month, day = match.groups()
    elif match := _YEAR_LAST.fullmatch(text):
        day, _, month, year = match.groups()
        day, month = (day, month) if day_first else (month, day)
    elif match := _MONTH_ONLY.fullmatch(text):
        day, (month, year) = "1", sorted(filter(None, match.groups()), key=len)
    elif is_serial(text):
        return (date(1899, 12, 30) + timedelta(int(text[:5]))).isoformat()
    elif match := _NAMED.fullmatch(text):
        month = str(_MONTH.get(unaccented(match[2].lower()), 0))
        day, year = match[1] or match[3] or "1", match[4]
    else:
        return None
    full_year = int(year) + (0 if len(year) == 4 else 2000 if year < "50" else 1900)
    try:
        return date(full_year, int(month), int(day)).isoformat() if full_year < 2200 else None
    except ValueError:
        return None


def is_serial(text: str) -> bool:
    """Whether it could be a spreadsheet's count of days, from 1982 to 2064."""
    return re.fullmatch(r"[345]\d{4}(?:\.\d+)?", text) is not None


def is_date(text: str) -> bool:
    return bool(parse(text) or parse(text, day_first=False))


def read_dates(raw: Cells, day_first: bool) -> tuple[Cells, str | None]:
    """The dates, and a cell whose order had to be taken from `day_first`, if one did."""
    found = [match for match in map(_YEAR_LAST.fullmatch, raw.distinct) if match]
    days_lead = sum(int(match[1]) > 12 or match[2] == "." for match in found)
    months_lead = sum(int(match[3]) > 12 for match in found)
    if days_lead or months_lead:
        return cells.mapped(raw, lambda text: parse(text, days_lead >= months_lead)), None
    unsure = next((match[0] for match in found if int(match[1]) != int(match[3])), None)
    return cells.mapped(raw, lambda text: parse(text, day_first)), unsure
