"""What the readers share: gathering runs into blocks, with white space as a reader sees it."""

import contextlib
import dataclasses
import re
from collections.abc import Iterator
from typing import Any

from factsum.documents.blocks import Block, Escape, Kind, Role, Run

_UNSEEN = "\xad\u200b\u2060\ufeff"
_IRREGULAR = re.compile(rf"(\s{{2,}}|[^\S ]|\A | \Z)|[{_UNSEEN}]")
_CONTAINERS = (Kind.FURNITURE, Kind.REFERENCE, Kind.NOTE, Kind.CAPTION, Kind.TABLE_CELL)


class Builder:
    def __init__(self, escape: Escape = str) -> None:
        self.blocks: list[Block] = []
        self.depth = 0
        self.tables = 0
        self.seen = True
        self._runs: list[Run] = []
        self._styles = [Block(Kind.PARAGRAPH, escape=escape)]
        self._later: list[Block] = []
        self._spaced = True
        self._in_table = False
        self._site: tuple[int, int] | None = None

    @property
    def style(self) -> Block:
        return self._styles[-1]

    def text(self, text: str, start: int, escape: Escape | None) -> None:
        """Characters that stand at `start` in the source. White space is collapsed."""
        at = 0
        for match in _IRREGULAR.finditer(text):
            self.verbatim(text[at : match.start()], start + at, escape)
            if match[1] and not self._spaced:
                role = Role.LITERAL if match[1] == " " else Role.ATOM
                self._add(" ", start + match.start(), start + match.end(), role, escape)
            at = match.end()
        self.verbatim(text[at:], start + at, escape)

    def verbatim(self, text: str, start: int, escape: Escape | None) -> None:
        if text:
            self._add(text, start, start + len(text), Role.LITERAL, escape)

    def atom(self, text: str, start: int, end: int, escape: Escape | None) -> None:
        """Text that the source spells in another way."""
        if self.style.kind is not Kind.CODE:
            text = re.sub(r"\s+", " ", text.strip(_UNSEEN))
            text = text.lstrip() if self._spaced else text
        if text:
            self._add(text, start, end, Role.ATOM, escape)

    def markup(self, start: int, end: int, step: int = 0) -> None:
        """Inline markup; `step` is 1 if it opens an element, and -1 if it closes one."""
        self.depth += step
        self._runs.append(Run("", *(self._site or (start, end)), Role.MARKUP, None, self.depth))

    def syntax(self, text: str, at: int) -> None:
        at = self._site[0] if self._site else at
        self._runs.append(Run(text, at, at, Role.SYNTAX, None, self.depth, seen=False))

    def url(
        self, text: str, start: int, end: int, escape: Escape | None, home: int | None = None
    ) -> None:
        """End a link that `syntax("[")` began. Unless it can be changed, `escape` is None."""
        self.syntax("](", start)
        role = Role.LITERAL if escape else Role.ATOM
        if self._site:
            (start, end), escape = self._site, None
        if text := re.sub(r"\s", " ", text):
            self._runs.append(Run(text, start, end, role, escape, self.depth, False, home))
        self.syntax(")", end)
        self._spaced = False

    def unspace(self) -> None:
        """Take back a space, before something that is left out, such as a citation."""
        if len(self._runs) > 1 and self._runs[-1].text == " ":
            self._runs[-1] = self._runs[-1]._replace(text="", role=Role.MARKUP, escape=None)
            self._spaced = False

    def _add(self, text: str, start: int, end: int, role: Role, escape: Escape | None) -> None:
        home = None
        if self._site:
            home, escape = start, escape if role is Role.LITERAL else None
            start, end = self._site
        self._runs.append(Run(text, start, end, role, escape, self.depth, self.seen, home))
        self._spaced = text[-1] == " "

    @contextlib.contextmanager
    def used_at(self, site: tuple[int, int] | None) -> Iterator[None]:
        """Text that is defined elsewhere appears at `site`. None returns to the source proper."""
        before, self._site = self._site, site and (self._site or site)
        yield
        self._site = before

    def divide(self) -> None:
        """End a block. A table's cell is one block, whatever it holds."""
        if self.style.cell is None:
            self._flush()
        elif self._runs:
            self.atom(" ", self._runs[-1].end, self._runs[-1].end, None)

    def enter(self, kind: Kind | None = None, **more: Any) -> None:
        """Begin blocks of a kind, until `leave`. A list in a footnote is still a footnote."""
        outer = self.style
        self.divide()
        if outer.cell is None:
            quoted = outer.kind is Kind.QUOTATION and kind is Kind.LIST_ITEM
            held = outer.kind in _CONTAINERS and kind not in (Kind.TABLE_CELL, Kind.FURNITURE)
            if kind is None or quoted or held or outer.kind in _CONTAINERS[:2]:
                kind, more = outer.kind, {k: v for k, v in more.items() if k != "cell"}
            outer = dataclasses.replace(outer, kind=kind, **more)
        self._styles.append(outer)

    def leave(self) -> None:
        if self._styles[-2].cell is None:
            self._flush()
        else:
            self.divide()
        self._styles.pop()

    @contextlib.contextmanager
    def block(self, kind: Kind | None = None, **more: Any) -> Iterator[None]:
        self.enter(kind, **more)
        yield
        self.leave()

    @contextlib.contextmanager
    def aside(self, kind: Kind = Kind.PARAGRAPH) -> Iterator[None]:
        """Blocks that follow the present paragraph or table, such as its footnotes."""
        names = ("blocks", "depth", "_runs", "_styles", "_later", "_spaced", "_in_table")
        before, style = {name: getattr(self, name) for name in names}, self.style
        self.blocks, self.depth, self._runs, self._later, self._spaced = [], 0, [], [], True
        self._styles, self._in_table = [Block(kind, (), 0, None, style.margin, style.escape)], False
        yield
        before["_later"] += self.finish()
        vars(self).update(before)

    def finish(self) -> list[Block]:
        self._flush()
        return self.blocks + self._later

    def _flush(self) -> None:
        runs, self._runs, self._spaced = self._runs, [], True
        blank = "\r\n" if self.style.kind is Kind.CODE else " \r\n"
        while (last := _last_text(runs)) is not None and runs[last].text[-1] in blank:
            run, text = runs[last], runs[last].text.rstrip(blank)
            cut = len(run.text) - len(text) if run.role is Role.LITERAL else 0
            closing = [mark for mark in runs[last + 1 :] if run.depth]
            runs[last:] = [run._replace(text=text, end=run.end - cut)] * bool(text) + closing
        if last is not None:
            self.blocks.append(dataclasses.replace(self.style, runs=tuple(runs)))
        if self._later and not self._in_table:
            self.blocks += self._later
            self._later = []

    @contextlib.contextmanager
    def table(self) -> Iterator[int]:
        """Gives its number. What its cells set aside follows the whole of it."""
        self.divide()
        self.tables += 1
        before, self._in_table = self._in_table, True
        yield self.tables
        self._in_table = before
        self.divide()


def _last_text(runs: list[Run]) -> int | None:
    return next((index for index in range(len(runs) - 1, -1, -1) if runs[index].text), None)
