"""The jobs. Each holds only settings, and loads its model where it runs."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from factsum._arguments import thread_count
from factsum._gpu import kernels
from factsum.checking import results
from factsum.checking.drafts import Fix
from factsum.checking.examining import Examined, examine, propose
from factsum.checking.mismatches import Mismatch
from factsum.checking.reader.cascade import Reader
from factsum.checking.reader.loading import open_reader
from factsum.checking.reports import as_record, check_record, revision_record
from factsum.checking.updates import Updater
from factsum.cli.tasks import Task
from factsum.corrected import Corrector
from factsum.editing.editor import Editor
from factsum.editing.reviser import Options
from factsum.errors import FactsumWarning
from factsum.facts.table import Fact
from factsum.jobs.work import Item, Process
from factsum.summarization.corpus import Article
from factsum.summarization.labelling import Labeller
from factsum.summarization.limits import Limits
from factsum.summarization.loading import open_extractor
from factsum.summarization.presets import Preset
from factsum.summarization.summarizer import Summarizer

Fields = list[dict[str, Any]]

_VARIES = "its variants have several values"


@dataclass(frozen=True)
class Summarize:
    """A payload is a text, and its facts or None."""

    model: str
    limits: Limits
    pin: tuple[int | str, ...]
    exclude: tuple[int | str, ...]
    language: str
    corrections: Options | None
    device: str
    threads: int | None
    standalone: bool = True

    def options(self) -> dict[str, Any]:
        return vars(self.limits) | {
            "pin": self.pin,
            "exclude": self.exclude,
            "language": self.language,
            "standalone": self.standalone,
        }

    def open(self) -> Process:
        summarizer = Summarizer.load(self.model, device=self.device, threads=self.threads)
        corrector = self.corrections and Corrector(
            summarizer, self.options(), self.corrections, self.threads
        )

        def process(items: Sequence[Item]) -> Fields:
            summaries = summarizer.summarize_batch([i.payload[0] for i in items], **self.options())
            records = []
            for item, summary in zip(items, summaries, strict=True):
                corrected: dict[str, Any] = {}
                if corrector:
                    summary, revision = corrector.correct(summary, *item.payload)
                    corrected = revision_record(revision)
                    corrected["summary"] = corrected.pop("text")
                sentences = [sentence.text for sentence in summary.sentences]
                fields = {
                    "summary": summary.text,
                    "sentences": sentences,
                    "indices": summary.indices,
                }
                records.append({"id": item.id, **fields, **corrected})
            return records

        return process


@dataclass(frozen=True)
class Edit:
    """A payload is a Task."""

    model: str
    options: Options
    device: str
    threads: int | None
    reader: str = "small"

    def open(self) -> Process:
        editor = Editor.load(
            self.model, device=self.device, threads=self.threads, reader=self.reader
        )

        def process(items: Sequence[Item]) -> Fields:
            drafts, tables = [i.payload.draft() for i in items], [i.payload.facts for i in items]
            revisions = editor.edit_batch(drafts, tables, **vars(self.options))
            pairs = zip(items, revisions, strict=True)
            return [{"id": item.id, **revision_record(revision)} for item, revision in pairs]

        return process


@dataclass(frozen=True)
class Check:
    """A payload is a Task."""

    reader: str = "small"
    threads: int | None = None

    def open(self) -> Process:
        reader = open_reader(self.reader, thread_count(self.threads))

        def record(task: Task) -> dict[str, Any]:
            draft = task.draft()
            _, findings, unnamed = _examined(task._replace(text=draft), reader, "whole")
            if unnamed:
                warnings.warn(unnamed, FactsumWarning, stacklevel=1)
            return check_record(draft.source, draft.check(findings), unnamed)

        return lambda items: [{"id": item.id, **record(item.payload)} for item in items]


@dataclass(frozen=True)
class Examine:
    """A payload is a Task, and `examined_in` reads the result.

    The mode "whole" finds all that `check` lists; "wrong" and "ask" only what is stale or doubtful;
    "safe" and "unsafe" also propose fixes.
    """

    reader: str
    threads: int | None
    mode: str

    def open(self) -> Process:
        reader = open_reader(self.reader, thread_count(self.threads))

        def record(task: Task) -> dict[str, Any]:
            fixes, findings, unnamed = _examined(task, reader, self.mode)
            pairs = [[as_record(edit), as_record(finding)] for edit, finding in fixes]
            return {"fixes": pairs, "findings": [*map(as_record, findings)], "unnamed": unnamed}

        return lambda items: [record(item.payload) for item in items]


def examined_in(fields: dict[str, Any]) -> Examined:
    def own(record: dict[str, Any]) -> dict[str, Any]:
        return record | {"fact": record["fact"] and Fact(*record["fact"])}

    fixes = [Fix(results.Edit(**own(e)), results.Finding(**own(f))) for e, f in fields["fixes"]]
    findings = [results.Finding(**own(finding)) for finding in fields["findings"]]
    return Examined(fixes, findings, fields["unnamed"])


def _examined(task: Task, reader: Reader, mode: str) -> Examined:
    """Where variants differ, which of their values is the right one is left to the user."""
    values = Counter(fact[:2] for fact in task.facts if task.has_variants)

    def wanted(own: Mismatch) -> bool:
        return mode == "unsafe" or (
            mode == "safe" and own.is_safe and values[own.claim.fact[:2]] < 2
        )

    view, updater = task.draft().view, Updater(task.facts, reader, task.previous, task.steps)
    found = examine(view, updater) if mode == "whole" else propose(view, updater, wanted)
    findings = [
        replace(f, safe=False, reason=_VARIES)
        if f.safe and f.fact and values[f.fact[:2]] > 1
        else f
        for f in found.findings
    ]
    return Examined(found.fixes, findings, found.unnamed or task.unnamed)


@dataclass(frozen=True)
class Label:
    """A payload is a whole record, and the pruned sentences that it came with."""

    preset: Preset
    extractor: str | None  # None if the pools are given, or there is no pruning
    pool_field: str | None  # what the given pools are called
    top: int | None
    device: str
    threads: int | None

    def open(self) -> Process:
        kernels(self.device)
        model = (
            open_extractor(self.extractor, self.device, self.threads) if self.extractor else None
        )
        labeller = Labeller(self.preset, model, thread_count(self.threads), self.device, self.top)

        def process(items: Sequence[Item]) -> Fields:
            articles = [Article.of(item.place, item.payload[0]) for item in items]
            if (field := self.pool_field) is None:
                return labeller.records(articles, labeller.pools(articles))
            given = zip(articles, (item.payload[1] for item in items), strict=True)
            pools = [article.numbers(field, pool)[: self.preset.ext] for article, pool in given]
            return labeller.records(articles, pools)

        return process
