"""The windows that the network is asked to edit, and its answers as edits, if they are sound."""

import functools
import itertools
from collections import ChainMap, Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from factsum.checking.claims import Claim
from factsum.checking.entities import Entity, predicate_of
from factsum.checking.linking.document import Document
from factsum.checking.linking.mentions import Mention
from factsum.checking.results import Edit
from factsum.editing import verification, wording
from factsum.editing.affirming import yes_or_no_sentence
from factsum.editing.cuts import plain_cuts, sound_cuts
from factsum.editing.decoding import Step, written_token
from factsum.editing.headings import heading_of
from factsum.editing.lists import mend_lists
from factsum.editing.masking import Masked, blurred, mask
from factsum.editing.phrasing import plain_sentence
from factsum.editing.set_phrases import set_phrase
from factsum.editing.spelling import spelled
from factsum.editing.units import (
    Triple,
    Unit,
    flatten,
    opens_with_pronoun,
    removal_window,
    sentence_units,
    wanted_triples,
    window_triples,
)
from factsum.editing.unmasking import Hunk, Window
from factsum.editing.vocabulary import UNWRITABLE, Vocabulary
from factsum.text.alignment import Action
from factsum.text.english import ARTICLES, PRONOUNS
from factsum.text.layout import LIST_MARKER, Kind, is_finished
from factsum.text.tokens import word_of

_CROWDED = 24  # tokens, from which a sentence takes no further clause
_LEAST_SURE = 0.56  # removals with a less likely step are wrong more often than not
_MOST_MENDED = 2  # words that a removal may write, or an addition drop


@dataclass(frozen=True)
class Phrasebook:
    """What a model can say."""

    vocabulary: Vocabulary
    phrasings: dict[tuple[str, ...], frozenset[str]]  # the words that state each known predicate


@dataclass(frozen=True, slots=True)
class Task:
    passage: range  # the sentences that it concerns; the number after the last is the text's end
    window: Window
    triples: list[Triple]
    masked: Masked
    unsupported: frozenset[str]  # to remove
    claim: Claim | None  # to add


class Proposer:
    def __init__(self, document: Document, phrasebook: Phrasebook) -> None:
        self._document, self._phrasebook = document, phrasebook
        # A draft that may be about something else keeps its own values, and new ones stand apart.
        self.opens_paragraph = bool(document.unknown) and not document.named
        self._units = sentence_units(document)
        self._tokens = [[unit.token for unit in sentence] for sentence in self._units]
        self._entities = {
            part.name: part for c in document.claims for part in (c.subject, c.object)
        }
        self._holders: dict[str, list[int]] = defaultdict(list)  # each mention's sentence
        for index, tokens in enumerate(self._tokens):
            for token in self._entities.keys() & tokens:
                self._holders[token] += [index] * tokens.count(token)
        self._supported: dict[str, list[Triple]] = defaultdict(list)  # by object
        for claim in document.supported:
            self._supported[claim.object.name].append(Triple.of(claim))

    def removals(self, values: Sequence[Mention], blur: bool) -> list[Task]:
        """A task for each sentence that holds some of `values`. Their windows do not overlap.

        With `blur`, the network sees only the shapes of content words, and goes by the grammar.
        """
        subjects = {claim.subject.name for claim in self._document.claims}
        tasks, stop, doomed = [], 0, set(values)
        for index in dict.fromkeys(map(self._document.sentence_of, values)):
            if index >= stop:
                sentences = removal_window(self._tokens, index, subjects)
                stop = sentences.stop if self._is_run(sentences) else index + 1
                units = flatten(self._units[index:stop])
                unsupported = frozenset(unit.token for unit in units if unit.mention in doomed)
                window = Window(self._document.text, units)
                triples = self._context(window)
                masked = mask(window.tokens, triples, unsupported, False)
                masked = blurred(masked) if blur else masked
                tasks.append(Task(range(index, stop), window, triples, masked, unsupported, None))
        return tasks

    def addition(self, claim: Claim, attempt: int, alone: bool = False) -> Task | None:
        """The next way to add a fact: beside its subject, as a sentence of its own, or hidden."""
        triple = Triple.of(claim)
        passage, joinable = self._passage(triple)
        hiding = (False, True) if triple.predicate in self._phrasebook.phrasings else (True,)
        ways = list(
            itertools.product(hiding, (True, False) if joinable and not alone else (False,))
        )
        said, _ = self._as_said(claim)
        by_rule = hiding == (True,) and (said.predicate != triple.predicate or set_phrase(said))
        if attempt >= len(ways) or claim.is_yes_or_no or by_rule:
            return None
        hidden, joined = ways[attempt]
        units = flatten(self._units[passage.start : passage.stop])
        window = Window(self._document.text, units) if joined else self._after(passage)
        triples = self._context(window) + wanted_triples(triple, window.tokens)
        masked = mask(window.tokens, triples, (), hidden)
        return Task(passage, window, triples, masked, frozenset(), claim)

    def passage(self, claim: Claim) -> range:
        return self._passage(Triple.of(claim))[0]

    def fallback(self, claim: Claim) -> list[Edit]:
        """A plain sentence of the predicate's own words, after the passage about its subject."""
        triple, value = self._as_said(claim)
        tokens = (
            yes_or_no_sentence(Triple.of(claim), claim.is_no, claim.fact.predicate)
            if claim.is_yes_or_no
            else set_phrase(triple) or plain_sentence(triple)
        )
        ends = {claim.subject.name: claim.subject, triple.object: value}
        hunk = Hunk(
            0, 0, tokens, [ends[token].surface if token in ends else token for token in tokens]
        )
        window = self._after(self.passage(claim))
        edits = window.edits([spelled(hunk, [], ends, self._document)], "add", claim.fact)
        return [replace(edit, confidence=None, fallback=True) for edit in edits]

    @functools.cached_property
    def _capitals(self) -> set[str]:
        return {word.text for word in self._document.words if word.text[1:].isupper()}

    def _as_said(self, claim: Claim) -> tuple[Triple, Entity]:
        """The fact and its value, with the heading's unit moved to the value."""
        words, value = heading_of(claim, self._capitals)
        triple = Triple(claim.subject.name, words, value.replace(" ", "_"))
        return triple, replace(claim.object, surface=value)

    def _after(self, passage: range) -> Window:
        sentences, text = (
            self._document.sentences[passage.start : passage.stop],
            self._document.text,
        )
        position = sentences[-1].end if sentences else len(text.rstrip())
        return Window(text, [], position, self.opens_paragraph)

    def edits(self, task: Task, steps: Sequence[Step]) -> list[Edit]:
        """The edits that the network's steps make, or none if they do not do the task cleanly."""
        return self._verified(task, self._hunks(task, steps))

    def plain_removal(self, task: Task) -> list[Edit]:
        """A removal by grammar alone, for a sentence in which the network found none."""
        units = task.window.units
        values = (at for at, unit in enumerate(units) if unit.token in task.unsupported)
        made = (self._verified(task, [cut]) for at in values for cut in plain_cuts(units, at))
        return [replace(e, confidence=None, fallback=True) for e in next(filter(None, made), [])]

    def _verified(self, task: Task, hunks: list[Hunk]) -> list[Edit]:
        window = task.window
        written = [token for hunk in hunks for token in hunk.tokens]
        names = {unit.token for unit in window.units if unit.mention}
        names |= self._entities.keys() & written
        if task.claim is None:
            cuts = sound_cuts(window.units, mend_lists(window.tokens, hunks, names, task.triples))
            if not cuts:
                return []
            hunks = cuts
        dropped = [unit for hunk in hunks for unit in window.units[hunk.first : hunk.last]]
        revised = list(window.tokens)
        for hunk in reversed(hunks):
            revised[hunk.first : hunk.last] = hunk.tokens
        if task.claim is None:
            small = len(written) <= _MOST_MENDED
            sure = all(hunk.confidence >= _LEAST_SURE for hunk in hunks)
            whole = not verification.cuts_name(window.units, hunks)
            whole = whole and not verification.strands_both(window.tokens, hunks)
            whole = whole and not verification.moves_verb(window.units, hunks, task.triples)
            whole = whole and not verification.strands_pronoun(window.tokens, hunks)
            following = self._units[task.passage.stop : task.passage.stop + 1]
            whole = whole and not verification.strands_tail(window, hunks, flatten(following))
            sound = small and sure and whole and self._removes(task, dropped, revised)
        else:
            small = len(dropped) <= _MOST_MENDED and not any(unit.mention for unit in dropped)
            triple = Triple.of(task.claim)
            placed = all(
                verification.is_safe_place(window.tokens, hunk, triple, task.triples)
                and verification.fits_sentence(window.units, hunk, triple)
                for hunk in hunks
            )
            sound = small and placed and self._adds(task, triple, written)
        if (
            not sound
            or UNWRITABLE in written
            or verification.guesses_gender(written, window.tokens)
            or 0 < verification.stumps(revised, names) > verification.stumps(window.tokens, names)
        ):
            return []
        fact = task.claim.fact if task.claim else None
        edits = window.edits(hunks, "add" if task.claim else "remove", fact)
        quoted = verification.alters_quotation(self._document, edits)
        return edits if verification.keeps_pairs(edits) and not quoted else []

    def _passage(self, triple: Triple) -> tuple[range, bool]:
        """The last sentences about the fact's subject, and whether they can take a clause."""
        tokens = self._tokens
        holders = self._holders[triple.object] + self._holders[triple.subject]
        holders = list(filter(self._is_prose, holders))
        if not holders:
            return range(len(tokens), len(tokens) + 1), False
        first = last = holders[-1]
        while last + 1 < len(tokens) and self._continues(last + 1, triple.subject):
            last += 1
        # A clause is joined only to a sentence that starts or ends with its subject, or to a list.
        lead, ending = tokens[first][tokens[first][0] in ARTICLES :][:2], tokens[last]
        heads = (
            lead[0] == triple.subject
            and "'s" not in lead
            and (first == last or ending[0] in PRONOUNS)
        )
        listed = any(
            t[:2] == triple[:2] for token in ending for t in self._supported.get(token, ())
        )
        fits = heads or listed or not {triple.subject, triple.object}.isdisjoint(ending[-2:])
        return range(first, last + 1), fits and last - first < 2 and len(ending) < _CROWDED

    def _is_prose(self, index: int) -> bool:
        """Unlike code, a heading, or a title: a line without a stop, above more text."""
        text, sentences = self._document.text, self._document.sentences
        own = text[sentences[index].start : sentences[index].end]
        titles = index + 1 < len(sentences) and not (is_finished(own) or LIST_MARKER.match(own))
        return sentences[index].kind is Kind.PROSE and not titles

    def _continues(self, index: int, subject: str) -> bool:
        """Whether a sentence stays with the last subject, as "It ..." or "The company ..." do."""
        sentence = self._tokens[index]
        others = (t != subject and t in self._document.table.by_subject for t in sentence[:6])
        described = sentence[0] == "the" and sentence[1] not in self._entities and not any(others)
        return (opens_with_pronoun(sentence) or described) and self._is_run(
            range(index - 1, index + 1)
        )

    def _removes(self, task: Task, dropped: list[Unit], revised: list[str]) -> bool:
        """Whether an unsupported value goes, and no word that says what a supported one is."""
        values = {unit.token for unit in dropped if unit.mention and not unit.mention.entities}
        lost = {word_of(unit.token).stem for unit in dropped if not unit.mention}
        left = {word_of(token).stem for token in revised}
        cues = (
            predicate_of(" ".join(t.predicate)).stems for t in task.triples if t.object in revised
        )
        return (
            bool(values)
            and values <= task.unsupported
            and not any(c & lost and not c & left for c in cues)
        )

    def _adds(self, task: Task, triple: Triple, written: list[str]) -> bool:
        """Whether the new words state the fact alone, with its absent ends once."""
        named, tokens = [token for token in written if token in self._entities], task.window.tokens
        return (
            all(named.count(end) == 1 for end in triple[::2] if end not in tokens)
            and bool(named)
            and wording.is_right(triple, written, self._phrasebook.phrasings.get(triple.predicate))
            and wording.names_subject(written, tokens, triple)
            and wording.explains(written, tokens, triple, task.triples)
        )

    def _is_run(self, sentences: range) -> bool:
        """Whether these sentences follow each other in one paragraph."""
        first, last = (self._document.sentences[sentences[at]] for at in (0, -1))
        gap = self._document.text[first.end : last.start]
        return (
            last.kind is first.kind
            and gap.count("\n") < 2
            and last.start == self._units[sentences[-1]][0].start
        )

    def _context(self, window: Window) -> list[Triple]:
        inside = Counter(token for token in window.tokens if token in self._entities)
        outside = {token for token, count in inside.items() if len(self._holders[token]) > count}
        triples = [triple for token in inside for triple in self._supported[token]]
        return window_triples(triples, inside, outside, inside)

    def _hunks(self, task: Task, steps: Sequence[Step]) -> list[Hunk]:
        hunks: list[Hunk] = []
        at, entities = 0, ChainMap[str, Entity]({}, self._entities)
        if task.claim:
            entities[task.claim.object.name] = self._as_said(task.claim)[1]
        for step in steps:
            if step[0] != Action.KEEP:
                if not hunks or hunks[-1].last < at:
                    hunks.append(Hunk(at, at))
                hunk = hunks[-1]
                hunk.confidence = min(hunk.confidence, step[3])
                if step[0] == Action.DROP:
                    hunk.last += 1
                else:
                    token = written_token(step, task.masked, self._phrasebook.vocabulary)
                    if hunk.texts and hunk.texts[-1].casefold().endswith(f" {token}"):
                        continue  # "a V8 engine", not "a V8 engine engine"
                    hunk.tokens.append(token)
                    hunk.texts.append(entities[token].surface if token in entities else token)
            at += step[0] != Action.GEN
        return [spelled(hunk, task.window.tokens, entities, self._document) for hunk in hunks]
