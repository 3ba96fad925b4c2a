"""Which earlier sentences a sentence leans on. Apart from quotations, the rules are for English."""

import functools
import re
from collections.abc import Sequence

from factsum.summarization import cues

_WORD = re.compile(r"[^\W_]+|[,;:]")
# Each starts with a set of characters, which makes the search fast.
_OPENS = re.compile(
    r"[“\"‘`'](?:(?<=“)|(?<=`)`|(?<=^\") |(?<![^\s(\[—].)(?:(?<=\")(?=\S)|(?=[A-Z])))"
)
_CLOSES = re.compile(
    r"[”\"’'](?:(?<=”)|(?<=')'|(?<=[^\s(\[]\")(?!\w)|(?<=[.,!?].)(?!\w)|(?<=[.,!?] \")(?!\S))"
)
_TERM = re.compile(r"```|`+[^`'\s][^`']{0,80}`+|[‘'][^'’]{1,60}\w['’](?!\w)")  # no one's speech
_QUOTED = re.compile(r"“[^“”]*”|\"[^\"]*\"|``[^`]*?''|(?<!\S)[‘'][A-Z].{0,600}?[.,!?][’']")
_DOTTED = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|Prof)\.")
_AFTERTHOUGHTS = (", though.", ", however.", ", for example.", ", for instance.")
_GOVERNS = frozenset(["on", "of", "to", "with", "for", "from", "at", "about"])
_HEAD = 14  # words and commas; a later pronoun mostly refers within its own sentence
_FARTHEST = 6  # sentences back to a name, or to the start of a quotation


def leans_on(texts: Sequence[str], index: int) -> list[int]:
    """The sentence before, and the one that names a pronoun's referent; or none.

    Those may lean on others in turn.
    """
    if index == 0:
        return []
    text = texts[index]
    words = _WORD.findall(text[:100])[:_HEAD]
    lower = [word.lower() for word in words]
    if _has_loose_person(text, words, lower):
        return [index - 1, *_naming(texts, index)]
    leans = cues.CONNECTIVE.match(" ".join(lower)) or _points_back(words, lower)
    leans = leans or text.endswith(_AFTERTHOUGHTS)
    return [index - 1] if leans or _goes_on_quoting(texts, index) else []


def leaves_quotation_open(text: str) -> bool:
    return (_balance(text) or 0) > 0


@functools.lru_cache(maxsize=64)
def _balance(text: str) -> int | None:
    """Quotations opened, less those closed. None if there are no marks."""
    opened, closed = len(_OPENS.findall(text)), len(_CLOSES.findall(text))
    if opened > closed:
        rest = _TERM.sub("", text)
        opened, closed = len(_OPENS.findall(rest)), len(_CLOSES.findall(rest))
    return opened - closed if opened or closed else None


def _goes_on_quoting(texts: Sequence[str], index: int) -> bool:
    """Whether a sentence is the rest of a quotation, or a quotation with no speaker."""
    text = texts[index]
    if (balance := _balance(text)) is not None:
        if balance >= 0 and _OPENS.match(text):
            outside = _QUOTED.sub("", text)
            return _OPENS.match(outside) is not None or not _WORD.search(outside)
        if balance:
            return balance < 0
    for other in range(index - 1, max(-1, index - _FARTHEST), -1):
        if (balance := _balance(texts[other])) is not None:
            return balance > 0
    return False


def _has_loose_person(text: str, words: list[str], lower: list[str]) -> bool:
    """Whether "he" or "she" comes before anyone whom it could mean."""
    if _OPENS.match(text):  # "We won," he said.
        words = _WORD.findall(_QUOTED.sub(" ", text))[:_HEAD] or words
        lower = [word.lower() for word in words]
    if cues.PERSONAL.isdisjoint(lower):
        return False
    at = next(at for at, word in enumerate(lower) if word in cues.PERSONAL)
    if text.islower():  # names cannot be seen, so only the subject's place counts
        return _is_subject(lower, at)
    if lower[0] in cues.OPENERS and "," in lower[at:]:  # After he left, Tom Hale wrote.
        after = lower.index(",", at) + 1
        if _names_someone(words[after : after + 2]):
            return False
    return not _names_someone(words[:at])


def _names_someone(words: Sequence[str]) -> bool:
    before = ""
    for word in words:
        lower = word.lower()
        if lower in cues.PEOPLE:
            return True
        if word[0].isupper() and lower not in cues.NO_NAMES and not lower.endswith(("ly", "ing")):
            if before not in cues.BEFORE_THINGS:
                return True
        else:
            before = lower
    return False


def _naming(texts: Sequence[str], index: int) -> list[int]:
    """The nearest earlier sentence whose subject is someone, or else that names anyone."""
    nearest: list[int] = []
    for other in range(index - 1, max(-1, index - _FARTHEST - 1), -1):
        words = _WORD.findall(_DOTTED.sub("Mr", _QUOTED.sub(" ", texts[other])))
        if len(words) > 1 and words[1].islower() and words[1] not in cues.PERSONS_DO:
            words[0] = words[0].lower()  # a capital says nothing here: "Talks went on."
        if _names_someone(words[:5]):
            return nearest or [other]
        if not nearest and _names_someone(words):
            nearest = [other]
    return nearest


def _is_subject(lower: list[str], at: int) -> bool:
    """Whether nothing but an opening phrase comes before a word: "In May, it", "If they"."""
    if at == 0 or all(word in cues.FUNCTION_WORDS or word == "," for word in lower[:at]):
        return True
    phrase = lower[0] in cues.PREPOSITIONS or lower[0].endswith("ly")
    return phrase and (at <= 3 or (lower[at - 1] == "," and lower[:at].count(",") == 1))


def _points_back(words: list[str], lower: list[str]) -> bool:
    if cues.POINTERS.isdisjoint(lower):
        return False
    for at, word in enumerate(lower):
        if word in ";:" or (at > 3 and word in cues.JOINERS):
            return False  # a new clause may refer to the one before
        if word not in cues.POINTERS or (words[at] == "IT" and at):
            continue
        rest = " ".join(lower[at:])
        if cues.POINTS_NOWHERE.match(rest):
            continue
        if word == "that" and at and lower[at - 1] != ",":
            governed = lower[at - 1] in _GOVERNS and "," not in lower[:at]
            if governed or rest.startswith("that :"):  # "Pay depends on that", "We changed that:"
                return True
            continue
        if word in ("its", "their") and at == 1 and lower[0] in cues.PREPOSITIONS:
            continue  # Since its founding, Acme has grown.
        if word in cues.DEMONSTRATIVES:
            if "," not in lower[:at] or _is_subject(lower, at):
                return True
        elif _is_subject(lower, at):
            return True
    return False
