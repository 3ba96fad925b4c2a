"""LaTeX as a tree whose nodes know their offsets, and the commands that it defines."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from factsum.documents.blocks import DEEPEST
from factsum.documents.formats import latex_names as names
from factsum.errors import InputError

_GROUP = r"\{[^{}\n]*\}"
# What the parser must not look into. A comment or an escape is matched only to be passed over.
_OPAQUE = re.compile(
    rf"""(?P<code>\\begin\{{(?P<name>{names.CODE}|(?P<unread>{names.UNREAD}))\*?\}}
        (?:\[[^\]\n]*\])?(?:(?<=minted\}}){_GROUP}|(?<=\]){_GROUP})?)
    |\\(?:url|href|nolinkurl|path)\{{(?P<url>[^{{}}\n]*)
    |(?P<verb>\\(?:verb\*?|lstinline)(?P<bar>[^\w\s{{\[]))
    |(?P<unused>\\iffalse\b)
    |\\cmidrule(?P<trim>\([^()\n]*\))
    |(?P<definition>\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|[gex]?def
        |DeclareMathOperator)\*?\s*\{{?\\(?P<macro>[A-Za-z@]+)\s*\}}?\s*
        (?:\[(?P<count>\d)\](?P<default>\[[^\]]*\])?|(?P<marks>(?:\#\d)*))\s*(?=\{{))
    |(?P<environment>\\(?:re)?newenvironment\*?{_GROUP}(?:\[[^\]\n]*\])*\s*(?=\{{))
    |\\.|%[^\n]*""",
    re.VERBOSE | re.DOTALL,
)
_NESTING = re.compile(r"(\\begin\b|\{)|(\\end\b|\})|(\n\n)|\\[^\n]|%[^\n]*")


class Node(NamedTuple):
    kind: str  # "text", "command", "group", "environment", "formula", "special" or "comment"
    name: str
    start: int
    end: int
    children: Sequence["Node"] = ()
    arguments: Sequence["Node | None"] = ()


class Definition(NamedTuple):
    shape: str  # of its arguments
    start: int  # of its body, within the braces
    end: int


class Tree:
    def __init__(self, source: str, base: int = 0) -> None:
        """`source` stands at `base` in its file."""
        self.definitions: dict[str, Definition] = {}
        self.raw: dict[int, tuple[int, int]] = {}  # code's own span, by the start of its markup
        self._base = base
        self._plain = re.sub(r"\r?\n(?:[ \t\r]*\n)+", lambda m: "\n" * len(m[0]), source)
        self._plain = self._plain.replace("\r\n", " \n")
        self.masked = self._mask(self._plain)
        own = {name: definition.shape for name, definition in self.definitions.items()}
        self._context = _context(tuple(own.items()))
        self._bodies: dict[str, list[Node]] = {}

    def nodes(self, start: int, end: int) -> Iterator[Node]:
        """Paragraph by paragraph, which keeps the parser linear and a stray $ from spreading."""
        cuts, depth = [start], 0
        for match in _NESTING.finditer(self.masked, start, end):
            depth = max(0, depth + bool(match[1]) - bool(match[2]))
            if depth > DEEPEST // 2:
                line = self.masked.count("\n", 0, match.start()) + 1
                raise InputError(f"line {line}: groups are nested more than {DEEPEST // 2} deep")
            if match[3] and not depth:
                cuts.append(match.start())
        for first, last in itertools.pairwise([*cuts, end]):
            yield from self._parse(self.masked[first:last], first)

    def body(self, name: str) -> list[Node]:
        if name not in self._bodies:
            _, start, end = self.definitions[name]
            self._bodies[name] = self._parse(self._plain[start:end], start)
        return self._bodies[name]

    def _parse(self, text: str, start: int) -> list[Node]:
        from pylatexenc.latexwalker import LatexWalker

        walker = LatexWalker(text, latex_context=self._context, tolerant_parsing=True)
        return [
            _converted(node, self._base + start) for node in walker.get_latex_nodes()[0] if node
        ]

    def _mask(self, text: str) -> str:
        parts, at, done = list[str](), 0, 0
        while match := _OPAQUE.search(text, at):
            (start, at), mask = match.span(), None
            if match["code"] or match["verb"] or match["unused"]:
                ending = match["bar"] or (f"\\end{{{match['name']}" if match["code"] else "\\fi")
                if (stop := text.find(ending, at)) < 0:
                    line = text.count("\n", 0, start) + 1
                    raise InputError(f"line {line}: {match[0]} is never closed")
                if not (match["unread"] or match["unused"]):
                    self.raw[self._base + start] = self._base + at, self._base + stop
                at = text.find("}", stop) + 1 or len(text) if match["code"] else stop + len(ending)
                mask = ("\\V{" if match["verb"] else "\\B{").ljust(at - start - 1, "x") + "}"
            elif match["url"] or match["trim"]:
                start = match.start("url" if match["url"] else "trim")
                mask = ("x" if match["url"] else " ") * (at - start)
            elif match["definition"] or match["environment"]:
                body, at = at + 1, _group_end(text, at)
                if match["environment"]:
                    at = _group_end(text, at)
                elif match["macro"] not in names.COMMANDS:
                    count = int(match["count"] or 0) or (match["marks"] or "").count("#")
                    shape = "[" + "{" * (count - 1) if match["default"] else "{" * count
                    self.definitions[match["macro"]] = Definition(shape, body, at - 1)
                mask = "\\B{".ljust(at - start - 1, "x") + "}"
            if mask is not None:
                parts += text[done:start], mask
                done = at
        return "".join(parts) + text[done:]


def _group_end(text: str, start: int) -> int:
    depth = 0
    for match in re.compile(r"\\.|%[^\n]*|[{}]", re.DOTALL).finditer(text, start):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if match[0] == "}" and depth <= 0:
            return match.end()
    line = text.count("\n", 0, start) + 1
    raise InputError(f"line {line}: a definition's brace is never closed")


@functools.lru_cache(8)
def _context(own: tuple[tuple[str, str], ...]) -> Any:
    from pylatexenc import macrospec

    shapes = names.COMMANDS | dict(own) | {"B": "{", "V": "{"}  # the two masks
    context = macrospec.LatexContextDb()
    context.add_context_category(
        "factsum",
        [macrospec.MacroSpec(name, shape.replace("T", "{")) for name, shape in shapes.items()],
        [macrospec.EnvironmentSpec(*pair) for pair in names.ENVIRONMENTS.items()],
        [macrospec.SpecialsSpec(chars) for chars in ("&", "^", "_", *names.LIGATURES)],
    )
    context.set_unknown_macro_spec(macrospec.MacroSpec(""))
    context.set_unknown_environment_spec(macrospec.EnvironmentSpec("", "["))
    return context


def _converted(node: Any, base: int) -> Node:
    kind, name = {
        "LatexMacroNode": ("command", "macroname"),
        "LatexEnvironmentNode": ("environment", "environmentname"),
        "LatexSpecialsNode": ("special", "specials_chars"),
        "LatexMathNode": ("formula", "displaytype"),
        "LatexGroupNode": ("group", ""),
        "LatexCharsNode": ("text", ""),
    }.get(type(node).__name__, ("comment", ""))
    given = getattr(getattr(node, "nodeargd", None), "argnlist", None) or ()
    return Node(
        kind,
        getattr(node, name, ""),
        base + node.pos,
        base + node.pos + node.len,
        [_converted(child, base) for child in getattr(node, "nodelist", None) or () if child],
        [argument and _converted(argument, base) for argument in given],
    )
