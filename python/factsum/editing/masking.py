"""Entities become slots, so that the network learns editing and not names.

A slot tells what linking found. These names are part of the model format:

    <name:k> <number:k> ...   the k-th entity of the draft, an object of that kind
    <subject:k>               the k-th subject
    <unsupported:kind>        a value that no fact holds
    <new:kind:k>              an object that the draft lacks; <new:subject:k> a subject
    <focus> <focus:object>    the end of the first missing fact that the draft does have
    <sibling>                 another object of that fact's subject and predicate
    <word:k:shape>            word k of a hidden predicate, with a "$" on its last content word
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from factsum.checking.entities import entity_of
from factsum.editing.units import ROOT, Triple
from factsum.text.english import FUNCTION_WORDS, IRREGULAR_PARTICIPLES
from factsum.values.format1 import SLOT_KINDS

END, NULL = "<end>", "<null>"
SHAPES = ("word", "ed", "ing", "s", "capital", "digit", "mark")
_SEEN, _NEW, _WORDS = 8, 4, 6  # slots of a family; later entities share its last one
_KEPT_IN_HIDING = FUNCTION_WORDS | {"number"}

SLOTS = (
    END,
    NULL,
    "<focus>",
    "<focus:object>",
    "<sibling>",
    *(f"<{kind}:{k}>" for kind in (*SLOT_KINDS, "subject") for k in range(_SEEN)),
    *(f"<new:{kind}:{k}>" for kind in (*SLOT_KINDS, "subject") for k in range(_NEW)),
    *(f"<unsupported:{kind}>" for kind in SLOT_KINDS),
    *(f"<word:{k}:{shape}{last}>" for k in range(_WORDS) for shape in SHAPES for last in ("", "$")),
    *(f"<unknown:{shape}>" for shape in SHAPES),
)


@dataclass(frozen=True, slots=True)
class Masked:
    words: list[str]  # the draft, closed by END
    rows: list[tuple[str, ...]]  # subject, predicate words, object; row 0 is the null row
    copies: list[str]  # the token that a copy of each row writes


def shape_of(word: str) -> str:
    """What can be said of a word that the network does not know."""
    if not word[0].isalpha():
        return "digit" if word[0].isdigit() else "mark"
    if not word.islower():
        return "capital"
    if word in IRREGULAR_PARTICIPLES or (word.endswith("ed") and not word.endswith("eed")):
        return "ed"
    if word.endswith("ing"):
        return "ing"
    return "s" if word.endswith("s") and not word.endswith(("ss", "us", "is")) else "word"


def missing_triples(draft: Collection[str], triples: Sequence[Triple]) -> list[Triple]:
    """Facts whose object the draft lacks, or whose subject it lacks despite a ROOT triple."""
    absent = {triple.object for triple in triples if triple.object not in draft}
    return [t for t in triples if t.subject != ROOT and (t.object in absent or t.subject in absent)]


def mask(
    draft: Sequence[str],
    triples: Sequence[Triple],
    unsupported: Collection[str],
    hide: bool,
) -> Masked:
    """Each word of a missing fact's predicate also gets a row, so that it can be copied.

    With `hide`, such a predicate is shown only by its words' shapes. The network then has to
    phrase it with those words, as it must a predicate that it never saw.
    """
    present = dict.fromkeys(draft)
    missing = missing_triples(present, triples)
    slots = _entity_slots(present, triples, missing)
    slots |= {token: f"<unsupported:{entity_of(token).slot}>" for token in unsupported}

    return Masked([*map(slots.get, draft, draft), END], *memory(triples, slots, missing, hide))


def unmasked(draft: Sequence[str], triples: Sequence[Triple]) -> Masked:
    """The paper's own input: an entity is a word like any other, and only objects are copied."""
    themselves = {end: end for triple in triples for end in triple[::2]}
    return Masked([*draft, END], *memory(triples, themselves, [], hide=False))


def memory(
    triples: Sequence[Triple], slots: dict[str, str], missing: Sequence[Triple], hide: bool
) -> tuple[list[tuple[str, ...]], list[str]]:
    """The rows, and what a copy of each writes."""
    roots = [Triple.root(triple.subject) for triple in triples if triple.subject != ROOT]
    rows: list[tuple[str, ...]] = [(NULL, NULL, NULL)]
    copies = [NULL]
    for triple in dict.fromkeys([*triples, *roots]):
        subject = ROOT if triple.subject == ROOT else slots[triple.subject]
        is_missing = triple in missing
        words = _hidden(triple.predicate) if is_missing and hide else triple.predicate
        rows.append((subject, *words, slots[triple.object]))
        copies.append(triple.object)
        if is_missing:
            rows += [(subject, *words, word) for word in words]
            copies += triple.predicate
    return rows, copies


def blurred(masked: Masked) -> Masked:
    """With the draft's content words made unknown, as training does to some."""
    words = [
        f"<unknown:{shape_of(word)}>" if word.isalpha() and word not in FUNCTION_WORDS else word
        for word in masked.words
    ]
    return Masked(words, masked.rows, masked.copies)


def plain_slots(entities: Iterable[str]) -> dict[str, str]:
    """Slots that tell only an entity's kind and its place in the order."""
    distinct = enumerate(dict.fromkeys(entities))
    return {entity: f"<{entity_of(entity).slot}:{k % _SEEN}>" for k, entity in distinct}


def _entity_slots(
    present: dict[str, None], triples: Sequence[Triple], missing: list[Triple]
) -> dict[str, str]:
    subjects = dict.fromkeys(t.object if t.subject == ROOT else t.subject for t in triples)
    objects = dict.fromkeys(triple.object for triple in triples)
    slots = {}
    if missing:
        first = missing[0]
        slots = {t.object: "<sibling>" for t in triples if t[:2] == first[:2]}
        slots |= {first.object: "<focus:object>", first.subject: "<focus>"}
        slots = {entity: slot for entity, slot in slots.items() if entity in present}

    def number(entities: list[str], prefix: str, most: int) -> None:
        counts = [0, 0]
        for entity in entities:
            if entity not in slots:
                is_subject = entity in subjects
                kind = "subject" if is_subject else entity_of(entity).slot
                slots[entity] = f"<{prefix}{kind}:{min(counts[is_subject], most - 1)}>"
                counts[is_subject] += 1

    number([token for token in present if token in subjects or token in objects], "", _SEEN)
    number(list(objects), "new:", _NEW)
    number(list(subjects), "", _SEEN)  # left to a pronoun, or named outside this draft
    return slots


def _hidden(predicate: tuple[str, ...]) -> tuple[str, ...]:
    content = [at for at, word in enumerate(predicate) if word not in _KEPT_IN_HIDING]
    words = list(predicate)
    for k, at in enumerate(content):
        last = "$" if at == content[-1] else ""
        words[at] = f"<word:{min(k, _WORDS - 1)}:{shape_of(predicate[at])}{last}>"
    return tuple(words)
