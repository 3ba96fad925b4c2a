"""`factsum make-edits`: a corpus of facts and texts in, editing examples out."""

import random
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from factsum.editing.data.clauses import ClauseExamples
from factsum.editing.data.examples import Example, write_examples
from factsum.editing.data.retrieval import retrieval_examples
from factsum.editing.data.texts import fill_template, link_text
from factsum.editing.data.webnlg import read_webnlg
from factsum.editing.units import flatten
from factsum.errors import InputError
from factsum.io.progress import track

HELD_OUT = 0.05

Recipe = Literal["clauses", "paper"]


def make_edits(
    corpus: Path, folder: Path, *, recipe: Recipe, drafts: int, hold_out: bool, seed: int
) -> dict[str, dict[str, int]]:
    """Write SPLIT.jsonl for each of the corpus's splits, and return their statistics.

    With `hold_out`, or if the corpus has no validation split, only its training split is read,
    and a twentieth of that split's fact sets become the validation split.
    """
    if taken := [
        path for path in folder.glob("*.jsonl") if path.stem in ("train", "valid", "test")
    ]:
        raise InputError(f"{taken[0]}: already exists; choose a new folder")
    splits, chance = read_webnlg(corpus), random.Random(seed)
    if not splits.get("train"):
        raise InputError(f"{corpus}: has no training split")
    if hold_out or "valid" not in splits:
        groups = list(dict.fromkeys(frozenset(item.facts) for item in splits["train"]))
        held = set(chance.sample(groups, round(len(groups) * HELD_OUT)))
        splits = {
            split: [item for item in splits["train"] if (frozenset(item.facts) in held) == wanted]
            for split, wanted in (("train", False), ("valid", True))
        }

    read = fill_template if recipe == "paper" else link_text
    texts = {
        split: list(map(read, track(items, f"Linking {split}"))) for split, items in splits.items()
    }
    clauses = ClauseExamples(texts["train"], chance) if recipe == "clauses" else None
    statistics: dict[str, dict[str, int]] = {}
    for split in (name for name in ("train", "valid", "test") if name in texts):
        made: Iterable[Example]
        if clauses is None:
            made = track(retrieval_examples(texts[split], drafts, chance), f"Building {split}")
        else:
            made = (e for text in track(texts[split], f"Building {split}") for e in clauses(text))
        examples = list(made)
        write_examples(folder / f"{split}.jsonl", examples)
        statistics[split] = {
            "texts": len(texts[split]),
            "examples": len(examples),
            "draft words": sum(len(flatten(example.draft)) for example in examples),
            "revised words": sum(len(flatten(example.revised)) for example in examples),
        }
    return statistics
