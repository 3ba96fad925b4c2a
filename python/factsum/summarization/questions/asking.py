"""The checks on a `query`, and on its answer."""

from collections.abc import Iterable

from factsum._arguments import as_tuple, require_length
from factsum.errors import InputError
from factsum.summarization.limits import Limits
from factsum.summarization.room import Room
from factsum.summarization.source import Source
from factsum.summarization.stages import Choice

_LONGEST_QUERY = 20_000  # characters


def checked_questions(query: object, texts: int) -> list[str]:
    if query is None:
        return []
    if isinstance(query, str | bytes) or not isinstance(query, Iterable):
        return [checked_question("query", query)] * texts
    given = [checked_question(f"query[{i}]", own) for i, own in enumerate(as_tuple("query", query))]
    if len(given) != texts:
        raise InputError(f"query lists {len(given)} questions for {texts} texts")
    return given


def checked_question(name: str, query: object) -> str:
    if not isinstance(query, str):
        raise InputError(f"{name} must be a string, not {type(query).__name__}")
    if not any(map(str.isalnum, query)):
        raise InputError(f"{name} has no words; leave it out for a general summary")
    require_length(name, len(query), _LONGEST_QUERY)
    return query


def crowded_out(source: Source, choice: Choice, limits: Limits, name: str) -> list[str]:
    """A warning, if the caps have no room for a sentence that is likelier than all those chosen."""
    indices, scores = choice
    if not (limits.capped and indices):
        return []
    best = max(range(len(scores)), key=scores.__getitem__)
    needs = source.needs(best) or frozenset()
    if scores[best] <= sum(scores[i] for i in indices) or Room(source, limits).holds(
        {best, *needs}
    ):
        return []
    leaning = " together with what it leans on" if needs else ""
    return [
        f"the likeliest answer, {source.named(best, name)}, "
        f"does not fit in {limits.describe_caps()}{leaning}"
    ]
