"""Additions and removals by several editors, shuffled, for a judge of grammar to read blind.

usage: edit_packet.py CORPUS... [--split valid] [--count 50] [--key KEY.json] > PACKET

A draft is a true text in which linking finds every fact and no other value. A removal leaves one
of its facts out of the table. An addition puts in a fact that the corpus has for the same subject,
in another record or under a JSONL record's "more".
"""

import argparse
import json
import random
import warnings
from collections import defaultdict
from pathlib import Path

import factsum
from factsum.checking.linking.document import Document
from factsum.facts.table import Fact
from factsum.training.editor.data.corpora import read_corpus


def tasks(items, spare, kind, chance):
    """(draft, facts, the fact to add or remove), in a random order."""
    about = defaultdict(dict)
    for fact in (*(fact for item in items for fact in item.facts), *spare):
        about[fact.subject][fact] = None
    for item in chance.sample(items, len(items)):
        facts, document = list(item.facts), Document.of(item.text, item.facts)
        if document.unknown or document.missing:
            continue
        stated = {fact.predicate for fact in facts}
        others = [fact for fact in about[facts[0].subject] if fact.predicate not in stated]
        if kind == "add" and others:
            fact = chance.choice(others)
            yield item.text, [*facts, fact], fact
        elif kind == "remove" and len(facts) > 1:
            fact = facts.pop(chance.randrange(len(facts)))
            yield item.text, facts, fact


def revisions(editors, items, spare, kind, count, seed):
    """Each editor's first `count` revisions that make an edit of this kind, from the same tasks."""
    made = {name: [] for name in editors}
    for draft, facts, fact in tasks(items, spare, kind, random.Random(seed)):
        waiting = [name for name in editors if len(made[name]) < count]
        if not waiting:
            break
        for name in waiting:
            revision = editors[name].edit_batch([draft], [facts])[0]
            if any(edit.op == kind for edit in revision.edits):
                made[name].append((kind, draft, fact, revision.text))
    return made


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--split", default="train", help="a lone file is all 'train'")
    parser.add_argument("--models", nargs="+", default=["small", "open"])
    parser.add_argument("--count", type=int, default=50, help="of each kind, for each editor")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--key", type=Path, help="where to write which editors made each item")
    options = parser.parse_args()
    warnings.simplefilter("ignore", factsum.FactsumWarning)
    editors = {name: factsum.Editor.load(name, threads=1) for name in options.models}
    items = [item for path in options.corpora for item in read_corpus(path)[options.split]]
    texts = (path.read_text("utf-8") for path in options.corpora if path.suffix == ".jsonl")
    records = (json.loads(line) for text in texts for line in text.splitlines())
    spare = [Fact(*fact) for record in records for fact in record.get("more", ())]
    makers = defaultdict(list)
    for kind in ("add", "remove"):
        for name, made in revisions(
            editors, items, spare, kind, options.count, options.seed
        ).items():
            for row in made:
                makers[row].append(name)
    rows = random.Random(options.seed).sample(list(makers), len(makers))
    for number, (kind, draft, fact, text) in enumerate(rows):
        print(f"{number}. {kind} ({', '.join(fact)})\n   {draft!r}\n   {text!r}")
    if options.key:
        options.key.write_text(json.dumps([[row[0], makers[row]] for row in rows]))


if __name__ == "__main__":
    main()
