"""What was heard in a message, in one line: `~` marks a wish, `“”` a search, `?` a doubt and
`[]` the unread."""

from engine.catalog import own_columns
from engine.catalog.limits import Limit
from engine.language.message import read_message


def heard(catalog, text, language="en", **in_force):
    found = read_message(catalog, text, language, **in_force)
    parts = [claim(catalog, x) for x in (*found.limits, *found.wishes)]
    parts += ["? " + " / ".join(claim(catalog, x) for x in doubt.options) for doubt in found.doubts]
    return "; ".join([*parts, *(f"[{part}]" for part in found.unread)])


def claim(catalog, x):
    if searched := own_columns.searched(x.column):
        return f"“{' '.join(searched)}”"
    words = [own_columns.column_named(catalog, x.column).label]
    if not isinstance(x, Limit):
        kind = "exactly" if x.is_exact else x.kind
        amounts = [f"{amount:.6g}" for amount in (x.value, x.low, x.high) if amount is not None]
        levels = ["|".join(x.levels)] if x.levels not in ((), (True,)) else []
        return " ".join(["~" + words[0], kind, *amounts, *levels])
    for sign, bound in ((">", x.low), ("<", x.high)):
        if bound:
            words.append(f"{sign}{'' if bound.strict else '='} {round(bound.value, 2):.10g}")
    for sign, levels in (("=", x.wanted), ("!=", x.unwanted)):
        if levels:
            words.append(f"{sign} {'|'.join(map(str, levels))}")
    return " ".join(words if len(words) > 1 else [*words, "any"])
