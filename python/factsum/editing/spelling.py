"""How new words write an entity: a date in the draft's style, and a name with or without "the"."""

from collections.abc import Mapping, Sequence

from factsum.checking.entities import Entity
from factsum.checking.linking.document import Document
from factsum.editing.masking import shape_of
from factsum.editing.unmasking import Hunk
from factsum.text import english, verbs
from factsum.values.base import Cell
from factsum.values.cells import read_cell
from factsum.values.dates import Date

_BARE = english.FUNCTION_WORDS - english.ARTICLES - english.POSSESSIVES - {"'s"}
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have"}


def spelled(
    hunk: Hunk, draft: Sequence[str], entities: Mapping[str, Entity], document: Document
) -> Hunk:
    """The network sees a slot, and cannot know that it is "in Spain" but "in the United States"."""
    tokens: list[str] = []
    texts: list[str] = []
    following = [*hunk.tokens[1:], *draft[hunk.last : hunk.last + 1], "."]
    for token, text, after in zip(hunk.tokens, hunk.texts, following, strict=False):
        if entity := entities.get(token):
            before = (tokens or draft[: hunk.first] or ["."])[-1]
            alone = after in english.FUNCTION_WORDS or not after.isalpha() or before == "."
            definite = _is_definite(entity, document) if entity.kind == "name" else None
            if (
                definite is False
                and tokens[-1:] == ["the"]
                and (alone or english.is_verb_form(after))
            ):
                del tokens[-1], texts[-1]
            elif definite and (before in _BARE or not before.isalnum()) and before != "'s":
                text = f"the {text}"
            elif entity.kind == "date":
                cell = read_cell(entity.surface)
                text = _date(cell, document) or text
                if tokens[-1:] == ["on"] and cell.days and not cell.days[0][2]:
                    tokens[-1] = texts[-1] = "in"  # a month has no day
        elif tokens and tokens[-1] in entities and texts[-1].endswith("s"):
            text = _after_plural(token, text, texts[-1], opens=len(tokens) == 1 and not draft)
        tokens.append(token)
        texts.append(text)
    return Hunk(hunk.first, hunk.last, tokens, texts, hunk.confidence)


def _after_plural(token: str, text: str, name: str, opens: bool) -> str:
    """ "Rusk Metals' fee", and "Large firms have". With a capital, a plural is one thing's name."""
    last = name.rpartition(" ")[2]
    if shape_of(last.lower()) != "s" or last.isupper():
        return text
    if token == "'s":
        return "'"
    if not (opens and last.islower() and english.FUNCTION_WORDS.isdisjoint(name.split())):
        return text
    return _PLURAL_VERBS.get(token) or verbs.plain_form(token) or text


def _is_definite(entity: Entity, document: Document) -> bool | None:
    """As the draft has it, else as the name's form suggests."""
    if entity.surface.lower().startswith("the "):
        return False
    for mention in document.mentions_of.get(entity.name, ())[:1]:
        before = document.words[mention.first - 1].key if mention.first else ""
        after = document.words[mention.last : mention.last + 1]
        describes = any(w.content and not english.is_verb_form(w.key) for w in after)
        if not describes:
            return before == "the"
    return english.takes_the(entity.surface) if entity.surface[0].isupper() else None


def _date(cell: Cell, document: Document) -> str | None:
    """In the style of the draft's first whole date."""
    dates = (m.value for m in document.mentions if isinstance(m.value, Date) and cell.days)
    spellings = (date.respell(cell) for date in dates if all(date.days[0]))
    return next((text for text, doubt in spellings if not doubt), None)
