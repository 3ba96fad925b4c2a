"""A document as the summarizer sees it."""

import itertools
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from factsum._arguments import as_strings, require_length
from factsum.documents.blocks import Kind
from factsum.errors import InputError
from factsum.summarization import cues
from factsum.summarization.junk import is_fragment, is_junk
from factsum.summarization.leaning import leans_on
from factsum.summarization.outline import Place, Section, outline
from factsum.summarization.prose import LONGEST_TEXT, SPOKEN, Part, Prose, parts_of
from factsum.summarization.repeats import Wordings
from factsum.summarization.speakers import Voice, is_transcript, voices
from factsum.text import layout
from factsum.text.sentences import SPEAKER, Sentence, spans

MOST_NEEDED = 4  # sentences that one may bring with it
_LONGEST_HEADING = 100  # characters
_SHAPES = {Kind.HEADING: layout.Kind.HEADING, Kind.CODE: layout.Kind.CODE}


@dataclass(frozen=True, slots=True)
class Source:
    texts: Sequence[str]
    starts: list[int]
    # For each sentence, its block and that block's place. None if the caller did the splitting.
    blocks: list[tuple[Part, Place]] | None
    voices: list[Voice] | None = None  # of a transcript's sentences
    title: str = ""
    format: str | None = None  # if it is a document's clean prose
    cased: bool = False  # whether its sentences start with capitals
    standalone: bool = False  # whether a sentence needs those that it leans on
    pinned: tuple[int, ...] = ()  # they fit the caps
    excluded: frozenset[int] = frozenset()
    _needs: dict[int, frozenset[int] | None] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @classmethod
    def of(cls, name: str, text: object, language: str, *, standalone: bool = False) -> "Source":
        """Split a string or Prose; take a list of sentences as it is, as if joined by newlines."""
        if isinstance(text, str):
            require_length(name, len(text), LONGEST_TEXT)
            return cls._split(text, language, standalone)
        if isinstance(text, bytes) or not isinstance(text, Iterable):
            raise InputError(
                f"{name} must be a string or a list of sentences, not {type(text).__name__}"
            )
        sentences = as_strings(name, text)
        require_length(name, sum(map(len, sentences)), LONGEST_TEXT)
        starts = [*itertools.accumulate((len(own) + 1 for own in sentences), initial=0)][:-1]
        spoken, count = is_transcript("\n".join(sentences)), len(sentences)
        heard = voices(sentences, [True] * count, [""] * count) if spoken else None
        return cls(sentences, starts, None, heard, standalone=standalone)

    @classmethod
    def _split(cls, text: str, language: str, standalone: bool) -> "Source":
        parts = parts_of(text)
        shapes = (layout.Block(*p[:2], _SHAPES.get(p.kind, layout.Kind.PROSE)) for p in parts)
        found = spans(text, language, shapes)
        texts, starts = [text[start:end] for start, end, _ in found], [s.start for s in found]
        placed, ends = list(zip(parts, outline(text, parts), strict=True)), [p.end for p in parts]
        blocks = [placed[bisect_right(ends, start)] for start in starts]
        heard = None
        if is_transcript(text) or any(part.speaker for part in parts):
            gaps = itertools.pairwise(found)
            opens = [True, *("\n" in text[before.end : own.start] for before, own in gaps)]
            tagged = [None if part.kind is Kind.HEADING else part.speaker for part, _ in blocks]
            heard = voices(texts, opens, tagged)
        cased = 2 * sum(not own[0].islower() for own in texts[:200]) > len(texts[:200])
        title, format = (text.name, text.origin) if isinstance(text, Prose) else ("", None)
        title = _heading(texts, blocks) or title
        return cls(texts, starts, blocks, heard, title, format, cased, standalone)

    @property
    def spoken(self) -> bool:
        return self.voices is not None or self.format in SPOKEN

    def sentence(self, index: int) -> Sentence:
        text, start = self.texts[index], self.starts[index]
        return Sentence(text, start, start + len(text))

    def named(self, index: int, name: str) -> str:
        """A sentence, for a message about the text `name`."""
        return f"sentence {index} of {name}"

    def shown(self, index: int) -> str:
        """A sentence as a summary has it: in a transcript, after its speaker's name."""
        voice = self.voices and self.voices[index]
        if voice and voice.speaker and not voice.named:
            return f"{voice.speaker}: {self.texts[index]}"
        return self.texts[index]

    def said(self, index: int) -> str:
        """A sentence without its speaker's name."""
        text = self.texts[index]
        name = self.voices and self.voices[index].named and SPEAKER.match(text)
        return text[name.end() :] if name else text

    def arranged(self, indices: list[int], scores: Sequence[float]) -> list[int]:
        """The order in which a summary has these ascending sentences."""
        return indices

    def joined(self, indices: Sequence[int]) -> str:
        """A summary's text. A speaker is named once a turn."""
        parts, turn = [], None
        for index in indices:
            own = self.voices[index].turn if self.voices else None
            parts.append(self.texts[index] if own == turn else self.shown(index))
            turn = own
        return " ".join(parts)

    def written(self) -> list[int]:
        """The sentences that are not blank."""
        return [index for index, text in enumerate(self.texts) if text and not text.isspace()]

    def proper(self, ranked: Iterable[int]) -> Iterator[int]:
        """The real sentences among `ranked` that can stand, and repeat no earlier or pinned one."""
        wordings = Wordings()
        for index in self.pinned:
            wordings.admit(self.texts[index])
        return (i for i in ranked if self.needs(i) is not None and wordings.admit(self.texts[i]))

    def needs(self, index: int) -> frozenset[int] | None:
        """All the earlier sentences that must come with this one, or None if it may not be chosen.

        That is so of what is no sentence, and of one that leans on such, on an excluded sentence
        or on too many.
        """
        if index not in self._needs:
            self._needs[index] = self._gathered(index)
        return self._needs[index]

    def _gathered(self, index: int) -> frozenset[int] | None:
        found, waiting = {index}, [index]
        while waiting:
            own = waiting.pop()
            barred = own in self.excluded or not (own in self.pinned or self.is_sentence(own))
            if barred or len(found) > MOST_NEEDED + 1:
                return None
            if self.standalone:
                new = set(self._leans_on(own)) - found
                found |= new
                waiting += new
        return frozenset(found - {index})

    def _leans_on(self, index: int) -> list[int]:
        if self.blocks and index and self.blocks[index][0].kind is Kind.QUOTATION:
            before = self.blocks[index - 1]
            if not before[1].heading:  # under a heading, it is a blurb
                return [index - 1]
        if self.spoken:  # neither a speaker's name nor an "and so" is a part of what was said
            first = max(0, index - MOST_NEEDED)
            said = [*self.texts[first:index], cues.TAKES_THE_FLOOR.sub("", self.said(index), 1)]
            return [first + other for other in leans_on(said, index - first)]
        return leans_on(self.texts, index)

    def is_sentence(self, index: int) -> bool:
        """False for headings, references, bylines, code, quoted mail, and stray marks."""
        text = self.texts[index]
        if is_junk(text):
            return False
        if self.blocks is None:
            return True
        part, place = self.blocks[index]
        if place.heading or place.borrowed or place.section is Section.APPARATUS:
            return False
        if self.cased and is_fragment(self.said(index) or text, self.title):
            return False
        if part.kind is Kind.LIST_ITEM and text.count(" ") >= 3:
            return True
        whole = len(text) > _LONGEST_HEADING or layout.is_finished(text)
        return whole and part.kind not in (Kind.CODE, Kind.REPLY)


def _heading(texts: Sequence[str], blocks: Sequence[tuple[Part, Place]]) -> str:
    """The one that a document starts with, if any."""
    marked = (index for index, (part, _) in enumerate(blocks[:12]) if part.kind is Kind.HEADING)
    index = next(marked, 0 if blocks and blocks[0][1].heading else None)
    return "" if index is None else texts[index]
