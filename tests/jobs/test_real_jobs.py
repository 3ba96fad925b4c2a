"""The guides' five jobs, each against its model-labelled right result. `-s` shows the counts."""

import difflib
import json
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path

import pytest

import factsum

CASES = Path(__file__).parent / "cases"
GUIDES = Path(__file__).parents[2] / "docs" / "guides"
JOBS = {  # the command, and the least number of stale values that it fixes or reports
    "docs": ("factsum fix", 24),
    "shop": ("factsum fix products_export.csv -o import.csv", 16),
    "report": (
        'factsum fix report_q2.docx --facts kpis_q3.xlsx --period "Q3 2026" '
        '--previous-period "Q2 2026" -o report_q3.docx',
        26,
    ),
    "paper": ("factsum fix paper.tex --facts results.csv", 16),
    "people": ("factsum fix", 10),
}
OUTPUTS = {"products_export.csv": "import.csv", "report_q2.docx": "report_q3.docx"}
SALARY = re.compile(r"\b(?:182|156|98|240|88|131)(?:,?000|k)\b")
TOKEN = re.compile(r"(?:-[$£])?\d+(?:[.,]\d+)*|[^\W\d]+|[^ ]")


def text_of(path):
    if path.suffix == ".docx":
        return factsum.read_document(path).text + "\n"
    return path.read_bytes().decode()


def changes(old, new):
    """Each run of words that differs between two lines, as its span in `old` and its new text."""
    before, after = ([*TOKEN.finditer(line)] for line in (old, new))
    words = [[token[0] for token in tokens] for tokens in (before, after)]
    runs = difflib.SequenceMatcher(None, *words, autojunk=False).get_opcodes()
    pairs = [*zip(*words, strict=False)]
    if len(before) == len(after) and all(a == b or a[0].isdigit() for a, b in pairs):
        # A number that moves to the next cell is two changes.
        runs = [("equal" * (a == b), at, at + 1, at, at + 1) for at, (a, b) in enumerate(pairs)]
    for kind, first, last, low, high in runs:
        if kind != "equal":
            more = int(first == last)  # an insertion takes in the word after it
            written = new[after[low].start() : after[high + more - 1].end()]
            yield before[first].start(), before[last + more - 1].end(), written


def stale_values(old, right, got):
    """The line and old text of each stale value, and whether it was fixed. No more may change."""
    lines = zip(*(text.split("\n") for text in (old, right, got)), strict=True)
    for number, (line, wanted, written) in enumerate(lines, 1):
        pattern, at, olds = "", 0, []
        for start, end, new in changes(line, wanted):
            olds.append(line[start:end])
            pattern += f"{re.escape(line[at:start])}(?:({re.escape(new)})|{re.escape(olds[-1])})"
            at = end
        found = re.fullmatch(pattern + re.escape(line[at:]), written)
        assert found, f"a wrong change:\n  was     {line}\n  is      {written}\n  right   {wanted}"
        yield from ((number, own, bool(new)) for own, new in zip(olds, found.groups(), strict=True))


@pytest.mark.parametrize("job", JOBS)
def test_a_job_makes_only_right_changes(job, run, tmp_path, monkeypatch):
    (command, floor), given = JOBS[job], CASES / job / "input"
    monkeypatch.chdir(shutil.copytree(given, tmp_path / job))
    outcome = run(*shlex.split(command)[1:], "--output-format", "json")
    assert outcome.code in (0, 1), outcome.err
    assert not SALARY.search(outcome.out + outcome.err)
    left = [own for own in json.loads(outcome.out) if own["kind"] in ("stale", "doubtful")]
    counts, missed = Counter(), []
    for name in sorted(p.relative_to(given).as_posix() for p in given.rglob("*") if p.is_file()):
        right = CASES / job / "expected" / name.replace(".docx", ".docx.txt")
        if name in OUTPUTS or not right.exists():
            assert Path(name).read_bytes() == (given / name).read_bytes()
        if not right.exists():
            continue
        got = text_of(Path(OUTPUTS.get(name, name)))
        assert not SALARY.search(got)
        for line, old, fixed in stale_values(text_of(given / name), text_of(right), got):
            reports = [
                own
                for own in left
                if Path(own["path"]) == Path(name)
                and (name in OUTPUTS or own["line"] == line)
                and (old in own["text"] or own["text"] in old)
            ]
            counts["fixed" if fixed else "reported" if reports else "missed"] += 1
            if reports and not fixed:
                left.remove(reports[0])
            elif not fixed:
                missed.append(old)
    print(
        f"\n{job}: of {counts.total()} stale values, {counts['fixed']} fixed, "
        f"{counts['reported']} reported, {len(missed)} missed {missed}; "
        f"other reports: {[own['text'] for own in left]}"
    )
    assert counts["fixed"] + counts["reported"] >= floor


@pytest.mark.parametrize("job", JOBS)
def test_the_manual_shows_a_job_as_it_is_run(job):
    manual = "".join(page.read_text("utf-8") for page in GUIDES.glob("*.md"))
    assert f"{JOBS[job][0]}\n" in manual
    for configuration in (CASES / job / "input").glob("factsum.toml"):
        assert configuration.read_text("utf-8") in manual
