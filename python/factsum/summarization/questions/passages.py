"""The sentences that may answer a question, with the paragraphs and headings around them."""

import functools
import re
from dataclasses import dataclass

from factsum.summarization.collection import Collection
from factsum.summarization.questions.terms import terms_of
from factsum.summarization.source import Source

_HEADING = re.compile(r"#{1,6} ")
_SUBJECT_ENDS = re.compile(r"[(,:;]|\s(?:is|was|are|were|has|had|refers)\s")
_LONGEST_SUBJECT = 8  # terms


@dataclass(frozen=True)
class Passages:
    texts: list[str]
    firsts: list[int]  # where each passage starts, ascending from 0
    headings: list[str]  # the nearest above each passage, or ""

    @functools.cached_property
    def terms(self) -> list[list[str]]:
        return [*map(terms_of, self.texts)]

    @functools.cached_property
    def subjects(self) -> list[frozenset[str]]:
        """What each passage is about: its heading's terms, or else those that it opens with."""
        openings = (
            heading or self.texts[first]
            for heading, first in zip(self.headings, self.firsts, strict=True)
        )
        found = (terms_of(_SUBJECT_ENDS.split(own, maxsplit=1)[0]) for own in openings)
        return [frozenset(terms[:_LONGEST_SUBJECT]) for terms in found]

    @functools.cached_property
    def sizes(self) -> list[int]:
        ends = [*self.firsts[1:], len(self.texts)]
        return [end - first for first, end in zip(self.firsts, ends, strict=True)]

    @classmethod
    def of(cls, source: Source) -> tuple["Passages", list[int]]:
        """With each sentence's number in the source. Junk is left out, unless that is all."""
        members = source.members if isinstance(source, Collection) else (source,)
        kept = {*filter(source.is_sentence, source.written())} or {*source.written()}
        texts, firsts, headings, index = list[str](), [], [], 0
        for member in members:
            heading, last = member.title, None
            for own, text in enumerate(member.texts):
                part, place = member.blocks[own] if member.blocks else (None, None)
                if index in kept:
                    if last != (passage := (part, heading)):
                        firsts.append(len(texts))
                        headings.append(heading)
                    texts.append(member.shown(own))
                    last = passage
                elif place.heading if place else _HEADING.match(text):
                    heading = text.strip("#=-\n ")
                index += 1
        return cls(texts, firsts, headings), sorted(kept)
