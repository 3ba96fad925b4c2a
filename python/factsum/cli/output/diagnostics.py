"""A run's problems for people, and as JSON, GitHub annotations and SARIF."""

import dataclasses
import os
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from rich.cells import cell_len

import factsum
from factsum.cli.options import print_json
from factsum.cli.problems import Problem, Run
from factsum.io.progress import printable

_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;32"}
_RULES = {
    "stale": "A value no longer agrees with its fact",
    "doubtful": "A value may no longer agree with its fact",
    "missing": "The text does not state a fact",
    "unsupported": "No fact holds a value",
    "unnamed": "The text names none of the table's subjects",
    "fixed": "A stale value was rewritten",
}


def one_line(text: str) -> str:
    return printable(text).replace("\r", "").replace("\n", "\\n").replace("\t", " ")


def described(problem: Problem, level: str, stream: IO[str]) -> str:
    label = problem.kind if level == "note" else f"{level}: {problem.kind}"
    head = f"{one_line(problem.location)}: {_coloured(label, level, stream)}: "
    return "\n".join([head + one_line(problem.headline), *details(problem, level, stream)])


def details(problem: Problem, level: str, stream: IO[str]) -> list[str]:
    """Its line with the value underlined, and its fact."""
    number = str(problem.line) if problem.column else ""
    margin, lines = " " * max(4, len(number)), []
    if problem.excerpt:
        before, value, after = map(one_line, problem.excerpt)
        marks = _coloured("^" * max(1, cell_len(value)), level, stream)
        lines += [f"{number:>4} | {before}{value}{after}"]
        lines += [f"{margin} | {' ' * cell_len(before)}{marks}"]
    return lines + [f"{margin} = {one_line(note)}" for note in problem.notes]


def _coloured(text: str, level: str, stream: IO[str]) -> str:
    plain = not stream.isatty() or os.environ.get("NO_COLOR")
    return text if plain else f"\x1b[{_COLOURS[level]}m{text}\x1b[0m"


def print_run(run: Run, form: str, stream: IO[str]) -> None:
    if form == "json":
        print_json([_record(problem, run) for problem in run.problems])
    elif form == "sarif":
        print_json(_sarif(run))
    for problem in run.problems if form in ("text", "github") else ():
        level = run.level(problem)
        if form == "github":
            print(_annotation(problem, level))
        else:
            print(described(problem, level, stream), end="\n\n", file=stream)


def summary(run: Run, *, fixed: str | None = None) -> str:
    counts, texts = run.counts, f"{run.texts:,} {run.noun}{'s' * (run.texts != 1)}"
    parts = [f"{counts['fixed']:,} {fixed}"] * bool(fixed) + [f"{counts['stale']:,} stale"]
    parts += [f"{counts[k]:,} {k}" for k in ("doubtful", "missing", "unsupported") if counts[k]]
    line = f"{', '.join(parts)} in {texts}"
    line += f"; {counts['unnamed']:,} named no subject of the facts" * bool(counts["unnamed"])
    line += f"; {run.failed:,} more could not be done" * bool(run.failed)
    return line


def _record(problem: Problem, run: Run) -> dict[str, Any]:
    fields = {own.name: getattr(problem, own.name) for own in dataclasses.fields(problem)}
    del fields["excerpt"]
    return fields | {"level": run.level(problem)}


def _message(problem: Problem) -> str:
    place = f"{problem.place}: " if problem.place else ""
    return printable(place + "; ".join([problem.headline, *problem.notes]))


def _annotation(problem: Problem, level: str) -> str:
    def escaped(text: object, marks: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in marks else c for c in printable(str(text)))

    properties = {"file": Path(problem.path).as_posix(), "line": problem.line}
    properties |= {"endLine": problem.end_line}
    if problem.end_column and problem.line == problem.end_line:
        properties |= {"col": problem.column, "endColumn": problem.end_column}
    properties |= {"title": f"factsum ({problem.kind})"}
    marks = "%\r\n"
    listed = ",".join(f"{k}={escaped(v, marks + ':,')}" for k, v in properties.items() if v)
    return f"::{level.replace('note', 'notice')} {listed}::{escaped(_message(problem), marks)}"


def _sarif(run: Run) -> dict[str, Any]:
    rules = [{"id": kind, "shortDescription": {"text": text}} for kind, text in _RULES.items()]
    driver = {"name": "factsum", "version": factsum.__version__, "rules": rules}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [
            {
                "tool": {"driver": driver},
                "columnKind": "unicodeCodePoints",
                "invocations": [{"executionSuccessful": not run.failed}],
                "results": [_result(problem, run.level(problem)) for problem in run.problems],
            }
        ],
    }


def _result(problem: Problem, level: str) -> dict[str, Any]:
    path = Path(problem.path)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    names = "startLine", "startColumn", "endLine", "endColumn"
    numbers = problem.line, problem.column, problem.end_line, problem.end_column
    region = {name: number for name, number in zip(names, numbers, strict=True) if number}
    location = {"artifactLocation": {"uri": uri}} | ({"region": region} if region else {})
    return {
        "ruleId": problem.kind,
        "ruleIndex": [*_RULES].index(problem.kind),
        "level": level,
        "message": {"text": _message(problem)},
        "locations": [{"physicalLocation": location}],
    }
