"""Editing inputs from WebNLG 3.0's dev split, on which no bundled model was trained."""

import functools
import random
import re
from typing import NamedTuple

from corpora import data_path
from factsum.checking.entities import entity_of
from factsum.editing.masking import mask
from factsum.editing.units import flatten
from factsum.editing.vocabulary import Vocabulary
from factsum.models.folder import load_model
from factsum.training.editor.data.clauses import ClauseExamples
from factsum.training.editor.data.corpora import read_corpus
from factsum.training.editor.data.texts import link_text


@functools.cache
def descriptions():
    return read_corpus(data_path("editing/webnlg_v3.0.tar.xz"))["valid"]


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


def spelled(cell):
    return re.compile(rf"(?<!\w){re.escape(entity_of(cell).surface)}(?!\w)", re.IGNORECASE)


def holds(text, cell):
    return bool(spelled(cell).search(text))


class Case(NamedTuple):
    draft: str
    facts: list
    wanted: str | None  # the value to add or remove; for an update, the whole revision
    category: str


@functools.cache
def raw_cases():
    """The cases of each kind. All but `reworded` are of texts that spell out every value."""
    chance, about, columns = random.Random(0), {}, {}
    for item in descriptions():
        for fact in item.facts:
            about.setdefault(fact.subject, {})[fact] = None
            columns.setdefault(fact.predicate, {})[fact.object] = None
    cases = {"keep": [], "reworded": [], "update": [], "add": [], "remove": []}
    for item in descriptions():
        text, facts = item.text, list(item.facts)
        ends = [end for fact in facts for end in fact[::2]]
        if not all(holds(text, end) for end in ends):
            cases["reworded"].append(Case(text, facts, None, item.category))
            continue
        made = {"keep": (facts, None)}
        if extra := [f for f in about[facts[0].subject] if not holds(text, f.object)]:
            fact = chance.choice(extra)
            made["add"] = [*facts, fact], fact.object
        others = {end: " ".join(entity_of(e).surface for e in ends if e != end) for end in ends}
        leaves = [
            f for f in facts if ends.count(f.object) == 1 and not holds(others[f.object], f.object)
        ]
        if len(facts) > 1 and leaves:
            fact = chance.choice(leaves)
            rest = [f for f in facts if f != fact]
            made["remove"] = rest, fact.object
            kind, old = entity_of(fact.object).kind, spelled(fact.object)
            values = [v for v in columns[fact.predicate] if entity_of(v).kind == kind]
            values = [value for value in values if not holds(text, value)]
            if values and len(old.findall(text)) == 1:
                new = chance.choice(values)
                revision = entity_of(new).surface.join(old.split(text))
                made["update"] = [*rest, fact._replace(object=new)], revision
        for kind, case in made.items():
            cases[kind].append(Case(text, *case, item.category))
    return cases
