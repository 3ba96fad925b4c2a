"""What a caller gets back: the chosen sentences, with their places in the source."""

import itertools
from dataclasses import dataclass, replace

from factsum.summarization.collection import Collection
from factsum.summarization.prose import Prose
from factsum.summarization.source import Source
from factsum.summarization.stages import Choice
from factsum.text.sentences import Sentence


@dataclass(frozen=True)
class Summary:
    """What `summarize` returns: some of the source's own sentences, in their order.

    Attributes:
        text: The sentences, joined by spaces. In a transcript, each turn follows its speaker's
            name.
        indices: Their numbers in the source, from 0.
        sentences: The sentences with their places. A list of sentences counts as joined by
            newlines.
        scores: For every sentence of the source, the chance that it belongs in a summary. With a
            query, the chance that it is the answer; these add up to 1.
    """

    text: str
    indices: list[int]
    sentences: list[Sentence]
    scores: list[float]


@dataclass(frozen=True, slots=True)
class SourcedSentence(Sentence):
    """A `Sentence` of one of several texts.

    Attributes:
        source: The index of its text, into which `start` and `end` point.
        shown: Its `text`, after the speaker's name if it is from a transcript.
    """

    source: int
    shown: str


@dataclass(frozen=True)
class JointSummary:
    """What `summarize_documents` returns.

    Attributes:
        text: Each text's sentences, together and in order. The text with the best one comes first.
        indices: Each sentence's number within its own text.
        sentences: The sentences, each with the index of its text and its place there.
        scores: For each text, the scores of all its sentences.
    """

    text: str
    indices: list[int]
    sentences: list[SourcedSentence]
    scores: list[list[float]]


def summary_of(source: Source, choice: Choice) -> Summary:
    indices, scores = choice
    return Summary(source.joined(indices), indices, [*map(source.sentence, indices)], scores)


def joint_summary_of(
    whole: Collection, choice: Choice, documents: dict[int, Prose]
) -> JointSummary:
    order, sentences, indices = whole.arranged(*choice), [], []
    for index in order:
        (member, own), sentence = whole.place(index), whole.sentence(index)
        number, span = whole.numbers[member], (sentence.start, sentence.end)
        start, end = documents[number].source_span(*span) if number in documents else span
        sentences.append(SourcedSentence(sentence.text, start, end, number, whole.shown(index)))
        indices.append(own)
    spans = sorted(zip(whole.numbers, itertools.pairwise(whole.firsts), strict=True))
    scores = [choice.scores[first:end] for _, (first, end) in spans]
    return JointSummary(whole.joined(order), indices, sentences, scores)


def located(summary: Summary, prose: Prose) -> Summary:
    """A summary of a document's prose, with its sentences' offsets in the document's source."""
    spans = ((s.text, *prose.source_span(s.start, s.end)) for s in summary.sentences)
    return replace(summary, sentences=[Sentence(*span) for span in spans])
