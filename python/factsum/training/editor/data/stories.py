"""A story is edited sentence by sentence, each with the facts that concern it."""

from collections.abc import Sequence

from factsum.editing.units import ROOT, Triple, with_roots
from factsum.training.editor.data.examples import Example, Sentences


def route(sentences: Sentences, triples: Sequence[Triple]) -> list[list[Triple]]:
    """Give each fact to the sentence that states it or, failing that, to the likeliest home."""
    facts = [triple for triple in triples if triple.subject != ROOT]
    subjects, topics = {fact.subject for fact in facts}, list[set[str]]()
    for sentence in sentences:  # one that names nobody goes on about the last subjects
        topics.append(subjects.intersection(sentence) or (topics[-1] if topics else set()))
    places = range(len(sentences))
    routed: list[list[Triple]] = [[] for _ in places]
    missing = []
    for fact in facts:
        holders = [at for at in places if fact.subject in topics[at]]
        stating = [at for at in holders if fact.object in sentences[at]]
        if stating:
            routed[min(stating, key=lambda at: fact.subject not in sentences[at])].append(fact)
        else:
            missing.append((fact, holders))
    for fact, holders in missing if sentences else ():
        merits = [
            (
                at in holders,
                any(other.subject == fact.subject for other in routed[at]),
                any(other.predicate == fact.predicate for other in routed[at]) and not holders,
                -at if holders else at,
            )
            for at in places
        ]
        routed[merits.index(max(merits))].append(fact)
    return [sorted(own, key=facts.index) for own in routed]


def parts(example: Example, *, teaching: bool) -> list[Example]:
    """The example, or a story's sentences. Only in `teaching` may the revision guide facts."""
    if not example.story:
        return [example]
    routed = route(example.revised if teaching else example.draft, example.triples)
    made = []
    for draft, revised, facts in zip(example.draft, example.revised, routed, strict=True):
        ends = {end for fact in facts for end in fact[::2]}
        others = {end for triple in example.triples for end in triple[::2]} - ends
        unsupported = [t for t in dict.fromkeys(draft) if t in others or t in example.unsupported]
        made.append(Example([draft], [revised], with_roots(facts), unsupported))
    return made
