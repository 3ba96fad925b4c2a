"""`factsum make-edits`: corpora of facts and texts in, editing examples out."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from factsum.editing.units import flatten
from factsum.errors import InputError
from factsum.io.progress import track
from factsum.training.editor.data.clauses import ClauseExamples
from factsum.training.editor.data.corpora import read_corpus
from factsum.training.editor.data.descriptions import Splits
from factsum.training.editor.data.examples import Example, write_examples
from factsum.training.editor.data.paper import paper_examples
from factsum.training.editor.data.texts import fill_template, link_text

HELD_OUT = 0.05
SPLITS = ("train", "valid", "test")

Recipe = Literal["clauses", "paper"]


def make_edits(
    corpora: Sequence[Path],
    folder: Path,
    *,
    recipe: Recipe,
    drafts: int,
    hold_out: bool,
    seed: int,
    without: Sequence[str] = (),
) -> dict[str, dict[str, int]]:
    """Write SPLIT.jsonl for each of the corpora's splits, and return their statistics.

    The categories `without` are left out of training.
    """
    if taken := [path for path in folder.glob("*.jsonl") if path.stem in SPLITS]:
        raise InputError(f"{taken[0]}: already exists; choose a new folder")
    chance = random.Random(seed)
    sources = [_splits(path, hold_out, without, chance) for path in corpora]
    read = fill_template if recipe == "paper" else link_text
    texts = {
        split: list(map(read, track(items, f"Linking {split}")))
        for split in SPLITS
        if (items := flatten(source.get(split, ()) for source in sources))
    }
    clauses = ClauseExamples(texts["train"], chance) if recipe == "clauses" else None
    trained = {text.category for text in texts["train"]}
    statistics: dict[str, dict[str, int]] = {}
    for split, own in texts.items():
        made: Iterable[Example]
        if clauses is None:
            made = track(paper_examples(own, drafts, chance, trained), f"Building {split}")
        else:
            made = (e for text in track(own, f"Building {split}") for e in clauses(text))
        examples = list(made)
        if not examples and split == "train":
            raise InputError(
                f"{corpora[0]}: no example could be made: the texts must spell out their facts' "
                "values, and --recipe paper needs texts whose facts are a subset of others'"
            )
        write_examples(folder / f"{split}.jsonl", examples)
        statistics[split] = {"texts": len(own), **_counts(examples)}
    return statistics


def _splits(path: Path, hold_out: bool, without: Sequence[str], chance: random.Random) -> Splits:
    """Without a validation split, a twentieth of the training split's fact sets become one."""
    splits = read_corpus(path)
    train = [item for item in splits.get("train", ()) if item.category not in without]
    if not train:
        raise InputError(f"{path}: has no training split")
    if not hold_out and splits.get("valid"):
        return splits | {"train": train}
    groups = list(dict.fromkeys(frozenset(item.facts) for item in train))
    held = set(chance.sample(groups, min(len(groups) - 1, max(1, round(len(groups) * HELD_OUT)))))
    return ({} if hold_out else splits) | {
        split: [item for item in train if (frozenset(item.facts) in held) == wanted]
        for split, wanted in (("train", False), ("valid", True))
    }


def _counts(examples: Sequence[Example]) -> Counter[str]:
    counts = Counter(dict.fromkeys(("examples", "draft words", "revised words", "insertions"), 0))
    for example in examples:
        draft, revised = (sum(map(len, side)) for side in (example.draft, example.revised))
        counts["examples"] += 1
        counts["draft words"] += draft
        counts["revised words"] += revised
        counts["insertions"] += draft < revised
    return counts
