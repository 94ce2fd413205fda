"""Units and currencies: their spellings, and how they convert."""

import re
from functools import lru_cache

from engine.notation.words import unaccented, word_set

CURRENCIES = word_set(
    "AED AFN AMD ARS AUD AZN BAM BDT BGN BHD BRL BYN CAD CHF CLP CNY COP CRC CZK DKK DOP DZD EGP"
    " ETB EUR GBP GEL GHS HKD HRK HUF IDR ILS INR IQD IRR ISK JOD JPY KES KGS KHR KRW KWD KZT LKR"
    " MAD MDL MKD MXN MYR NGN NOK NPR NZD OMR PEN PHP PKR PLN QAR RON RSD RUB SAR SEK SGD THB TJS"
    " TND TRY TWD TZS UAH UGX USD UYU UZS VND XAF XOF ZAR"
)
# Some signs also appear as scrapers garble them.
_MONEY = {
    "USD": "$ us$ $us dollar dollars buck bucks dólar dólares долл долларов",
    "EUR": "€ â‚¬ euro euros евро",
    "GBP": "£ â£ quid",
    "RUB": "₽ р руб рублей рубля рубль rur rubles roubles",
    "INR": "₹ â‚¹ rs rupee rupees rupias рупий",
    "JPY": "¥ 円 yen",
    "CNY": "元 rmb yuan cn¥",
    "UAH": "₴ грн",
    "KZT": "₸ тг тенге",
    "PLN": "zł zloty zlotys eslotis злотых",
    "CZK": "kč",
    "BRL": "r$ reais",
    "CAD": "c$ ca$",
    "AUD": "a$ au$",
    "NZD": "nz$",
    "SGD": "s$",
    "HKD": "hk$",
    "MXN": "mx$",
    "TRY": "₺ tl",
    "KRW": "₩ 원",
    "ILS": "₪",
    "VND": "₫",
    "THB": "฿ baht",
    "PHP": "₱",
    "NGN": "₦",
    "IDR": "rp",
    "MYR": "rm",
    "RON": "lei",
    "BGN": "лв",
    "CHF": "fr sfr",
    "toman": "toman",  # Ten rials, with no code of its own.
    "kr": "kr",  # Four countries' crowns: the operator can say which.
}
# Symbol: (what it measures, its size, its other spellings).
_MEASURES = {
    "mm": ("length", 0.001, "мм millimeters millimetres"),
    "cm": ("length", 0.01, "см cms centimeters centimetres centímetros"),
    "m": ("length", 1, "м meter meters metre metres metro metros"),
    "km": ("length", 1000, "км kms kilometer kilometers kilometre kilometres kilómetro kilómetros"),
    "in": (
        "length",
        0.0254,
        "\" ” ″ '' inch inches zoll pouces pulgada pulgadas дюйм дюйма дюймов cali",
    ),
    "ft": ("length", 0.3048, "feet foot"),
    "mi": ("length", 1609.344, "mile miles milla millas миль мили"),
    "m²": (
        "area",
        1,
        "м² sqm qm mq квм квадратов квадрата sqmeter sqmetre sqmt sqmeters squaremeter"
        " squaremetre squaremeters"
        " squaremetres metroscuadrados",
    ),
    "sq ft": ("area", 0.09290304, "ft² sf sqfeet squarefeet squarefoot piescuadrados"),
    "sq yd": ("area", 0.83612736, "sqyard sqyards sqyrd"),
    "acres": ("area", 4046.8564224, "acre"),
    "ha": ("area", 10_000, "га hectares"),
    "mg": ("mass", 1e-6, "мг"),
    "g": ("mass", 0.001, "г гр gr gm gms gram grams gramos грамм граммов"),
    "kg": (
        "mass",
        1,
        "кг kgs kilo kilos kilograms kilogramos кило килограмм килограмма килограммов",
    ),
    "oz": ("mass", 0.028349523125, "ounce ounces"),
    "lb": ("mass", 0.45359237, "lbs pound pounds libras"),
    "ml": ("volume", 0.001, "мл"),
    "cc": ("volume", 0.001, "cm³ ccm см³ кубсм"),
    "cl": ("volume", 0.01, ""),
    "L": ("volume", 1, "л ltr liter liters litre litres litro litros"),
    "KB": ("data", 1e-6, "кб"),
    "MB": ("data", 0.001, "мб"),
    "GB": ("data", 1, "гб go gib gig gigs giga gigas gigabyte gigabytes"),
    "TB": ("data", 1000, "тб tera teras terabyte terabytes"),
    "W": ("power", 1, "вт watt watts"),
    "kW": ("power", 1000, "квт"),
    "hp": ("power", 745.7, "bhp ps ch cv pk лс horsepower horses caballos"),
    "Wh": ("energy", 1, "втч"),
    "kWh": ("energy", 1000, "квтч"),
    "mAh": ("charge", 1, "мач"),
    "Ah": ("charge", 1000, "ач"),
    "Hz": ("frequency", 1, "гц"),
    "kHz": ("frequency", 1e3, "кгц"),
    "MHz": ("frequency", 1e6, "мгц"),
    "GHz": ("frequency", 1e9, "ггц"),
    "ms": ("time", 0.001, "мс"),
    "s": ("time", 1, "sec secs seconds segundos сек"),
    "min": ("time", 60, "mins minute minutes minuten minutos мин минут"),
    "h": ("time", 3600, "hr hrs hour hours std stunden hora horas ч час часа часов"),
    "days": ("time", 86_400, "day tage jours день дня дней"),
    "weeks": ("time", 604_800, "week wochen"),
    "months": ("time", 2_629_800, "month monate mois мес месяцев"),
    "years": ("time", 31_557_600, "year yr yrs jahr jahre ans año años год года лет"),
    "km/h": ("speed", 1, "kph kmh kmph км/ч"),
    "mph": ("speed", 1.609344, "milesperhour"),
    "Mbps": ("bandwidth", 1, "mbit/s мбит/с"),
    "Gbps": ("bandwidth", 1000, "gbit/s"),
    "Nm": ("torque", 1, "нм"),
    "kgm": ("torque", 9.80665, ""),
    "km/L": ("economy", 1, "kmpl"),
    "mpg": ("economy", 0.425144, "milespergallon"),
    "km/kg": ("gas economy", 1, ""),
    "L/100 km": ("thirst", 1, "л/100км"),
    "kWh/100 km": ("consumption", 1, ""),
    "Wh/km": ("consumption", 0.1, ""),
    "g/km": ("emissions", 1, "г/км gco2/km"),
    "MP": ("sensor", 1, "мп mpx megapixels"),
    "px": ("pixels", 1, "pixels"),
    "%": ("share", 1, "percent pct"),
    "°C": ("celsius", 1, ""),
    "dB": ("loudness", 1, "дб dba"),
    "V": ("voltage", 1, "volt volts"),
    "rpm": ("turns", 1, "об/мин"),
    "kcal": ("food energy", 1, "ккал"),
}


def _key(text: str) -> str:
    return re.sub(r"[\s.·^]", "", unaccented(text.casefold()))


_SYMBOLS = {_key(code): code for code in CURRENCIES}
_SYMBOLS |= {_key(word): code for code, words in _MONEY.items() for word in words.split()}
_SYMBOLS |= {
    _key(word): symbol
    for symbol, (_, _, words) in _MEASURES.items()
    for word in (symbol, *words.split())
}


@lru_cache(maxsize=4096)
def symbol(text: str) -> str | None:
    """The short symbol or currency code that `text` spells, if any."""
    return _SYMBOLS.get(_key(text))


def is_money(unit: str | None) -> bool:
    return unit in CURRENCIES or unit in _MONEY


def measures(unit: str | None) -> str | None:
    """What a unit measures, such as "length"."""
    return _MEASURES[unit][0] if unit in _MEASURES else None


def factor(unit: str | None, target: str | None) -> float | None:
    """What turns an amount in `unit` into `target`, or None if nothing can."""
    if unit == target or unit is None or target is None:
        return 1.0
    if unit in _MEASURES and target in _MEASURES and measures(unit) == measures(target):
        return _MEASURES[unit][1] / _MEASURES[target][1]
    return None
