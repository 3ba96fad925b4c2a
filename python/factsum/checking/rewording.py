"""The editor's revision of a view, carried to the source. Only prose is added to or removed."""

import re
from collections.abc import Hashable
from dataclasses import replace

from factsum.checking.drafts import Draft, Fix, Mended
from factsum.checking.results import Edit, Finding, Revision
from factsum.documents.blocks import Block, Kind
from factsum.documents.document import Document
from factsum.documents.opening import as_document
from factsum.documents.patching import SourceEdit
from factsum.facts.table import Facts
from factsum.text.layout import is_finished

_BODY_END = {
    "html": re.compile(r"</(?:main|article|body|html)>|\Z", re.IGNORECASE),
    "latex": re.compile(
        r"^[ \t]*\\(?:(?:print)?bibliography|begin\{thebibliography\}|end\{document\})|\Z", re.M
    ),
    "markdown": re.compile(r"\Z"),
}


def reworded(draft: Draft, revision: Revision, facts: Facts) -> Mended:
    fixes = [Fix(edit, _undone(edit, facts)) for edit in revision.edits]
    document, end = draft.document, len(draft.view.rstrip())
    if document is None or document.format == "text":
        return draft.mend(fixes, revision.unresolved, _ties)
    last = [fix for fix in fixes if fix.edit.op == "add" and fix.edit.start >= end]
    in_prose = _is_paragraph(document.block_at(end))
    flows = in_prose and not any("\n" in fix.edit.new for fix in last)
    if not last or (flows and not draft.is_ignored(last[0].edit)):
        return draft.mend(fixes, revision.unresolved, _ties)

    # After a table, say, sentences join the last paragraph; in Markdown they make their own.
    # So they do where the editor has set them apart from a finished paragraph.
    apart = in_prose and not flows and is_finished(draft.view)
    at = None if apart or document.format == "markdown" else _last_prose(draft)
    fixes = fixes[: -len(last)]
    place = end if at is None else at
    last = [
        Fix(replace(e, start=place, end=place, old="", new=f" {e.new.lstrip('.').strip()}"), own)
        for e, own in last
    ]
    if at is None:
        return _with_paragraph(draft.mend(fixes, revision.unresolved, _ties), document, last)
    ordered = sorted(fixes + last, key=lambda fix: fix.edit.start)
    return draft.mend(ordered, revision.unresolved, _ties)


def _undone(edit: Edit, facts: Facts) -> Finding:
    origin = edit.fact and facts.origin(edit.fact)
    if edit.op == "add":
        return Finding("missing", None, None, "", edit.fact, "", origin=origin)
    place = edit.start, edit.end, edit.old
    if edit.op == "remove":
        return Finding("unsupported", *place, None, "")
    return Finding("stale", *place, edit.fact, "", edit.new, edit.confidence, origin=origin)


def _ties(edit: Edit) -> list[Hashable]:
    """One addition or removal may be several edits, and a sentence may lean on the one before."""
    if edit.op == "add":
        return [edit.fact, edit.start]
    return [("remove", edit.confidence)] if edit.op == "remove" else []


def _is_paragraph(block: Block | None) -> bool:
    return block is not None and block.kind is Kind.PARAGRAPH and not block.margin


def _last_prose(draft: Draft) -> int | None:
    """Where in the view the last paragraph that ends as a sentence does."""
    assert draft.document is not None
    for at, number, start, end in reversed([*draft.document.viewed.under(0, len(draft.view))]):
        block, place = draft.document.blocks[number], at + end - start
        ignored = draft.is_ignored(Edit("add", place, place, "", "", None, None))
        if _is_paragraph(block) and is_finished(block.text) and not ignored:
            return place
    return None


def _with_paragraph(mended: Mended, document: Document, last: list[Fix]) -> Mended:
    """A new last paragraph, if it reads back as one."""
    patch, format, source = mended.patch, document.format, document.source
    is_off = any(end == len(source) for _, end in mended.draft.ignored)
    if patch and format in _BODY_END and not is_off and (end := _BODY_END[format].search(source)):
        at, escape = len(source[: end.start()].rstrip()), as_document("x", format).blocks[0].escape
        line = "\r\n" if "\r\n" in source else "\n"
        texts = [last[0].edit.new.lstrip(), *(fix.edit.new for fix in last[1:])]
        pieces = [*map(escape, texts)]
        pieces[0] = line * 2 * bool(at) + "<p>" * (format == "html") + pieces[0]
        pieces[-1] += "</p>" * (format == "html")
        cut = at + sum(len(e.new) - len(e.old) for e in mended.revision().edits if e.end <= at)
        text = patch.text[:cut] + "".join(pieces) + patch.text[cut:]
        before, after = (as_document(own, format).blocks for own in (patch.text, text))
        found = any(_is_paragraph(block) and block.text == "".join(texts) for block in after)
        if found and len(after) == len(before) + 1:
            edits = {n: [SourceEdit(at, at, "", p)] for n, p in enumerate(pieces, len(mended.made))}
            first = Fix(replace(last[0].edit, new=f"\n\n{texts[0]}"), last[0].finding)
            patch = replace(patch, text=text, edits=patch.edits | edits)
            return replace(mended, made=[*mended.made, first, *last[1:]], patch=patch)
    left = [replace(fix.finding, reason="there is no paragraph to add it to") for fix in last]
    return replace(mended, left=mended.left + left)
