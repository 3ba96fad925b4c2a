"""Edits and findings as JSON records."""

import bisect
import dataclasses
import re
from typing import Any

from factsum.checking.results import KINDS, Check, Edit, Finding, Revision


class Lines:
    def __init__(self, text: str) -> None:
        self._starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column, both from 1."""
        line = bisect.bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1


def as_record(item: Edit | Finding) -> dict[str, Any]:
    fields = {field.name: getattr(item, field.name) for field in dataclasses.fields(item)}
    return fields | {"fact": item.fact and list(item.fact)}


def revision_record(revision: Revision) -> dict[str, Any]:
    edits, unresolved = map(as_record, revision.edits), map(as_record, revision.unresolved)
    return {"text": revision.text, "edits": list(edits), "unresolved": list(unresolved)}


def check_record(text: str, result: Check, warning: str | None = None) -> dict[str, Any]:
    lines = Lines(text)

    def placed(finding: Finding) -> dict[str, Any]:
        at = None if finding.place else finding.start
        line, column = (None, None) if at is None else lines.position(at)
        return as_record(finding) | {"line": line, "column": column}

    findings = {kind: [*map(placed, getattr(result, kind))] for kind in KINDS}
    return {"ok": result.ok, **findings} | ({"warning": warning} if warning else {})
