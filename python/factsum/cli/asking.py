"""`fix --interactive`."""

import sys

from factsum.checking.drafts import Draft, Mended
from factsum.checking.results import Finding
from factsum.cli.output.diagnostics import described
from factsum.cli.problems import Placer, in_order

_ANSWERS = ("yes", "no", "all", "quit")


class Asker:
    """After "all" or "quit", or the end of the input, it asks no more."""

    def __init__(self) -> None:
        self._standing: bool | None = None

    def mend(self, draft: Draft, findings: list[Finding], placer: Placer) -> Mended:
        fixes, left = [], []
        for finding in sorted(draft.screened(findings), key=in_order):
            if finding.expected and self._agrees(finding, placer):
                fixes.append(draft.fix_for(finding))
            else:
                left.append(finding)
        return draft.mend(fixes, left)

    def _agrees(self, finding: Finding, placer: Placer) -> bool:
        if self._standing is None:
            level = "error" if finding.kind == "stale" else "warning"
            print(described(placer.problem(finding), level, sys.stderr), file=sys.stderr)
        while self._standing is None:
            print(
                "Change it? [y]es, [n]o, [a]ll the rest, [q]uit: ",
                end="",
                file=sys.stderr,
                flush=True,
            )
            typed = (sys.stdin.readline() or "quit").strip().lower()
            answer = next((own for own in _ANSWERS if typed and own.startswith(typed)), None)
            print(file=sys.stderr)
            if answer in ("yes", "no"):
                return answer == "yes"
            self._standing = None if answer is None else answer == "all"
        return self._standing
