"""A likely pair as the encoder reads it: a question about the fact, beside a sentence."""

import bisect
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from factsum.checking.claims import Claim
from factsum.checking.page import Line, Span
from factsum.checking.reader.pairs import Mention, Pair, Pairing, cue_words, short_forms
from factsum.checking.reader.phrases import Phrase
from factsum.checking.reader.vectors import encodable
from factsum.text.tokens import word_of
from factsum.values.cells import predicate_words

if TYPE_CHECKING:
    from tokenizers import Tokenizer

PLAIN, ASKED = "{} of {}? {}", "What is the {} of {}? Now {}"  # predicate, subject and value
_REACH = 240  # characters of its sentence on either side of a mention
_CONTEXT = 260  # that earlier sentences may fill the window up to
_PART = 100  # of a heading, a header, or each part of the question


class Role(IntEnum):
    """What is known of a word piece. It is given to the encoder as the piece's token type."""

    QUESTION = 0
    SENTENCE = 1
    CONTEXT = 2
    SUBJECT = 3  # of the fact that is asked about
    OTHER_SUBJECT = 4
    CUE = 5  # a word of the predicate
    AGREEING = 6  # with the fact
    EXPLAINED = 7  # it agrees with another fact


class Verdict(IntEnum):
    """The encoder's outputs for a mention."""

    STATES = 0
    AFFIRMS = 1
    DENIES = 2


class Question(NamedTuple):
    ids: tuple[int, ...]
    roles: tuple[int, ...]
    pairs: list[int]  # the numbers of those that it asks about
    answers: list[Span]  # the first and the last piece of each one's mention
    verdicts: list[Verdict]


class Questioner:
    def __init__(self, pairing: Pairing, tokenizer: "Tokenizer", longest: int, form: str) -> None:
        self._pairing, self._page, self._form = pairing, pairing.page, form
        self._tokenizer, self._longest = tokenizer, longest
        self._right: dict[int, list[tuple[Mention, Claim]]] = defaultdict(list)  # by line
        for p in pairing.passages:
            for at, claim, found in zip(p.pair_mentions, p.pair_claims, p.comparisons, strict=True):
                if found.agrees and (not found.loosely or p.mentions[at].kind != "text"):
                    line = self._page.line_at(p.mentions[at].start)
                    self._right[line].append((p.mentions[at], p.claims[claim]))

    def ask(self, pairs: Sequence[Pair]) -> list[Question]:
        """One question serves all the mentions of a sentence that are paired with one fact."""
        groups: dict[tuple[Claim, int, int], list[int]] = defaultdict(list)
        for at, (mention, claim, *_) in enumerate(pairs):
            number = self._page.line_at(mention.start)
            part = (mention.start - self._page.lines[number].start) // (2 * _REACH)
            groups[claim, number, part].append(at)
        return [
            self._question(claim, number, own, [pairs[at].mention for at in own])
            for (claim, number, _), own in groups.items()
        ]

    def _question(
        self, claim: Claim, number: int, pairs: list[int], mentions: list[Mention]
    ) -> Question:
        line = self._page.lines[number]
        start = max(line.start, min(mention.start for mention in mentions) - _REACH)
        end = max(mention.end for mention in mentions)
        stretches = [
            *self._context(number, end - start),
            (start, max(end, min(line.end, end + _REACH))),
        ]
        parts = (
            " ".join(predicate_words(claim.fact.predicate)),
            claim.subject.surface,
            "yes or no" if claim.is_yes_or_no else claim.cell.text,
        )
        question = self._form.format(*(part[:_PART] for part in parts))
        window = " / ".join(self._page.text[slice(*stretch)] for stretch in stretches)
        encoding = self._tokenizer.encode(encodable(question), encodable(window))
        marks = bytearray(3 * bytes([Role.CONTEXT])).join(
            self._roles(claim, stretch, stretch is stretches[-1]) for stretch in stretches
        )
        inside = [at for at, side in enumerate(encoding.sequence_ids) if side == 1]
        roles, offsets = [0] * len(encoding.ids), encoding.offsets
        for at in inside:
            roles[at] = marks[max(offsets[at][1] - 1, 0)]
        # The window ends with the sentence. If it is too long, the pieces before it go first.
        shift, ends = len(window) - stretches[-1][1], [offsets[at][1] for at in inside]
        first = inside[0] if inside else 0
        cut = max(0, len(roles) - self._longest)
        places = (
            (bisect.bisect(ends, m.start + shift), bisect.bisect_left(ends, m.end + shift))
            for m in mentions
        )
        keep = max(1, min(first, self._longest // 2)) if cut else 0
        last = len(roles) - cut - 1
        answers = [
            (min(max(first + a - cut, 0), last), min(max(first + b - cut, 0), last))
            for a, b in places
        ]
        ids = encoding.ids
        kept = (*ids[:keep], *ids[keep + cut :]), (*roles[:keep], *roles[keep + cut :])
        return Question(*kept, pairs, answers, [*map(_verdict, mentions)])

    def _context(self, number: int, used: int) -> list[Span]:
        """The heading, the table's header, and as much of what came just before as fits."""
        lines, earlier = self._page.lines, list[Span]()
        line = lines[number]
        labels: list[Line] = [*line.headings[:1], *filter(None, [line.header])]
        room = 0 if line.header else max(_CONTEXT - max(used, line.end - line.start), _PART)
        for before in reversed(lines[max(0, number - 2) : number]):
            if before in labels or room < 40:
                break
            start = max(before.start, before.end - room)
            if start > before.start:  # at a word's start
                start = min(before.end, self._page.text.find(" ", start, before.end) + 1 or start)
            earlier.insert(0, (start, before.end))
            room -= before.end - before.start
        return [(label.start, min(label.end, label.start + _PART)) for label in labels] + earlier

    def _roles(self, claim: Claim, stretch: Span, is_sentence: bool) -> bytearray:
        """The role of each character."""
        page, pairing, (start, end) = self._page, self._pairing, stretch
        roles = bytearray([Role.SENTENCE if is_sentence else Role.CONTEXT]) * (end - start)

        def mark(first: int, last: int, role: Role) -> None:
            first, last = max(first, start), min(last, end)
            if first < last:
                roles[first - start : last - start] = bytes([role]) * (last - first)

        def end_of(token: int) -> int:
            return page.starts[token] + len(page.words[token].text)

        tokens = page.tokens_in(start, end)
        stems = {
            word.stem
            for word in (*cue_words(claim.fact.predicate), word_of(claim.cell.counted or "?"))
        }
        for at in tokens:
            word = page.words[at]
            if word.content and (
                word.stem in stems or word.text in short_forms(claim.fact.predicate)
            ):
                mark(page.starts[at], end_of(at), Role.CUE)
        right = self._right.get(page.line_at(start), [])
        for mention, other in sorted(right, key=lambda pair: pair[1] is claim):
            mark(mention.start, mention.end, Role.AGREEING if other is claim else Role.EXPLAINED)
        subject = pairing.index.subjects.numbers[claim.subject.name]
        for naming in (pairing.namings[at] for at in pairing.namings_in(tokens.start, tokens.stop)):
            if naming.whole or page.words[naming.first].capital:
                role = Role.SUBJECT if naming.subject == subject else Role.OTHER_SUBJECT
                mark(page.starts[naming.first], end_of(naming.last - 1), role)
        return roles


def _verdict(mention: Mention) -> Verdict:
    if isinstance(mention, Phrase):
        return Verdict.AFFIRMS if mention.affirms else Verdict.DENIES
    return Verdict.STATES
