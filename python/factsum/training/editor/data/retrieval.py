"""The paper's draft builder: edit a text toward the nearest template with fewer or more facts.

A role tag is a number. Tags are only names, so two sets of facts are compared after each has been
renumbered in one standard order.
"""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from factsum.editing.units import flatten
from factsum.text.alignment import Action, align_batch
from factsum.training.editor.data.texts import Text

End = TypeVar("End", str, int)
Signature = tuple[tuple[int, tuple[str, ...], int], ...]  # triples of role tags
Token = str | int
Relative = tuple[Signature, dict[int, int]]  # a stored set, and its tags for those of the first

_MOST_SETS = 24  # of each kind, compared with a text; a one-fact text has hundreds of supersets
_MOST_REFERENCES = 6  # taken from one set
# These bring the rebuilt WebEdit near the published one's size, lengths and No-Editing scores.
_DRAFTS_PER_TOKEN = 0.76
_SHORTEST, _LONGEST = 0.45, 1.85  # a draft's length, over its revision's


def _standard(triples: Sequence[tuple[End, tuple[str, ...], End]]) -> tuple[Signature, list[End]]:
    """The triples' signature, and the entity for each of its tags."""
    degrees = Counter(subject for subject, _, _ in triples)
    tags: dict[End, int] = {}
    signature = tuple(
        (tags.setdefault(subject, len(tags)), predicate, tags.setdefault(value, len(tags)))
        for subject, predicate, value in sorted(
            triples, key=lambda t: (t[1], degrees[t[0]], degrees[t[2]])
        )
    )
    return signature, list(tags)


@dataclass(frozen=True, slots=True)
class Template:
    tokens: tuple[Token, ...]
    signature: Signature
    entities: list[str]  # by tag

    @classmethod
    def of(cls, text: Text) -> "Template":
        tokens = flatten(text.sentences)
        places = {token: at for at, token in reversed(list(enumerate(tokens)))}
        signature, entities = _standard(sorted(text.triples, key=lambda t: places.get(t[2], -1)))
        tags = {entity: tag for tag, entity in enumerate(entities)}
        return cls(tuple(tags.get(token, token) for token in tokens), signature, entities)


class TemplateStore:
    def __init__(self, texts: Sequence[Text], chance: random.Random) -> None:
        self._chance = chance
        stored: dict[Signature, dict[tuple[Token, ...], Template]] = defaultdict(dict)
        for template in map(Template.of, texts):
            stored[template.signature].setdefault(template.tokens, template)
        self._templates = {signature: list(own.values()) for signature, own in stored.items()}
        self._subsets: dict[Signature, list[Relative]] = defaultdict(list)
        self._supersets: dict[Signature, list[Relative]] = defaultdict(list)
        for signature in self._templates:
            for subset, tags in _subsets(signature):
                if subset in self._templates:
                    self._subsets[signature].append((subset, {t: k for k, t in enumerate(tags)}))
                    self._supersets[subset].append((signature, dict(enumerate(tags))))

    def drafts(self, text: Text, most: int) -> list[list[str]]:
        """Distinct drafts, insertions and deletions in turn, the nearest references first."""
        template, revised = Template.of(text), tuple(flatten(text.sentences))
        kinds = [self._nearest(template, sets) for sets in (self._subsets, self._supersets)]
        self._chance.shuffle(kinds)
        wanted, found = min(most, round(_DRAFTS_PER_TOKEN * len(revised))), {revised: None}
        while kinds and len(found) <= wanted:
            kind = kinds.pop(0)
            if draft := next((d for d in kind if d not in found and _is_near(d, revised)), None):
                found[draft] = None
                kinds.append(kind)
        return [list(draft) for draft in found][1:]

    def _nearest(
        self, template: Template, related: Mapping[Signature, list[Relative]]
    ) -> Iterator[tuple[str, ...]]:
        sets = related.get(template.signature, [])
        sets = self._chance.sample(sets, min(len(sets), _MOST_SETS))
        renamed = [
            [tags.get(t, -1 - t) if isinstance(t, int) else t for t in template.tokens]
            for _, tags in sets
        ]
        pairs = [(at, t) for at, (other, _) in enumerate(sets) for t in self._templates[other]]
        if not pairs:
            return
        aligned = align_batch(
            [renamed[at] for at, _ in pairs], [other.tokens for _, other in pairs], threads=1
        )
        lengths = np.add.reduceat(aligned.actions == Action.KEEP, aligned.offsets[:-1], dtype=int)
        used, ranked = Counter[int](), []
        for index in np.argsort(-lengths, kind="stable").tolist():
            at = pairs[index][0]
            used[at] += 1
            if used[at] <= _MOST_REFERENCES:
                ranked.append((used[at], index))
        for _, index in sorted(ranked, key=lambda item: item[0]):  # each set's nearest come first
            at, reference = pairs[index]
            yield _draft(template, reference, sets[at][1], aligned[index])


def _is_near(draft: Sequence[str], revised: Sequence[str]) -> bool:
    return _SHORTEST <= len(draft) / len(revised) <= _LONGEST


def _subsets(signature: Signature) -> Iterator[tuple[Signature, list[int]]]:
    """Those that lack an entity, and at most three facts; fewer for a long list, which has many."""
    size, count = len(signature), len({tag for triple in signature for tag in triple[::2]})
    for fewer in range(1, min(size, 4 if size < 8 else 3 if size < 14 else 2)):
        for triples in itertools.combinations(signature, size - fewer):
            subset, tags = _standard(triples)
            if len(tags) < count:
                yield subset, tags


def _draft(
    template: Template, reference: Template, shared: dict[int, int], actions: list[Action]
) -> tuple[str, ...]:
    """Leave out, or copy in, the unaligned spans that mention an entity of only one of the two."""
    lacking = set(range(len(template.entities))) - shared.keys()
    surplus = set(range(len(reference.entities))) - set(shared.values())
    if any(reference.entities[tag] in (*template.entities, *template.tokens) for tag in surplus):
        return ()  # the surplus fact would repeat a value that the text rightly has
    names = dict(enumerate(reference.entities))
    names |= {theirs: template.entities[tag] for tag, theirs in shared.items()}
    own, other = iter(template.tokens), iter(reference.tokens)
    draft: list[str] = []
    for action, run in itertools.groupby(actions):
        count = len(list(run))
        kept = [] if action is Action.GEN else list(itertools.islice(own, count))
        offered = [] if action is Action.DROP else list(itertools.islice(other, count))
        if action is Action.GEN and surplus.intersection(offered):
            draft += [names[t] if isinstance(t, int) else t for t in offered]
        elif not lacking.intersection(kept):
            draft += [template.entities[t] if isinstance(t, int) else t for t in kept]
    return tuple(draft)
