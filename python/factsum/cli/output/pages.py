"""Self-contained HTML pages. They have no script, and all of a user's text is escaped."""

import html
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from factsum.checking.results import Edit, Revision
from factsum.facts.cells import Fact
from factsum.io.files import writing
from factsum.io.progress import printable

if TYPE_CHECKING:  # a command loads only the half that it uses
    from factsum.cli.problems import Problem, Run
    from factsum.summarization.summaries import Summary

_STYLE = """
:root { color-scheme: light dark; --line: #8884; --soft: #8881; --old: #e5484d; --new: #30a46c }
body { font: 16px/1.6 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto;
  padding: 0 1.5rem }
h1 { font-size: 1.3rem; margin: 0; overflow-wrap: anywhere }
h2 { font-size: .8rem; letter-spacing: .06em; text-transform: uppercase; opacity: .7 }
main { display: grid; grid-template-columns: 3fr 2fr; gap: 0 3rem; align-items: start }
main > * { min-width: 0 }
@media (max-width: 50rem) { main { grid-template-columns: 1fr } }
.text { font: 1.1rem/1.75 Georgia, serif; white-space: pre-wrap; overflow-wrap: anywhere }
del { background: #e5484d30; text-decoration-color: var(--old) }
ins { background: #30a46c38; text-decoration: none }
mark { background: #f5c51855; color: inherit }
sup a { font: 600 .7rem system-ui; color: inherit; opacity: .7; padding: 0 .15rem;
  text-decoration: none }
ol, ul { list-style: none; margin: 0; padding: 0 }
li { border-left: 3px solid var(--line); background: var(--soft); margin-bottom: .5rem;
  padding: .4rem .75rem; overflow-wrap: anywhere }
li.add, li.update { border-color: var(--new) }
li.note { border-color: var(--new) }
li.warning { border-color: #f5a623 }
li.error, li.remove { border-color: var(--old) }
h3 { font-size: 1rem; margin: 1.5rem 0 .5rem; overflow-wrap: anywhere }
li .text { font-size: 1rem; line-height: 1.5 }
a { color: inherit }
li:target { outline: 2px solid #0090ff }
small { display: block; opacity: .75 }
table { border-collapse: collapse; width: 100%; font-size: .9rem }
td { border-top: 1px solid var(--line); padding: .25rem .5rem .25rem 0; overflow-wrap: anywhere }
"""


def _text(text: str) -> str:
    return html.escape(printable(text))


def _write(path: Path, title: str, main: str, aside: str) -> None:
    page = f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{_text(title)}</title>
<style>{_STYLE}</style>
<h1>{_text(title)}</h1>
<main><section>{main}</section><aside>{aside}</aside></main>
</html>
"""
    with writing(path) as file:
        file.write(page.encode("utf-8", "backslashreplace"))


def _change(edit: Edit) -> str:
    old, new = _text(edit.old), _text(edit.new)
    return (old and f"<del>{old}</del>") + (new and f"<ins>{new}</ins>")


def _marked(text: str, spans: Iterable[tuple[int, int, str]]) -> str:
    """`text`, with each span's markup in its place."""
    pieces, at = [], 0
    for start, end, markup in spans:
        pieces += [_text(text[at:start]), markup]
        at = end
    return f'<div class="text" dir="auto">{"".join(pieces)}{_text(text[at:])}</div>'


def _revised(draft: str, revision: Revision) -> str:
    return _marked(
        draft,
        (
            (edit.start, edit.end, f'{_change(edit)}<sup><a href="#edit-{n}">{n}</a></sup>')
            for n, edit in enumerate(revision.edits, 1)
        ),
    )


def _account(revision: Revision) -> str:
    """Each edit with its fact and its confidence, and what was left alone."""
    edits = []
    for n, edit in enumerate(revision.edits, 1):
        fact = " · ".join(edit.fact) if edit.fact else "No fact holds this"
        if edit.confidence is not None:
            how = f"confidence {edit.confidence:.0%}"
        else:
            how = "fallback sentence" if edit.fallback else "by rule"
        edits.append(
            f'<li id="edit-{n}" class="{edit.op}"><b>{n}. {edit.op.title()}</b> {_change(edit)}'
            f"<small>{_text(fact)} ({how})</small></li>"
        )
    left = [
        f"<li><b>{f.kind.title()}</b> {_text(f.text or ' · '.join(f.fact or ()))}"
        f"<small>{_text(f.reason)}</small></li>"
        for f in revision.unresolved
    ]
    account = f"<h2>Edits</h2><ol>{''.join(edits) or '<li>None</li>'}</ol>"
    return account + (f"<h2>Left alone</h2><ul>{''.join(left)}</ul>" if left else "")


def write_edit_page(
    path: Path, name: str, draft: str, revision: Revision, facts: Sequence[Fact]
) -> None:
    rows = "".join(
        "<tr>" + "".join(f"<td>{_text(p)}</td>" for p in fact) + "</tr>" for fact in facts
    )
    aside = f"{_account(revision)}<h2>Facts</h2><table>{rows}</table>"
    _write(path, f"Edits to {name}", f"<h2>Text</h2>{_revised(draft, revision)}", aside)


def _problem(problem: "Problem", level: str) -> str:
    place = problem.place or (f"line {problem.line}" if problem.line else "")
    place += "" if problem.id is None else f" ({problem.id})"
    shown = _text(problem.headline)
    if problem.excerpt:
        before, value, after = map(_text, problem.excerpt)
        new = f"<ins>{_text(problem.expected)}</ins>" if problem.expected else ""
        shown = before + (f"<del>{value}</del>{new}" if new else f"<mark>{value}</mark>") + after
    notes = "".join(f"<small>{_text(note)}</small>" for note in problem.notes)
    return (
        f'<li class="{level}"><b>{problem.kind.title()}</b> {_text(place)}'
        f'<div class="text" dir="auto">{shown}</div>{notes}</li>'
    )


def write_run_page(path: Path, title: str, summary: str, run: "Run") -> None:
    files: dict[str, list[Problem]] = {}
    for problem in run.problems:
        files.setdefault(problem.path, []).append(problem)
    main, rows = [], []
    for n, (name, own) in enumerate(files.items()):
        items = "".join(_problem(problem, run.level(problem)) for problem in own)
        main.append(f'<h3 id="file-{n}">{_text(name)}</h3><ul>{items}</ul>')
        counts = ", ".join(f"{count:,} {k}" for k, count in Counter(p.kind for p in own).items())
        rows.append(f'<tr><td><a href="#file-{n}">{_text(name)}</a></td><td>{counts}</td></tr>')
    aside = f"<h2>Files</h2><table>{''.join(rows)}</table>" if rows else ""
    _write(path, f"{title}: {summary}", "".join(main) or "<p>Nothing to report.</p>", aside)


def write_summary_page(
    path: Path, name: str, source: str, summary: "Summary", revision: Revision | None
) -> None:
    marks = ((s.start, s.end, f"<mark>{_text(s.text)}</mark>") for s in summary.sentences)
    aside = (
        _revised(summary.text, revision) + _account(revision)
        if revision
        else _marked(summary.text, ())
    )
    _write(
        path,
        f"Summary of {name}",
        f"<h2>Source</h2>{_marked(source, marks)}",
        f"<h2>Summary</h2>{aside}",
    )
