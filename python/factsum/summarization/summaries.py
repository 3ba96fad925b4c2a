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
    """The source's own sentences, in source order."""

    text: str  # the sentences, joined by spaces; in a transcript, with their speakers
    indices: list[int]
    sentences: list[Sentence]
    scores: list[float]  # for every source sentence, the chance that it belongs in a summary


@dataclass(frozen=True, slots=True)
class SourcedSentence(Sentence):
    source: int  # the index of its text, into which `start` and `end` point
    shown: str  # `text`; in a transcript, after its speaker's name


@dataclass(frozen=True)
class JointSummary:
    """Each text's sentences stay together and in order. The text with the best one comes first."""

    text: str
    indices: list[int]  # of each sentence, within its own text
    sentences: list[SourcedSentence]
    scores: list[list[float]]  # for each text, those of all its sentences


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
