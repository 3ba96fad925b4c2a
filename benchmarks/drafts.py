"""Editing inputs from WebNLG 3.0's dev split, on which no bundled model was trained."""

import functools
import random
import re

from corpora import data_path
from factsum.editing.data.clauses import ClauseExamples
from factsum.editing.data.texts import link_text
from factsum.editing.data.webnlg import read_webnlg
from factsum.editing.linking.entities import entity_of
from factsum.editing.masking import mask
from factsum.editing.units import flatten
from factsum.editing.vocabulary import Vocabulary
from factsum.io.model_folder import load_model


@functools.cache
def descriptions():
    return read_webnlg(data_path("editing/webnlg_v3.0.tar.xz"))["valid"]


@functools.cache
def encoded_drafts():
    """The windows that `factsum make-edits` builds, masked for the bundled editor, shuffled."""
    chance, texts = random.Random(0), [*map(link_text, descriptions())]
    vocabulary, build = (
        Vocabulary(load_model("small", "editor").vocabulary),
        ClauseExamples(texts, chance),
    )
    masks = [
        mask(flatten(e.draft), e.triples, e.unsupported, e.hidden) for t in texts for e in build(t)
    ]
    return [vocabulary.encode(masked) for masked in chance.sample(masks, len(masks))]


def holds(text, cell):
    return bool(
        re.search(rf"(?<!\w){re.escape(entity_of(cell).surface)}(?!\w)", text, re.IGNORECASE)
    )


@functools.cache
def raw_cases():
    """By kind, (draft, facts, the value to add or remove), for texts that spell out every value."""
    chance, about = random.Random(0), {}
    for item in descriptions():
        for fact in item.facts:
            about.setdefault(fact.subject, {})[fact] = None
    cases = {"keep": [], "add": [], "remove": []}
    for item in descriptions():
        text, facts = item.text, list(item.facts)
        ends = [end for fact in facts for end in fact[::2]]
        if not all(holds(text, end) for end in ends):
            continue
        cases["keep"].append((text, facts, None))
        if extra := [f for f in about[facts[0].subject] if not holds(text, f.object)]:
            fact = chance.choice(extra)
            cases["add"].append((text, [*facts, fact], fact.object))
        others = {end: " ".join(entity_of(e).surface for e in ends if e != end) for end in ends}
        leaves = [
            f for f in facts if ends.count(f.object) == 1 and not holds(others[f.object], f.object)
        ]
        if len(facts) > 1 and leaves:
            fact = chance.choice(leaves)
            cases["remove"].append((text, [f for f in facts if f != fact], fact.object))
    return cases
