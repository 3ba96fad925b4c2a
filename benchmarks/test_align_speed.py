import json
import random
import tarfile

import numpy as np
import pytest
from rapidfuzz.distance import LCSseq

import factsum
from corpora import data_path
from factsum.editing.units import flatten
from factsum.training.editor.data.corpora import read_corpus
from factsum.training.editor.data.paper import paper_examples
from factsum.training.editor.data.texts import fill_template


@pytest.fixture(scope="module")
def sentences():
    """WebEdit's drafts and revisions, as they are read from a file."""
    texts = read_corpus(data_path("editing/webnlg_enriched_v1.6.tar.xz"))["valid"]
    examples = paper_examples([*map(fill_template, texts)], 30, random.Random(0), set())
    return [[" ".join(flatten(side)).split() for side in (e.draft, e.revised)] for e in examples]


@pytest.fixture(scope="module")
def stories():
    """RotoWire's stories, and each with a fifth of its sentences taken from the one before."""
    with tarfile.open(data_path("editing/rotowire.tar.xz")) as archive:
        (name,) = (n for n in archive.getnames() if n.endswith("rotowire_docs/valid.jsonl"))
        texts = [json.loads(line)["text"].split(" . ") for line in archive.extractfile(name)]
    chance = random.Random(0)
    drafts = [
        [chance.choice(texts[index - 1]) if chance.random() < 0.2 else part for part in text]
        for index, text in enumerate(texts)
    ]
    return [[" . ".join(side).split() for side in pair] for pair in zip(drafts, texts, strict=True)]


@pytest.mark.parametrize("fresh", [False, True])
@pytest.mark.parametrize("length", ["sentences", "stories"])
def test_align(race, request, length, fresh):
    """RapidFuzz compares hashes, which Python keeps in a string once it has worked them out."""
    sides = [list(side) for side in zip(*request.getfixturevalue(length), strict=True)]
    contenders = {
        "factsum": lambda *sides: factsum.align_batch(*sides, threads=1),
        "RapidFuzz": lambda *sides: list(map(LCSseq.editops, *sides)),
    }

    def setup():
        return [[" ".join(tokens).split() for tokens in side] for side in sides] if fresh else sides

    work = f"Alignment, {length}, {'new strings' if fresh else 'hashed before'}"
    ours, theirs = race(work, contenders, len(sides[0]), "pair", 15 if fresh else 60, setup)
    edits = np.concatenate([[0], (ours.actions != factsum.Action.KEEP).cumsum()])
    assert np.diff(edits[ours.offsets]).tolist() == list(map(len, theirs))  # ties may differ


@pytest.mark.parametrize("length", ["sentences", "stories"])
def test_threads(scaling, request, length):
    sides = [list(side) for side in zip(*request.getfixturevalue(length), strict=True)]

    def align(threads):
        return factsum.align_batch(*sides, threads=threads)

    two, one = scaling(f"Threads, alignment, {length}", align, len(sides[0]), "pair", 60)
    assert (two.actions == one.actions).all() and (two.offsets == one.offsets).all()
