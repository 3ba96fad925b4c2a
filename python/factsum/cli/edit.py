"""`factsum edit`."""

import dataclasses
import sys
from collections import Counter
from typing import Annotated, Any

import typer

from factsum.cli.options import Device, Encoding, Json, Model, Threads, print_json
from factsum.editing.editor import Editor
from factsum.editing.fact_files import read_facts
from factsum.editing.results import Edit, Finding, Revision
from factsum.errors import InputError
from factsum.io.files import read_text


def edit(
    file: Annotated[str, typer.Argument(help="The draft, or - for standard input.")],
    facts: Annotated[str, typer.Option(help="Triples as CSV, TSV, JSON or JSONL.")],
    no_add: Annotated[bool, typer.Option("--no-add", help="Add no missing fact.")] = False,
    no_remove: Annotated[
        bool, typer.Option("--no-remove", help="Keep what the facts do not cover.")
    ] = False,
    no_update: Annotated[bool, typer.Option("--no-update", help="Replace no stale value.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Mark edits as [-old-]{+new+}.")] = False,
    as_json: Json = False,
    model: Model = "small",
    encoding: Encoding = None,
    threads: Threads = None,
    device: Device = "cpu",
) -> None:
    """Print a draft, revised to agree with a table of facts."""
    if file == facts == "-":
        raise InputError("the draft and the facts cannot both come from standard input")
    if diff and as_json:
        raise InputError("--diff and --json are two forms of output; give only one")
    draft, table = read_text(file, encoding), read_facts(facts, encoding=encoding)
    (revision,) = Editor.load(model, device=device, threads=threads).edit_batch(
        [draft], [table], add=not no_add, remove=not no_remove, update=not no_update
    )
    if as_json:
        edits, unresolved = map(_record, revision.edits), map(_record, revision.unresolved)
        print_json({"text": revision.text, "edits": list(edits), "unresolved": list(unresolved)})
    else:
        text = _marked(draft, revision) if diff else revision.text
        # Redirected output keeps the draft's last byte; a terminal gets its prompt on a new line.
        print(text, end="\n" if sys.stdout.isatty() and not text.endswith("\n") else "", flush=True)
    _report(draft, revision)


def _record(item: Edit | Finding) -> dict[str, Any]:
    return dataclasses.asdict(item) | {"fact": item.fact and list(item.fact)}


def _marked(draft: str, revision: Revision) -> str:
    pieces, at = [], 0
    for change in revision.edits:
        old, new = change.old and f"[-{change.old}-]", change.new and f"{{+{change.new}+}}"
        pieces += [draft[at : change.start], old, new]
        at = change.end
    return "".join(pieces) + draft[at:]


def _report(draft: str, revision: Revision) -> None:
    counts = Counter(change.op for change in revision.edits)
    lines = [
        f"{counts['add']} added, {counts['remove']} removed, {counts['update']} updated, "
        f"{len(revision.unresolved)} left alone"
    ]
    for finding in revision.unresolved:
        if finding.start is None:
            what = " | ".join(finding.fact or ())
        else:
            line = draft.count("\n", 0, finding.start) + 1
            what = f"{finding.text!r} on line {line}"
        lines.append(f"  {finding.kind}: {what}: {finding.reason}")
    if counts["remove"]:
        lines.append(
            "Values that no fact holds were removed. If the table is partial, pass --no-remove."
        )
    print(*lines, sep="\n", file=sys.stderr)
