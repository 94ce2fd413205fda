"""A question is about an item in view, or about a term. Whatever describes what is wanted is a
statement, with or without a question mark."""

from itertools import chain, takewhile

from engine.catalog.limits import Limit
from engine.catalog.model import Role
from engine.language.heard import Ask, Details, Request, Subject
from engine.language.requests.subjects import ANY, named, numbers_in
from engine.language.sentence.clauses import Clause, asks
from engine.language.words.parts import Part, at
from engine.language.words.scope import Scope


def question(scope: Scope, clauses: list[Clause]) -> tuple[Request | None, list[Clause]]:
    """All of a message's questions as one, and the clauses that are none."""
    is_alone = not any(part.hints("wants") for clause in clauses for part in clause)
    asking = [clause for clause in clauses if _is_question(scope, clause, is_alone)]
    if not asking:
        return None, clauses
    is_vague = not any(map(_is_content, asking[0])) or at(asking[0], 1).words == "that"
    if is_vague and not asks(clauses[0]):
        asking = clauses[: clauses.index(asking[0])][-1:] + asking  # "Hybrid, is that good?"
    run, rest = list(chain(*asking)), [clause for clause in clauses if clause not in asking]
    topics = {topic for part in run if (topic := part.meaning("topics"))}
    # In "does 1 come in 10", the second number is a size.
    numbers = list(numbers_in(run).items())[: 1 if "stock" in topics else None]
    name = [] if numbers else _name(scope, asking[0])
    subject = Subject(tuple(dict(numbers).values()), named(scope, name, ANY))
    taken = [*name, *(run[place] for place, _ in numbers)]
    content = [part for part in run if part not in taken and _is_content(part)]
    if subject == Subject() and _asks_term(scope, asking[0]):
        topics = {"term"}
    ask = _about(scope, subject, frozenset(topics - {"what"}), content)
    return Details(subject) if ask == Ask(subject) and any(subject) else ask, rest


def _is_question(scope: Scope, clause: Clause, is_alone: bool) -> bool:
    lead = next((n for n, x in enumerate(clause) if not x.hints("interjects")), 0)
    first, topics = clause[lead], {part.meaning("topics") for part in clause}
    has_mark, numbers = clause[-1].words == "?" and bool(clause[1:]), numbers_in(clause)
    points = bool(numbers) or any(_is_pronoun(clause, place) for place in range(len(clause)))
    describes, wants = any(map(_describes, clause)), any(x.hints("wants", "exists") for x in clause)
    if "link" in topics and not describes and (points or first.hints("opens")):
        return True  # Also "I'll take 2".
    if not first.hints("opens", "asks") or (first.any_of("not") and not has_mark):
        is_open = has_mark or any(x.hints("opens") and not x.hints("links") for x in clause)
        is_open = is_open or bool(numbers and "stock" in topics)
        has_words = any((x.is_unknown and scope.in_texts(x)) or x.kind == "number" for x in clause)
        is_other = is_alone and not (describes or has_words)
        is_about = points or is_other or "distance" in topics or _asks_term(scope, clause)
        return is_open and is_about and not asks(clause)
    is_about_one = first.hints("checks") and at(clause, lead + 1).hints("the")  # "Is the Audi…"
    if numbers or is_about_one or "why" in topics or _asks_term(scope, clause):
        return True
    if first.hints("opens"):
        is_general = first.meaning("topics") in ("what", "place") or first.hints("chooses")
        describes = any(map(_describes, {*clause} - {*_name(scope, clause)}))
        return (points and not wants) or not (describes and is_general)
    is_direct = any(_is_pronoun(clause, place) for place in range(len(clause))[lead : lead + 2])
    is_check = first.hints("checks") and (has_mark or is_alone) and not asks(clause)
    is_check = is_check or (first.words in ("can", "could") and not describes)
    return is_direct and not describes if wants else points or is_check


def _describes(part: Part) -> bool:
    is_quality = part.meaning("qualities") and not part.hints("extreme")
    return bool(part.is_level or is_quality or part.is_bound)


def _is_pronoun(run: list[Part], place: int) -> bool:
    """Whether a word points at an item, as in "is it red" but not "one that allows pets"."""
    part, before = run[place], at(run, place - 1)
    is_subject = before.hints("asks", "opens") or at(run, place + 1).any_of("stop")
    return part.hints("these") or (part.any_of("this") and (is_subject or part.words == "it"))


def _asks_term(scope: Scope, run: list[Part]) -> bool:
    """what does no OS mean | what is a hybrid | WLTP?"""
    topics, words = {part.meaning("topics") for part in run}, [x for x in run if x.kind != "sign"]
    is_specific = any(x.hints("the", "these") or x.any_of("good", "for", "this") for x in run)
    is_short = "what" in topics and not is_specific and 0 < sum(map(_is_content, run)) < 4
    is_bare = len(words) == 1 and not (_describes(words[0]) or words[0].says)
    return "meaning" in topics or is_short or (is_bare and not scope.in_texts(words[0]))


def _name(scope: Scope, run: list[Part]) -> list[Part]:
    """The words that name an item, such as "Camry" in "is the Camry reliable?"."""
    for place in (n + 1 for n, part in enumerate(run) if part.hints("checks", "the")):
        name = [*takewhile(lambda x: _is_content(x) and scope.in_titles(x), run[place:])]
        while name and not scope.titled(*name).size:
            name.pop()
        is_proper = at(name, 0).is_level or not (at(name, 0).senses or at(name, 0).columns)
        if name and is_proper and (run[place - 1].hints("the") or name[0].is_unknown):
            return name
    return []


def _is_content(part: Part) -> bool:
    is_small = part.says or part.meaning("topics") or part.hints("asks", "opens", "these", "wishes")
    is_named = part.columns or part.meaning("qualities") or (part.matches and not part.says)
    return part.kind != "sign" and bool(is_named or not (is_small or part.meaning("sayings")))


def _about(scope: Scope, subject: Subject, topics: frozenset[str], content: list[Part]) -> Ask:
    columns, levels, words = list[str](), list[Limit](), list[str]()
    for part in content:
        found = [x for x in scope.named(part) if part.senses or part.columns[x.name] > 0.45][:2]
        options = [x.name for x in scope.catalog.options if x.name in part.matches]
        quality = None if options else part.meaning("qualities")  # "In small" is about a size.
        found += [column for column, _ in scope.of_quality(quality)][:1]
        columns += [column.name for column in found]
        for name, match in list(part.matches.items())[:2]:
            is_option = name in options and ("stock" in topics or part.meaning("qualities"))
            if is_option or (match.fit and not part.says):
                levels.append(Limit(name, wanted=match.wider if match.is_colour else match.levels))
        for column in scope.catalog.options if "stock" in topics else ():  # Such as size 10.5.
            sizes = scope.lexicon.numbered.get(column.name, ())
            wanted = tuple(x.level for x in sizes if f"{x.amount:g}" == part.words)
            levels += [Limit(column.name, wanted=wanted)] * bool(wanted)
        if not (found or any(scope.column(name).role is Role.OPTIONS for name in part.matches)):
            words.append(scope.spelled(part) or scope.typed(part).casefold())
    return Ask(subject, topics, tuple(dict.fromkeys(columns)), tuple(levels), tuple(words))
