"""The paper's draft builder: edit a text toward the nearest template with fewer or more facts."""

import itertools
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from factsum.editing.data.examples import Example, Sentences
from factsum.editing.data.texts import Text
from factsum.editing.units import STOPS, Triple, flatten
from factsum.text.alignment import Action, align, align_batch

Signature = frozenset[Triple]  # triples of role tags
_MOST_SETS = 40  # of each kind, compared with a text; a one-fact text has hundreds of supersets


@dataclass(frozen=True, slots=True)
class Template:
    tokens: tuple[str, ...]
    signature: Signature
    entities: dict[str, str]  # tag to token

    @classmethod
    def of(cls, text: Text) -> "Template":
        """An agent is only ever a subject, a patient only an object, and a bridge both."""
        subjects, objects = ({triple[end] for triple in text.triples} for end in (0, 2))
        counters = defaultdict[str, Iterator[int]](lambda: itertools.count(1))
        tags: dict[str, str] = {}
        for entity in dict.fromkeys(entity for triple in text.triples for entity in triple[::2]):
            role = (
                "PATIENT" if entity not in subjects else "BRIDGE" if entity in objects else "AGENT"
            )
            tags[entity] = f"{role}-{next(counters[role])}"
        return cls(
            tuple(tags.get(token, token) for token in flatten(text.sentences)),
            frozenset(Triple(tags[s], predicate, tags[o]) for s, predicate, o in text.triples),
            {tag: entity for entity, tag in tags.items()},
        )


class TemplateStore:
    def __init__(self, templates: Sequence[Template]) -> None:
        self._templates: dict[Signature, dict[tuple[str, ...], Template]] = defaultdict(dict)
        for template in templates:
            self._templates[template.signature].setdefault(template.tokens, template)
        self._signatures = list(self._templates)
        self._holders: dict[Triple, set[int]] = defaultdict(set)
        for index, signature in enumerate(self._signatures):
            for triple in signature:
                self._holders[triple].add(index)

    def related(self, signature: Signature) -> tuple[list[Signature], list[Signature]]:
        """The stored strict subsets and strict supersets of `signature`."""
        sharing = sorted(set[int]().union(*(self._holders[triple] for triple in signature)))
        others = [self._signatures[index] for index in sharing]
        return [s for s in others if s < signature], [s for s in others if s > signature]

    def nearest(self, template: Template, signatures: list[Signature]) -> list[Template]:
        """For each signature, its template with the longest common subsequence; longest first."""
        stored = [t for signature in signatures for t in self._templates[signature].values()]
        if not stored:
            return []
        aligned = align_batch(
            [template.tokens] * len(stored), [t.tokens for t in stored], threads=1
        )
        lengths = np.add.reduceat(aligned.actions == Action.KEEP, aligned.offsets[:-1], dtype=int)
        best: dict[Signature, Template] = {}
        for index in np.argsort(-lengths, kind="stable"):
            best.setdefault(stored[index].signature, stored[index])
        return list(best.values())


def retrieval_examples(
    texts: Sequence[Text], drafts: int, chance: random.Random
) -> Iterator[Example]:
    """Up to `drafts` examples for each text, insertions and deletions in turn."""
    texts = [text for text in texts if text.complete and text.triples and text.sentences]
    templates = [Template.of(text) for text in texts]
    store = TemplateStore(templates)
    for text, template in zip(texts, templates, strict=True):
        kinds = [
            store.nearest(template, chance.sample(sets, min(len(sets), _MOST_SETS)))
            for sets in store.related(template.signature)
        ]
        chance.shuffle(kinds)
        in_turn = (t for pair in itertools.zip_longest(*kinds) for t in pair if t is not None)
        roots = [Triple.root(subject) for subject in dict.fromkeys(t.subject for t in text.triples)]
        seen = {tuple(flatten(text.sentences))}
        for reference in in_turn:
            draft = _draft(template, reference)
            if draft and tuple(draft) not in seen and len(seen) <= drafts:
                seen.add(tuple(draft))
                foreign = set(reference.entities.values()) - text.entities
                unsupported = [token for token in dict.fromkeys(draft) if token in foreign]
                yield Example(_sentences(draft), text.sentences, text.triples + roots, unsupported)
            if len(seen) > drafts:
                break


def _draft(template: Template, reference: Template) -> list[str]:
    """Leave out, or copy in, the unaligned spans that mention an entity of only one of the two."""
    differing = template.entities.keys() ^ reference.entities.keys()
    if any(reference.entities.get(tag) in template.entities.values() for tag in differing):
        return []  # the surplus fact would repeat an entity that the text rightly has
    own, other = iter(template.tokens), iter(reference.tokens)
    draft: list[str] = []
    for action, run in itertools.groupby(align(template.tokens, reference.tokens)):
        count = len(list(run))
        kept = [] if action is Action.GEN else list(itertools.islice(own, count))
        offered = [] if action is Action.DROP else list(itertools.islice(other, count))
        if action is Action.GEN and differing.intersection(offered):
            draft += offered
        elif not differing.intersection(kept):
            draft += kept
    names = reference.entities | template.entities
    return [names.get(token, token) for token in draft]


def _sentences(tokens: list[str]) -> Sentences:
    ends = [at + 1 for at, token in enumerate(tokens) if token in STOPS]
    return [tokens[a:b] for a, b in itertools.pairwise([0, *ends, len(tokens)]) if a < b]
