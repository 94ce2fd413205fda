"""What matters to a person, in words under the chart."""

from bot.chat.buttons import Act
from bot.chat.views.phrases import having, in_sentence, leaning, name_of, wish_text
from bot.chat.views.text import CAPTION_LENGTH, joined, lines
from bot.chat.views.words import Words
from bot.events import Attachment, Screen
from engine.catalog.model import Column, Role
from engine.service.records import Liking, Taste, TradeOff


def taste(
    words: Words, catalog: int, found: Taste, price: Column | None, chart: Attachment | None
) -> Screen:
    shares = {weight.column.name: weight.share for weight in found.weights}
    likings = sorted(found.likings, key=lambda liking: -shares.get(liking.column.name, 0))
    trades = sorted(found.trade_offs, key=lambda trade: -shares[trade.column.name])
    parts: list[str | None] = [words("taste-unclear")]
    if likings:
        parts = [words("taste-likes", likes=joined(liking_text(words, x) for x in likings[:6]))]
    if price:
        stated = [_trade_off(words, trade, price) for trade in trades[:4]]
        parts += ["", *(stated or [words("taste-no-figures")])]
    buttons = [
        [words.button("button-keep-going", Act.NEXT, catalog)],
        [
            words.button("button-top", Act.TOP, catalog),
            words.button("button-answers", Act.ANSWERS, catalog),
        ],
    ]
    return Screen(lines(*parts, most=CAPTION_LENGTH), buttons, picture=chart)


def liking_text(words: Words, liking: Liking) -> str:
    column, side, value = liking.column, liking.side, liking.value
    if liking.wish:
        return wish_text(words, column, liking.wish)
    if side:
        return leaning(words, column, side)
    if column.role not in (Role.NUMBER, Role.DATE):
        return having(words, column, value)
    name = in_sentence(name_of(words, column))
    return words.plain("wish-around", label=name, value=words.value(column, value))


def _trade_off(words: Words, trade: TradeOff, price: Column) -> str:
    low, worth, high = (
        words.value(price, float(f"{amount:.2g}"))
        for amount in sorted(map(abs, (trade.low, trade.worth, trade.high)))
    )
    column, more = trade.column, trade.worth > 0
    if column.role is Role.YES_NO:
        change = words.value(column, more)
    elif column.unit == "year":
        change = words.plain("trade-later" if more else "trade-earlier")
    else:
        step = words.amount(trade.step, column.unit)
        change = words.plain("trade-more" if more else "trade-less", step=step)
    return words(
        "trade-off", label=name_of(words, column), change=change, worth=worth, low=low, high=high
    )
