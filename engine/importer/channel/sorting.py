"""Which posts are listings, at what price, and which of those still stand.

Few words are relied on. A channel's listings resemble each other, so its own posts show what one
looks like and what it may cost.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from itertools import pairwise
from statistics import median

from engine.importer.channel import vocabulary as words
from engine.importer.channel.lines import FEWEST_REPEATS, Line, lines_of, without_boilerplate
from engine.importer.channel.posts import Post
from engine.importer.channel.prices import Sign, Sum, likeliest, sums_in

USUAL_SHARE = 0.1  # A word or an emoji in this share of the priced posts is part of their pattern.
# How closely a post must follow that pattern to be a listing, where 1 is the usual listing.
ALIKE_PRICED, ALIKE_UNPRICED = 0.5, 0.65
# Usual prices below this, with no currency, have a multiplier that was missed.
SMALLEST_BARE_PRICE = 50
FEWEST_IN_PATTERN = 5
FEWEST_PRICES = 5  # To tell what is usual.
_WORD = re.compile(r"[^\W\d_]+|\d+")
_FIGURE = re.compile(r"\d+(?:[.,]\d+| \d{3}\b)*")
_POST_LINK = re.compile(r"t\.me/(?:c/\d+|\w+)/(\d+)")


class Fate(StrEnum):
    LISTED = auto()
    OTHER = auto()  # An advert, a notice, chatter or a wanted ad.
    SEVERAL = auto()  # It offers several items.
    SOLD = auto()
    REPOSTED = auto()
    EXPIRED = auto()
    REMOVED = auto()  # By an operator.


class Deal(StrEnum):
    SALE = "For sale"
    RENT = "For rent"
    DAILY = "By the day"


@dataclass(eq=False)
class ReadPost:
    post: Post
    lines: list[Line]
    sums: list[Sum]
    first: Post  # The earliest that offered the same item.
    fate: Fate = Fate.OTHER
    prices: list[Sum] = field(default_factory=list)  # It has a price if this holds just one.
    is_price_odd: bool = False  # It is plainly stated, but far from the channel's others.
    deal: Deal | None = None

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @cached_property
    def pattern(self) -> set[str]:
        marks = {line.mark[0] for line in self.lines if line.mark}
        return marks | {x for x in _WORD.findall(self.text.casefold()) if not x.isdecimal()}


def sort_posts(
    posts: Sequence[Post], verdicts: Mapping[int, bool]
) -> tuple[list[ReadPost], str | None]:
    """The posts with text, and the channel's currency. An operator's `verdicts` overrule."""
    posts = [post for post in posts if post.text.strip()]
    texts = without_boilerplate([lines_of(post.text) for post in posts])
    read = [ReadPost(x, lines, sums_in(lines), x) for x, lines in zip(posts, texts, strict=True)]
    offers = [x for x in read if not (_tells_of_sale(x) or _is_wanted(x))]
    stated = Counter(y.currency for x in offers for y in likeliest(x.sums, None) if y.currency)
    currency = max(stated, key=stated.__getitem__, default=None)
    for one in read:
        one.prices = likeliest([x for x in one.sums if x.sign > Sign.ROUND], currency)
    priced = [x for x in offers if x.prices]
    likeness = _likeness(priced if len(priced) > len(offers) / 5 else offers)
    _tell_deals(read, currency)
    _drop_unlikely_prices(read, offers, currency)
    for one in read:
        one.fate = _fate(one, likeness(one), currency)
    marked_sold = {x for x in read if x.fate is Fate.SOLD and not x.post.reply_to}
    listed = {x for x in read if x.fate is Fate.LISTED or verdicts.get(x.post.id)}
    _link_reposts([x for x in read if x in listed or x in marked_sold])
    _follow_replies(read, verdicts)
    return read, currency


def _likeness(posts: Sequence[ReadPost]) -> Callable[[ReadPost], float | None]:
    """Measures a post against these. None if they are too few or too unlike to have a pattern."""
    usage = Counter(token for post in posts for token in post.pattern)
    pattern = {x: n for x, n in usage.items() if n >= max(FEWEST_REPEATS, USUAL_SHARE * len(posts))}

    def cosine(post: ReadPost) -> float:
        shared = sum(pattern.get(token, 0) for token in post.pattern)
        return shared / math.sqrt(len(post.pattern) or 1)

    usual = median(map(cosine, posts)) if len(pattern) >= FEWEST_IN_PATTERN else 0
    return lambda post: cosine(post) / usual if usual else None


def _fate(read: ReadPost, likeness: float | None, currency: str | None) -> Fate:
    if _is_wanted(read):
        return Fate.OTHER
    if _is_marked_sold(read):
        return Fate.SOLD
    if _offers_several(read):
        return Fate.SEVERAL
    figures = len(_FIGURE.findall(read.text)) - sum(x.sign > Sign.ROUND for x in read.sums)
    sign = max((x.sign for x in read.prices if x.currency in (currency, None)), default=0)
    is_priced = sign or any(x.sign > Sign.CURRENCY for x in read.prices)
    is_aside = read.post.reply_to or _tells_of_sale(read)
    is_offer = bool(words.SALE.search(read.text) or words.RENT.search(read.text))
    is_doubtful = is_aside or read.post.is_forwarded or read.is_price_odd or not is_priced
    if likeness is None:
        is_labelled = sum(": " in line.text for line in read.lines) > 2
        is_listing = is_labelled or not is_doubtful or (figures > 1 and bool(read.prices))
    elif is_doubtful:
        has_facts = figures + len(read.prices) > bool(is_aside) or len(read.lines) > 3
        speaks_of_sale = is_offer or words.PRICE.search(read.text)
        is_own = not (is_aside or read.post.is_forwarded or read.is_price_odd)
        least = ALIKE_PRICED / 2 if speaks_of_sale else ALIKE_PRICED
        is_listing = has_facts and likeness >= (least if is_own and figures else ALIKE_UNPRICED)
    else:  # One in its writer's own words has a price that fits, and says what is on offer.
        is_described = sign > Sign.ROUND and figures + is_offer > 1
        is_listing = likeness >= ALIKE_PRICED or sign >= Sign.EMOJI or is_described
    return Fate.LISTED if is_listing else Fate.OTHER


def _is_wanted(read: ReadPost) -> bool:
    opening = next((line.text for line in read.lines if line.text), "")[:60]
    has_price = any(x.sign > Sign.ROUND for x in read.sums) or opening.endswith("?")
    is_first = words.WANTED.search(" ".join(opening.split()[:3]))
    return bool(is_first or (words.SEEKING.match(opening.lstrip("#")) and not has_price))


def _tells_of_sale(read: ReadPost) -> bool:
    return any(not words.AS_SOLD.match(read.text, x.end()) for x in words.SOLD.finditer(read.text))


def _is_marked_sold(read: ReadPost) -> bool:
    """The word is a tag, stands alone or is shouted, unlike in "Sold with two keys"."""
    for phrase in re.split(r"[\n.,:;!/|()\[\]]|\s[-–—]\s|(?=#)", read.text):
        found = words.SOLD.search(phrase)
        if found and not words.NOT_YET.search(phrase.replace(found[0], "")):
            before, after = (_WORD.findall(x) for x in phrase.split(found[0], 1))
            most_before = found[0].casefold() != "сдан"  # After another word, it means "built".
            is_alone = all(map(str.isdecimal, after[:1])) and len(before) <= most_before
            is_shouted = found[0].isupper() and not phrase.isupper()
            if is_alone or is_shouted or phrase.startswith(f"#{found[0]}"):
                return True
    return False


def _offers_several(read: ReadPost) -> bool:
    """Each price has facts of its own, on its line or above it. Prices for a few sizes do not."""
    lines = [read.lines[at].text for at in {x.line for x in read.prices}]
    is_described = [len(_FIGURE.findall(text)) > 2 and len(text) < 100 for text in lines]
    labelled = sorted(x.line for x in read.prices if x.sign is Sign.WORD)
    is_repeated = any(later - earlier > 3 for earlier, later in pairwise(labelled))
    return len(lines) > 3 or is_repeated or (len(lines) > 1 and all(is_described))


def _tell_deals(posts: Sequence[ReadPost], currency: str | None) -> None:
    """Words tell a rent from a sale only where the prices bear them out."""
    for read in posts:
        found = {Deal.RENT: words.RENT.search(read.text), Deal.SALE: words.SALE.search(read.text)}
        said = [(word.start(), deal) for deal, word in found.items() if word]
        is_daily = any(words.BY_THE_DAY.search(read.lines[x.line].text) for x in read.prices)
        read.deal = Deal.DAILY if is_daily else min(said)[1] if said else None
    sizes = {read: size for read in posts if (size := _size(read, currency)) is not None}
    monthly = [read for read in sizes if read.deal is not Deal.DAILY]
    usual = Counter(read.deal for read in monthly if read.deal).most_common(1)
    if not monthly:
        return
    middle = median(sizes[x] for x in monthly if not usual or x.deal is usual[0][0])
    main = usual[0][0] if usual else Deal.RENT if len(monthly) < len(sizes) else Deal.SALE
    # A sale costs years of rent.
    side = 1 if main is Deal.RENT else -1
    others = (x for x in monthly if x.deal not in (main, None))
    apart = [x for x in others if side * (sizes[x] - middle) > math.log(12)]
    their_middle = median([sizes[x] for x in apart] or [middle])
    for read in (x for x in posts if x.deal is not Deal.DAILY):
        if apart and read in sizes:
            is_apart = abs(sizes[read] - their_middle) < abs(sizes[read] - middle)
            read.deal = apart[0].deal if is_apart and (read.deal or len(apart) > 2) else main
        else:
            read.deal = (apart and read.deal) or main


def _size(read: ReadPost, currency: str | None) -> float | None:
    is_plain = len(read.prices) == 1 and read.prices[0].currency in (currency, None)
    return math.log(read.prices[0].amount) if is_plain else None


def _drop_unlikely_prices(
    posts: Sequence[ReadPost], offers: Sequence[ReadPost], currency: str | None
) -> None:
    """Such as "4.5" for millions, or a repair's cost. One that is spelled out may stray further."""
    for deal in Deal:
        found_sizes = (_size(x, currency) for x in offers if x.deal is deal)
        sizes = [size for size in found_sizes if size is not None]
        if len(sizes) < FEWEST_PRICES:
            continue
        middle = median(sizes)
        if not currency and middle < math.log(SMALLEST_BARE_PRICE):
            for read in posts:
                read.prices = []
            return
        spread = median(abs(size - middle) for size in sizes)
        reach = max(math.log(8), 5 * spread)
        for read in (x for x in posts if x.deal is deal):
            likely, is_named = [], any(x.currency for x in read.prices)
            for found in read.prices if is_named else read.sums:
                is_plain = found.currency and found.sign > Sign.CURRENCY
                most = 2 * reach if is_plain else reach if found.sign > Sign.ROUND else reach / 2
                is_foreign = found.currency not in (currency, None)
                if is_foreign or abs(math.log(found.amount) - middle) < most:
                    likely.append(found)
            read.prices = likeliest(likely, currency)
            read.is_price_odd = abs((_size(read, currency) or middle) - middle) > reach


def _link_reposts(listings: Sequence[ReadPost]) -> None:
    """A repost has the same numbers, the price aside, and only adds words or drops some."""
    latest: defaultdict[frozenset[str], list[tuple[set[str], ReadPost]]] = defaultdict(list)
    for read in listings:
        said = _essence(read)
        figures = frozenset(filter(str.isdecimal, said))
        candidates = latest[figures]
        for at, (earlier, old) in reversed(list(enumerate(candidates))[-200:]):
            shared = len(said & earlier)
            amounts = [[x.amount for x in y.prices] for y in (old, read)]
            is_within = shared == min(len(said), len(earlier)) > 0.6 * max(len(said), len(earlier))
            is_telling = shared > 3 or figures or amounts[0] == amounts[1]
            is_same = said == earlier or (is_within and figures)
            if is_same and is_telling and _may_be_one_seller(old, read):
                read.first = old.first
                old.fate = Fate.SOLD if old.fate is Fate.SOLD else Fate.REPOSTED
                del candidates[at]
                break
        candidates.append((said, read))


def _essence(read: ReadPost) -> set[str]:
    texts = [line.text for line in read.lines]
    for found in (x for x in reversed(read.sums) if x.sign > Sign.ROUND or x in read.prices):
        text = texts[found.line]
        is_priced_line = found.sign > Sign.CURRENCY and len(text) < 50 and found.span[0] < 25
        rest = f"{text[: found.span[0]]} {text[found.span[1] :]}"
        texts[found.line] = "" if is_priced_line else rest
    text = re.sub(r"(?<=\d)[., ](?=\d{3}\b)", "", "\n".join(texts))
    return set(_WORD.findall(words.SOLD.sub("", text).casefold()))


def _may_be_one_seller(*posts: ReadPost) -> bool:
    one, other = ({x for y in post.lines for x in y.contacts if x.isdecimal()} for post in posts)
    return bool(one & other) or not (one and other)


def _follow_replies(posts: Sequence[ReadPost], verdicts: Mapping[int, bool]) -> None:
    """A reply to a listing, or a notice that links to or names one, may withdraw it or change its
    price."""
    firsts = {read.post.id: read.first.id for read in posts}
    newest = {read.first.id: read for read in posts}
    titled = _by_title_word(posts)
    for reply in (x for x in posts if x.fate is not Fate.LISTED and x.first is x.post):
        linked = _POST_LINK.search(reply.post.text) if words.SOLD.search(reply.text) else None
        about = reply.post.reply_to or (int(linked[1]) if linked else _named_in(reply, titled))
        listing = newest.get(firsts.get(about, 0))
        if not listing or listing.fate is not Fate.LISTED or listing.post.id > reply.post.id:
            continue
        reply.fate = Fate.OTHER
        said = words.SOLD.search(reply.text) or words.GONE.search(reply.text)
        has_new_price = len(reply.prices) == len(listing.prices) == 1
        if said and not words.NOT_YET.search(reply.text[: said.start()][-20:]):
            listing.fate = Fate.SOLD
        elif has_new_price and reply.post.time > listing.post.edited:
            new, old = reply.prices[0], listing.prices[0]
            if new.currency in (old.currency, None) and 0.5 < new.amount / old.amount < 1.5:
                listing.prices = [old._replace(amount=new.amount)]
    for read in posts:  # A verdict holds for the item, so a repost does not undo it.
        if read.post.id in verdicts:
            newest[read.first.id].fate = Fate.LISTED if verdicts[read.post.id] else Fate.REMOVED


def _by_title_word(posts: Sequence[ReadPost]) -> dict[str, list[int]]:
    """The ids of the listings, sold ones included, under each word of their first lines."""
    titled = defaultdict(list)
    for read in (x for x in posts if x.fate is Fate.LISTED or (x.fate is Fate.SOLD and x.prices)):
        for word in set(_WORD.findall(read.text.partition("\n")[0].casefold())):
            titled[word].append(read.post.id)
    return titled


def _named_in(notice: ReadPost, titled: Mapping[str, list[int]]) -> int:
    """The one earlier listing whose first line a short notice of a sale quotes, as in "The BMW 320d
    is now sold". One word will do if the notice has no other subject, as in "golf is gone".
    Otherwise 0."""
    text, tells_of_sale = notice.text.casefold(), _tells_of_sale(notice)
    said = set(_WORD.findall(text))
    gone = (words.SOLD if tells_of_sale else words.GONE).search(text)
    if len(said) > 8 or not gone or "?" in text:
        return 0
    shared = Counter(x for word in said for x in titled.get(word, ()) if x < notice.post.id)
    (post, most), (_, next_most), *_ = [*shared.most_common(2), (0, 0), (0, 0)]
    subject = [word for word in _WORD.findall(text[: gone.start()]) if len(word) > 3]
    is_subject = any(map(str.isalpha, subject)) and all(post in titled.get(x, ()) for x in subject)
    return post if most > next_most and (is_subject or (tells_of_sale and most > 1)) else 0
