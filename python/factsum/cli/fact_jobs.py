"""The jobs that hold texts against facts. Each loads its model where it runs."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from factsum._arguments import thread_count
from factsum.checking import results
from factsum.checking.drafts import Fix
from factsum.checking.examining import Examined, examine, propose
from factsum.checking.mismatches import Mismatch
from factsum.checking.reader.cascade import Reader
from factsum.checking.reader.loading import open_reader
from factsum.checking.reports import as_record, check_record, revision_record
from factsum.checking.updates import Updater
from factsum.cli.job_kinds import Fields
from factsum.cli.tasks import Task
from factsum.editing.options import Options
from factsum.errors import FactsumWarning
from factsum.facts.table import Fact
from factsum.jobs.work import WARNING, Item, Process

_VARIES = "its variants have several values"


@dataclass(frozen=True)
class Edit:
    """A payload is a Task."""

    model: str
    options: Options
    device: str
    threads: int | None
    reader: str = "small"

    def open(self) -> Process:
        from factsum.editing.editor import Editor, revise_quietly

        editor = Editor.load(
            self.model, device=self.device, threads=self.threads, reader=self.reader
        )

        def process(items: Sequence[Item]) -> Fields:
            drafts, tables = [i.payload.draft() for i in items], [i.payload.facts for i in items]
            pairs = zip(items, revise_quietly(editor, drafts, tables, self.options), strict=True)
            return [
                {"id": item.id, **revision_record(revision), WARNING: loss}
                for item, (revision, loss) in pairs
            ]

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
