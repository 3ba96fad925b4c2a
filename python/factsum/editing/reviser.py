"""One draft's way through the editor: update, then remove, then add, verifying each edit.

`Reviser.run` is a generator. It yields the masked windows that it needs decoded and is sent their
steps, so that the windows of many drafts can share one batch.
"""

import warnings
from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import replace

from factsum.checking.changes import Changes, apply_edits
from factsum.checking.claims import Claim
from factsum.checking.linking.document import Document
from factsum.checking.linking.mentions import Mention
from factsum.checking.mismatches import Mismatch
from factsum.checking.page import ENCLOSED
from factsum.checking.reader.cascade import Reading
from factsum.checking.results import Edit, Finding, Revision
from factsum.checking.updates import Updater
from factsum.editing.decoding import Step
from factsum.editing.masking import Masked
from factsum.editing.options import Options
from factsum.editing.proposals import Phrasebook, Proposer
from factsum.editing.updating import find_stale
from factsum.editing.verification import keeps_promise
from factsum.errors import FactsumWarning
from factsum.text import english
from factsum.text.layout import Kind, is_finished

Decoding = Generator[list[Masked], list[list[Step]], None]

_LONGEST_SENTENCE = 300  # tokens; the network has seen none of even half that length
_MOST_IN_TURN = 20  # additions for one subject; the text is linked again after each
_MOST_PASSES = 6
_REMOVAL_ROUNDS = 4  # a sentence with several faults may shed them one at a time


class Reviser:
    def __init__(
        self, draft: str, updater: Updater, options: Options, phrasebook: Phrasebook
    ) -> None:
        self._options, self._phrasebook, self._updater = options, phrasebook, updater
        self._changes = Changes(draft)
        self._document: Document  # of the text as it now is
        self._left_stale: list[Finding] = []
        self._stale_claims: set[Claim] = set()
        self._barred: str | None = None  # why nothing may be added or removed, once that is known

    def run(self) -> Decoding:
        """What one pass leaves, it may have made easier. So passes go on until one changes nothing,
        and editing the result again changes nothing more."""
        seen, pairs = {self._changes.text}, self._updater.index.siblings
        # Where subjects share a predicate, a value that links may still be the wrong subject's.
        shared = len({predicate for _, predicate in pairs}) < len(pairs)
        for _ in range(_MOST_PASSES):
            before = self._changes.text
            self._update()
            if self._barred:
                return
            updated = self._changes.text
            yield from self._remove()
            yield from self._add()
            left = self._document.unknown or self._document.missing or self._left_stale
            if not (left or shared or updated != before) or self._changes.text in (updated, *seen):
                return
            seen.add(self._changes.text)

    def result(self) -> Revision:
        document, unresolved = self._document, list(self._left_stale)
        for mention in document.unknown:
            if not self._is_left_stale(mention):
                start, end = self._changes.original_span(*document.span(mention))
                text = self._changes.draft[start:end]
                reason = self._why_kept(mention) or "no clean way to remove it was found"
                unresolved.append(Finding("unsupported", start, end, text, None, reason))
        unresolved.sort(key=lambda finding: finding.start or 0)
        for claim in document.missing:
            if claim not in self._stale_claims:
                reason = self._why_not_added(claim) or "no sound way to phrase it was found"
                unresolved.append(Finding("missing", None, None, "", claim.fact, reason))
        return Revision(self._changes.text, self._changes.edits, unresolved)

    def _bar(self) -> str:
        document = self._document
        words = [word.text for word in document.words if word.key and not word.digit]
        if not document.claims:
            reason, consequence = "no facts were given", "the draft is left as it is"
        elif not english.is_english(words) and (document.unknown or document.missing):
            reason = "the draft does not seem to be English"
            consequence = "nothing is added or removed"
        else:
            return ""
        if document.words:
            warnings.warn(f"{reason}, so {consequence}", FactsumWarning, stacklevel=5)
        return reason

    def _find_stale(self, reading: Reading) -> list[Mismatch]:
        updater = self._updater
        self._document = Document(reading.page.text, updater.index, updater.reader, reading)
        if self._barred is None:
            self._barred = self._bar()
        return find_stale(updater, self._document, reading, self._options.remove, not self._barred)

    def _update(self) -> None:
        """With a complete table a doubtful spelling is written too, since the value must go."""
        options, updater = self._options, self._updater
        linked = None if self._barred is None else self._document  # by the last pass
        changes, left, _ = updater.update(
            self._changes.text,
            lambda found: (
                options.update
                and found.doubt not in ENCLOSED
                and (options.remove or not found.doubt)
            ),
            self._find_stale,
        )
        self._left_stale, self._stale_claims = [], {mismatch.claim for mismatch in left}
        for mismatch in left:
            start, end = self._changes.original_span(mismatch.start, mismatch.end)
            finding = updater.finding(self._changes.draft, replace(mismatch, start=start, end=end))
            off = not (options.update or mismatch.doubt)
            self._left_stale.append(
                replace(finding, reason="updating is switched off") if off else finding
            )
        self._changes.add(changes.edits)
        # The last reading was of the text as it now is.
        self._document = (
            linked if linked and not changes.edits else self._document.without_reading()
        )

    def _remove(self) -> Decoding:
        """As the network proposes; then with its content words hidden; then by grammar alone."""
        for way in ("as written", "blurred", "plain"):
            for _ in range(_REMOVAL_ROUNDS):
                values = [m for m in self._document.unknown if not self._why_kept(m)]
                if not values:
                    return
                proposer = Proposer(self._document, self._phrasebook)
                tasks = proposer.removals(values, way == "blurred")
                if way == "plain":
                    groups = map(proposer.plain_removal, tasks)
                else:
                    groups = map(proposer.edits, tasks, (yield [task.masked for task in tasks]))
                if not self._try(list(groups)):
                    break

    def _add(self) -> Decoding:
        """In each round, every passage tries one of the facts that it lacks.

        A subject that lacks very many gets them all at once, each in a sentence of its own.
        """
        attempts = {claim: 0 for claim in self._document.missing if not self._why_not_added(claim)}
        lacking = Counter(claim.subject.name for claim in attempts)
        while pending := [claim for claim in self._document.missing if claim in attempts]:
            proposer, tasks, groups = Proposer(self._document, self._phrasebook), [], []
            busy: set[int | str] = set()
            # Subjects that are new to the text can all be given a first sentence at its end.
            open_end = is_finished(self._document.text) and not proposer.opens_paragraph
            end = {len(self._document.sentences)} if open_end else set()
            for claim in pending:
                alone = lacking[claim.subject.name] > _MOST_IN_TURN and not proposer.opens_paragraph
                if claim.subject.name in busy and not alone:
                    continue
                task = proposer.addition(claim, attempts[claim], alone)
                passage = set(task.passage if task else proposer.passage(claim))
                if alone or busy.isdisjoint(passage):
                    busy |= {claim.subject.name, *(passage - end)}
                    attempts[claim] += 1
                    if task is None:
                        groups.append(proposer.fallback(claim))
                        del attempts[claim]
                    else:
                        tasks.append(task)
            if tasks:
                decoded = yield [task.masked for task in tasks]
                groups += map(proposer.edits, tasks, decoded)
            self._try(sorted(filter(None, groups), key=lambda group: group[0].start))

    def _try(self, groups: Sequence[list[Edit]]) -> bool:
        """Make those groups of edits that keep the promise, and say whether there were any.

        The text is linked again once; only if the groups fail together are they tried by halves.
        """
        groups = _apart(groups)
        if not groups:
            return False
        edits = [edit for group in groups for edit in group]
        added = {edit.fact for edit in edits}
        truths = (claim.fact for claim in self._document.missing if claim.is_yes_or_no)
        inserts = added.isdisjoint(truths) and not any(edit.old for edit in edits)
        after = self._document.revised(apply_edits(self._document.text, edits), inserts)
        if keeps_promise(self._document, after) and added.isdisjoint(c.fact for c in after.missing):
            self._changes.add(edits)
            self._document = after
            return True
        half = len(groups) // 2  # the later half goes first, which leaves the earlier offsets true
        return half > 0 and self._try(groups[half:]) | self._try(groups[:half])

    def _is_left_stale(self, mention: Mention) -> bool:
        start, end = self._changes.original_span(*self._document.span(mention))
        return any((f.start or 0) < end and start < (f.end or 0) for f in self._left_stale)

    def _why_kept(self, mention: Mention) -> str | None:
        """Why an unsupported value is not to be removed, if it is not."""
        document = self._document
        if self._barred or not self._options.remove:
            return self._barred or "removing is switched off"
        if not document.named:
            return "the draft names nothing in the facts, so they may be about another text"
        if document.span(mention)[0] < document.first_about:
            return "up to its last paragraph, the draft names nothing in the facts"
        if self._left_stale and self._is_left_stale(mention):
            return "it is stale"
        sentence = document.sentences[document.sentence_of(mention)]
        if sentence.kind is Kind.HEADING:
            return "it is in a heading"
        if sentence.last - sentence.first > _LONGEST_SENTENCE:
            return f"its sentence has more than {_LONGEST_SENTENCE} words"
        if mention.value and mention.value.text.lower() in ("two", "three"):
            return "it may only count what the text goes on to name"
        return document.protection(mention)

    def _why_not_added(self, claim: Claim) -> str | None:
        if self._barred or not self._options.add:
            return self._barred or "adding is switched off"
        return "it is stale" if claim in self._stale_claims else None


def _apart(groups: Sequence[list[Edit]]) -> list[list[Edit]]:
    """Two deleted sentences may both claim the gap between them; the later waits for a round."""
    kept: list[list[Edit]] = []
    for group in filter(None, groups):
        if not kept or kept[-1][-1].end <= group[0].start:
            kept.append(group)
    return kept
