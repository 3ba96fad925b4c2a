"""Facts from nested tables, as in TOML, YAML and JSON."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from factsum.facts import headings
from factsum.facts.cells import ALIAS, UNNAMED, Entry, as_fact, cell_text, table_value
from factsum.facts.headings import folded, is_name, is_own_name
from factsum.facts.periods import is_period
from factsum.facts.shape import Shaper

Node = Mapping[Any, Any]

_PACKAGES = (("project",), ("package",), ("tool", "poetry"))  # tables that name their whole file
_NOT_OWN = ("modelname", "devicename", "branchname", "regionname", "eventname")  # settings
_GROUP = re.compile(r"[a-z_]+(?:s|ing)")  # plans, pricing
_DEEPEST = 50  # levels searched for subjects


class Tree:
    """A tree is about one subject. Sibling tables with the same keys are subjects of their own."""

    def __init__(self, source: str, shaper: Shaper, path: str = "") -> None:
        """`path` leads to the root, if that is a part of its file."""
        self._place, self._shaper, self._path = source, shaper, path

    def entries(self, root: Node, by_subject: bool = False) -> Iterator[Entry]:
        """With `by_subject`, a root that holds only tables has a subject for each key."""
        tables = bool(root) and all(isinstance(own, Mapping) for own in root.values())
        if tables and not (self._shaper.shape.period and any(is_period(str(key)) for key in root)):
            grouped = all(
                _GROUP.fullmatch(str(key)) and _siblings(own) for key, own in root.items()
            )
            named = all(str(key)[:1].isupper() for key in root)
            if named or len(_siblings(root)) == len(root) or (by_subject and not grouped):
                for key, own in root.items():
                    yield from self._subject(key, own, _below(self._path, key), "")
                return
        name, keys = self._name(root)
        alone = [(key,) for key in root if len(root) == 1]  # `product: {name: Zed}`
        for steps in (*_PACKAGES, *alone) if name is None else ():
            inner: Any = root
            for step in steps:
                inner = inner.get(step) if isinstance(inner, Mapping) else None
            if isinstance(inner, Mapping) and (found := self._name(inner))[0] is not None:
                name, path = found[0], _below(self._path, ".".join(map(str, steps)))
                yield from self._about(name, inner, found[1], "", path, 0)
                root = _without(root, steps)
                break
        yield from self._about(name or UNNAMED, root, keys, "", self._path, 0)

    def _name(self, node: Node) -> tuple[str | None, list[Any]]:
        """What a table calls itself, and the keys that say so."""
        keys = [
            k for k, v in node.items() if v not in (None, "") and not isinstance(v, Mapping | list)
        ]
        header = [*map(str, keys)]
        template = self._shaper.subject_template(header, "")
        if template is None:
            folds = [*map(folded, header)]
            first = [at for at, key in enumerate(folds) if key in headings.FIRST_NAMES]
            last = [at for at, key in enumerate(folds) if key in headings.LAST_NAMES]
            named = sorted(
                (at for at, key in enumerate(header) if is_name(key) and folds[at] not in _NOT_OWN),
                key=lambda at: folds[at] not in headings.NAMES,
            )
            template = [*named[:1]] or ([first[0], " ", last[0]] if first and last else [])
            template = template or [0] * bool(
                header and folds[0] not in _NOT_OWN and is_own_name(header[0])
            )
        self._shaper.saw(header[part] for part in template if isinstance(part, int))
        used = [keys[part] for part in template if isinstance(part, int)]
        parts = [
            p if isinstance(p, str) else cell_text(node[keys[p]], self._place) for p in template
        ]
        return "".join(parts) or None, used

    def _item_name(self, item: Node) -> str | None:
        """A listed table may go by a word under `id`, as in `- id: free`."""
        word = item.get("id")
        return self._name(item)[0] or (
            word if isinstance(word, str) and word[:1].isalpha() else None
        )

    def _about(
        self, subject: str, node: Node, skipped: list[Any], prefix: str, path: str, depth: int
    ) -> Iterator[Entry]:
        siblings = _siblings(node) if depth or subject == UNNAMED else set()
        if not depth and len(siblings) < sum(isinstance(own, Mapping) for own in node.values()):
            siblings = set()
        for key, value in node.items():
            here, predicate = _below(path, key), f"{prefix} {key}".strip()
            if key in skipped:
                continue
            if key in siblings:
                yield from self._subject(key, value, here, prefix.rpartition(" ")[2])
            elif isinstance(value, Mapping) and depth < _DEEPEST:
                yield from self._about(subject, value, [], predicate, here, depth + 1)
            elif isinstance(value, list):
                for at, item in enumerate(value):
                    name = self._item_name(item) if isinstance(item, Mapping) else None
                    if name is None or subject != UNNAMED:  # "authors" has each author's name
                        yield from self._leaves(subject, predicate, name or item, f"{here}[{at}]")
                    if name is not None:
                        yield from self._subject(name, item, f"{here}[{at}]", "")
            else:
                yield from self._leaves(subject, predicate, value, here)

    def _subject(self, key: object, node: Node, path: str, group: str) -> Iterator[Entry]:
        """`plans.free` is "free", also known as "free plan", and by any name inside it."""
        subject, (name, keys) = cell_text(key, self._place), self._name(node)
        aliases = [name or ""]
        if self._shaper.shape.subject is not None and name is not None:
            subject, aliases = name, [subject]
        elif name is not None and not group and name != subject:
            keys = []
        if group.endswith("s"):
            aliases.append(f"{subject} {group[:-3] + 'y' if group.endswith('ies') else group[:-1]}")
        for alias in aliases:
            yield as_fact((subject, ALIAS, alias), self._place), "", ""
        for own, value in node.items():
            if own not in keys and (own, value) != ("id", subject):
                yield from self._leaves(subject, own, value, _below(path, own))

    def _leaves(self, subject: str, name: object, value: Any, path: str) -> Iterator[Entry]:
        part = f", key {path}" if self._place else f"key {path}"
        return described(subject, name, value, self._place, part, self._shaper)


def described(
    subject: object,
    name: object,
    value: Any,
    place: str,
    part: str,
    shaper: Shaper,
    is_triple: bool = False,
) -> Iterator[Entry]:
    """A nested dict's keys are joined to their parent's: {"battery": {"life": 9}}.

    A key called "aliases" holds other names of the subject. A triple is always a fact.
    """
    pending = [(cell_text(name, place), value, part)]
    while pending:
        name, value, part = pending.pop()
        if isinstance(value, Mapping):
            pending += [(f"{name} {k}", v, f"{part}.{k}") for k, v in value.items()][::-1]
        elif isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0:
            pending += [(name, inner, part) for inner in value][::-1]
        else:
            alias = not is_triple and folded(name) in headings.ALIASES
            if (predicate := ALIAS if alias else shaper.predicate(name)) is not None:
                cell = place + part
                yield as_fact((subject, predicate, table_value(value, cell)), cell), place, part


def _siblings(node: Node) -> set[Any]:
    """The keys of its tables that share most of their own keys with one another."""
    tables = {key: own for key, own in node.items() if isinstance(own, Mapping) and own}
    if any(is_period(str(key)) for key in tables):
        return set()
    uses = Counter(inner for own in tables.values() for inner in own)
    usual = statistics.median_low([*map(len, tables.values())] or [0])
    shared = {key: sum(uses[inner] > 1 for inner in own) for key, own in tables.items()}
    alike = {key for key, own in tables.items() if 2 * shared[key] > min(len(own), usual)}
    return alike if len(alike) > 1 else set()


def _below(path: str, key: object) -> str:
    return f"{path}.{key}" if path else str(key)


def _without(node: Node, steps: tuple[str, ...]) -> Node:
    rest = {key: own for key, own in node.items() if key != steps[0]}
    return rest | {steps[0]: _without(node[steps[0]], steps[1:])} if steps[1:] else rest
