"""WebEdit's and RotoEdit's examples, from one split's texts and that split's templates alone."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from factsum.editing.units import flatten, split_at_stops, with_roots
from factsum.training.editor.data.examples import Example, Sentences
from factsum.training.editor.data.retrieval import TemplateStore
from factsum.training.editor.data.stories import route
from factsum.training.editor.data.texts import Text

_DRAFTS_PER_STORY = 7  # as in RotoEdit


def paper_examples(
    texts: Sequence[Text], most: int, chance: random.Random, trained: set[str]
) -> Iterator[Example]:
    """Up to `most` for each text. `trained` are the training split's categories."""
    texts = [text for text in texts if text.complete and text.sentences]
    pieces = [_pieces(text) for text in texts]
    store = TemplateStore([piece for piece in flatten(pieces) if piece.triples], chance)
    # Any entity of the split counts as a value, so the mark does not tell what the builder put in.
    values = {entity for text in texts for entity in text.entities}
    grouped = any(text.category not in trained for text in texts)
    for text, own in zip(texts, pieces, strict=True):
        options = [store.drafts(piece, most) if piece.triples else [] for piece in own]
        drafts = (
            _story_drafts(text, options, most) if text.story else map(split_at_stops, options[0])
        )
        group = ("seen" if text.category in trained else "unseen") if grouped else ""
        triples, entities = with_roots(text.triples), text.entities
        for sentences in drafts:
            tokens = dict.fromkeys(flatten(sentences))
            unsupported = [token for token in tokens if token in values and token not in entities]
            yield Example(sentences, text.sentences, triples, unsupported, False, text.story, group)


def _pieces(text: Text) -> list[Text]:
    if not text.story:
        return [text]
    return [
        replace(text, sentences=[sentence], triples=[t for t in facts if t.object in sentence])
        for sentence, facts in zip(text.sentences, route(text.sentences, text.triples), strict=True)
    ]


def _story_drafts(text: Text, options: list[Sentences], most: int) -> list[Sentences]:
    """Each sentence gives one of its own drafts to each, if it has any. RotoEdit is mostly
    insertions, so two in three are of that kind where they can be."""
    drafts: list[Sentences] = [[] for _ in range(min(most, _DRAFTS_PER_STORY))]
    for at, (sentence, own) in enumerate(zip(text.sentences, options, strict=True)):
        shorter = [draft for draft in own if len(draft) < len(sentence)]
        for k, draft in enumerate(drafts):
            pool = (shorter if (k + at) % 3 else []) or own or [sentence]
            draft.append(pool[k % len(pool)])
    return drafts[: max(map(len, options))]
