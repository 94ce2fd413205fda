"""General knowledge, for a question that the listings cannot answer."""

from collections.abc import Mapping

import msgspec
import numpy as np

from engine.catalog.model import Catalog, Item
from engine.language_model import briefing
from engine.language_model.client import TEXT, LanguageModel, Prompt, record
from engine.language_model.contacts import fit_to_show

ANSWER_LENGTH = 400
_INSTRUCTIONS = """\
You help a buyer search a catalog. Answer their question from general knowledge, in at most three \
short sentences of {language}, in plain text. Call an item by its number or letter. Never make up \
a fact about one listing, such as its condition or equipment: if only the seller can know, leave \
`answer` empty. Leave it empty too if the question has nothing to do with choosing among such \
items. Give no link or contact. {distrust}"""


class _Explanation(msgspec.Struct):
    answer: str


async def explain(
    model: LanguageModel, catalog: Catalog, items: Mapping[str, Item], message: str, language: str
) -> str:
    """`items` go by what they are called on screen. Their descriptions stay behind: the rules have
    searched those already, and one could give the model orders. Raises ModelError."""
    lines = [f"{name}: {briefing.item_line(catalog, item)}" for name, item in items.items()]
    about = lines or [briefing.digest(catalog, np.ones(len(catalog), np.bool_))]
    instructions = _INSTRUCTIONS.format(
        language=briefing.LANGUAGES[language], distrust=briefing.DISTRUST
    )
    prompt = Prompt("answer", instructions, "\n".join([*about, "", message]), record(answer=TEXT))
    return fit_to_show((await model.ask(prompt, _Explanation)).answer, ANSWER_LENGTH)
