"""What each baseline reads. All are one network; the side that one lacks is left empty."""

from dataclasses import replace
from typing import Literal, NamedTuple

from factsum.editing.masking import END, Masked, mask, memory, plain_slots, unmasked
from factsum.editing.units import ROOT, flatten
from factsum.editing.vocabulary import Encoded, Vocabulary
from factsum.training.editor.data.examples import Example

Baseline = Literal["table-to-text", "text-to-text", "encdec-editor"]


class Source(NamedTuple):
    """A word that can be written has its own id as its symbol. Any other can only be copied, and is
    numbered on from there: END first, then the rest of `copyable`."""

    inputs: Encoded
    draft_symbols: list[int]
    row_symbols: list[int]
    copyable: dict[str, int]  # each with the id that the decoder reads after writing it


def visible(example: Example, baseline: Baseline) -> Example:
    return replace(example, draft=[], unsupported=[]) if baseline == "table-to-text" else example


def _masked(example: Example, baseline: Baseline, hide: bool) -> Masked:
    """FactEditor's own masking. A slot that compares draft and facts needs both, so a baseline
    with one side numbers its entities plainly."""
    draft, triples = flatten(example.draft), example.triples
    if baseline == "encdec-editor":
        return mask(draft, triples, example.unsupported, hide)
    ends = [end for triple in triples for end in triple[::2] if end != ROOT]
    if baseline == "table-to-text":
        facts = [triple for triple in triples if triple.subject != ROOT]
        return Masked([END], *memory(triples, plain_slots(ends), facts, hide))
    values = {*ends, *example.unsupported}
    slots = plain_slots(token for token in draft if token in values)
    return Masked([*map(slots.get, draft, draft), END], *memory([], {}, [], False))


def source_of(
    example: Example, baseline: Baseline, hide: bool, vocabulary: Vocabulary, writable: int
) -> Source:
    masked = _masked(example, baseline, hide)
    inputs = vocabulary.encode(masked)
    draft = [*zip([*flatten(example.draft), END], inputs.draft, strict=True)]
    rows = [*zip(masked.copies, (row[-1] for row in inputs.rows), strict=True)]
    copyable = {END: inputs.draft[-1]}
    for token, word in draft + rows:
        if word >= writable:
            copyable.setdefault(token, word)
    symbols = {token: writable + at for at, token in enumerate(copyable)}
    return Source(
        inputs,
        [symbols.get(token, word) for token, word in draft],
        [symbols.get(token, word) for token, word in rows],
        copyable,
    )


def unmasked_source(example: Example, vocabulary: Vocabulary, writable: int) -> Source:
    """As in the paper, nothing is copied from the draft, and END is a word that can be written."""
    seen = unmasked(flatten(example.draft), example.triples)
    inputs = vocabulary.encode(seen)
    rows = [*zip(seen.copies, (row[-1] for row in inputs.rows), strict=True)]
    copyable = {token: word for token, word in rows if word >= writable}
    symbols = {token: writable + at for at, token in enumerate(copyable)}
    row_symbols = [symbols.get(token, word) for token, word in rows]
    return Source(inputs, [0] * len(inputs.draft), row_symbols, copyable)


def target_of(example: Example, source: Source, vocabulary: Vocabulary, writable: int) -> list[int]:
    """The revision's symbols, closed by END's. Symbol 0 is for a word that is out of reach."""
    symbols = {token: writable + at for at, token in enumerate(source.copyable)}
    tokens = [*flatten(example.revised), END]
    return [
        symbols.get(token, word if word < writable else 0)
        for token, word in zip(tokens, vocabulary.ids(tokens), strict=True)
    ]
