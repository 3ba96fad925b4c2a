"""RotoEdit's source: RotoWire's stories and sentences, with their extracted triples."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from factsum.editing.units import split_at_stops
from factsum.facts.box_scores import statistic
from factsum.facts.table import Fact, Facts
from factsum.text.english import NUMBER_WORDS
from factsum.training.editor.data.descriptions import Description, Splits
from factsum.training.editor.data.pairs import read_pairs

Records = Sequence[tuple[str, dict[str, Any]]]

# The release has no training stories, and its test sentences may be of any game.
FILES = {
    "rotowire_docs/valid.jsonl": "train",
    "rotowire_sentences/train.jsonl": "train",
    "rotowire_sentences/valid.jsonl": "valid",
    "rotowire_docs/test.jsonl": "test",
}
_LONGEST_NAME = 4  # words


def read_rotowire(files: Mapping[str, Records]) -> Splits:
    """A sentence of a test story is taken out of the other splits, and a valid one out of train."""
    pairs = {name: list(read_pairs(records)) for name, records in files.items()}
    names = {
        fact.subject.replace(" ", "_")
        for name, items in pairs.items()
        if FILES[name] == "train"
        for item in items
        for fact in item.facts
    }
    splits: Splits = {}
    taken: set[str] = set()
    for split in ("test", "valid", "train"):
        made = [
            _description(item, names, taken, "docs" in name)
            for name, items in pairs.items()
            if FILES[name] == split
            for item in items
        ]
        splits[split] = [item for item in made if item.text]
        taken |= {_key(s) for item in splits[split] for s in split_at_stops(item.text.split())}
    return splits


def _description(
    item: Description, names: set[str], taken: Collection[str], story: bool
) -> Description:
    """Stories are spelled as the sentences are: numbers in digits, and a name as one token."""
    own = {fact.subject.replace(" ", "_") for fact in item.facts}
    words, tokens = item.text.split(), list[str]()
    while words:
        joined = ("_".join(words[:size]) for size in range(_LONGEST_NAME, 1, -1))
        name = next((n for n in joined if n in own or n in names), words[0])
        tokens.append(str(NUMBER_WORDS.get(name.lower(), name)))
        del words[: 1 + name.count("_") - words[0].count("_")]
    tokens = [token for s in split_at_stops(tokens) if _key(s) not in taken for token in s]
    present = set(tokens)
    whole = {part: token for token in tokens for part in token.split("_")}  # by a surname or city
    whole |= {token: token for token in tokens}
    facts = [
        Fact(whole.get(subject := s.replace(" ", "_"), subject), predicate, value)
        for s, code, value in item.facts
        if (predicate := statistic(code)) and value in present
    ]
    return Description(Facts(facts), " ".join(tokens), "RotoWire", tokenised=True, story=story)


def _key(sentence: list[str]) -> str:
    return re.sub(r"[\W_]", "", "".join(sentence).lower())
