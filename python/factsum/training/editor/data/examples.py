"""Editing examples, and their files: the JSONL of FactEditor's authors, with a few more fields."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from factsum.editing.masking import Masked, mask, missing_triples
from factsum.editing.units import Triple, flatten
from factsum.errors import InputError
from factsum.io.files import PathLike
from factsum.io.jsonl import read_records, write_records
from factsum.text.alignment import Action, align_batch

KEEP, DROP = "@@KEEP@@", "@@DROP@@"
Sentences = list[list[str]]

_LONGEST_TEXT = 120  # tokens; in a file that does not say, a longer draft is a story
_LOOKS_LIKE_VALUE = re.compile(r".*[^\W_]_|-?\d")


@dataclass(frozen=True, slots=True)
class Example:
    draft: Sentences
    revised: Sentences
    triples: list[Triple]
    unsupported: list[str]  # the draft's tokens that are values which no fact holds
    hidden: bool = False  # train on it only with its missing predicates hidden
    story: bool = False  # its sentences pair up, and are edited one by one
    group: str = ""  # the part of a test set that it is reported in


def mask_example(example: Example, phrased: Collection[str]) -> Masked:
    """As the editor would mask it, given the predicates that its model can phrase."""
    return mask(
        flatten(example.draft), example.triples, example.unsupported, hides(example, phrased)
    )


def hides(example: Example, phrased: Collection[str]) -> bool:
    missing = missing_triples(flatten(example.draft), example.triples)
    unknown = all(" ".join(triple.predicate) not in phrased for triple in missing)
    return example.hidden or (bool(missing) and unknown)


def scripts(examples: Sequence[Example]) -> list[list[str]]:
    """Each example's oracle actions: KEEP, DROP, or the token to generate."""
    revisions = [flatten(example.revised) for example in examples]
    aligned = align_batch([flatten(example.draft) for example in examples], revisions)
    all_steps, keep, drop = [], Action.KEEP, Action.DROP
    for actions, revision in zip(aligned, revisions, strict=True):
        tokens, steps = iter(revision), []
        for action in actions:
            token = DROP if action is drop else next(tokens)
            steps.append(KEEP if action is keep else token)
        all_steps.append(steps)
    return all_steps


def write_examples(path: PathLike, examples: Sequence[Example]) -> None:
    write_records(path, map(_record, examples, scripts(examples)))


def _record(example: Example, script: list[str]) -> dict[str, Any]:
    """A sentence's actions end with its last token's; those after the draft join the last."""
    actions: Sentences = [[] for _ in example.draft] or [[]]
    owners = [index for index, sentence in enumerate(example.draft) for _ in sentence]
    read = 0
    for step in script:
        actions[owners[read] if read < len(owners) else -1].append(step)
        read += step in (KEEP, DROP)
    return {
        "draft": example.draft,
        "revised": example.revised,
        "action": actions,
        "triple": example.triples,
        "unsupported": example.unsupported,
        "hidden": example.hidden,
        "story": example.story,
        "group": example.group,
    }


def read_examples(path: PathLike) -> list[Example]:
    """Read examples. The actions are worked out again, so that they follow one tie rule."""
    examples = [_example(record, place) for place, record in read_records(path)]
    if not examples:
        raise InputError(f"{path}: holds no examples")
    return examples


def _is_tokens(value: object) -> bool:
    return (
        type(value) is list and set(map(type, value)) <= {str} and " ".join(value).split() == value
    )


def _example(record: dict[str, Any], place: str) -> Example:
    for field in ("draft", "revised"):
        if not isinstance(record.get(field), list) or not all(map(_is_tokens, record[field])):
            raise InputError(f"{place}: {field!r} must be a list of lists of tokens without spaces")
    rows = record.get("triple")
    if not isinstance(rows, list) or not all(
        isinstance(row, list)
        and len(row) == 3
        and _is_tokens(row[::2])
        and row[1]
        and _is_tokens(row[1])
        for row in rows
    ):
        raise InputError(
            f"{place}: 'triple' must be a list of [subject, [predicate words], object]"
        )
    triples = [Triple(subject, tuple(words), value) for subject, words, value in rows]
    unsupported = record.get("unsupported")
    if unsupported is None:  # the authors' files do not mark them
        entities = {entity for triple in triples for entity in triple[::2]}
        tokens = dict.fromkeys(flatten(record["draft"]))
        unsupported = [t for t in tokens if t not in entities and _LOOKS_LIKE_VALUE.match(t)]
    if not _is_tokens(unsupported):
        raise InputError(f"{place}: 'unsupported' must be a list of tokens")
    draft, revised = record["draft"], record["revised"]
    paired = len(draft) == len(revised)
    story = bool(record.get("story", paired and sum(map(len, draft)) > _LONGEST_TEXT))
    if story and not paired:
        raise InputError(f"{place}: a story's draft and revision must have as many sentences")
    hidden, group = bool(record.get("hidden")), str(record.get("group") or "")
    return Example(draft, revised, triples, unsupported, hidden, story, group)
