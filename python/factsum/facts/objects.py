"""Facts from Python or JSON values: triples, a dict for each subject, or a DataFrame."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from factsum.errors import InputError
from factsum.facts.box_scores import game_facts, is_game
from factsum.facts.cells import NUMBER, Fact, as_fact, table_value

_ROLES = {
    **dict.fromkeys(("subject", "entity", "subj"), "subject"),
    **dict.fromkeys(("predicate", "property", "attribute", "relation", "pred"), "predicate"),
    **dict.fromkeys(("object", "value", "obj"), "object"),
}
_NAMES = ("subject", "name", "entity")
_TITLES = ("product", "title", "company", "item", "player", "team", "model", "person")
_IDS = ("", "id", "sku", "#", "no", "no.", "index")
KEY_COLUMNS = frozenset((*_NAMES, *_TITLES, "id", "sku"))  # a wide table's header starts so


def triple_columns(header: Sequence[str]) -> list[int] | None:
    """Where subject, predicate and object are, if the header names all three."""
    roles = [_ROLES.get(cell.strip().casefold()) for cell in header]
    return [roles.index(f) for f in Fact._fields] if set(Fact._fields) <= set(roles) else None


def subject_column(header: Sequence[str], chosen: str | None, place: str) -> int:
    """The chosen column; else one called subject or name; else the first, unless that is an id."""
    names = [cell.strip().casefold() for cell in header]
    if chosen is None and len(lacking := [f for f in Fact._fields if f not in names]) == 1:
        raise InputError(f"{place}: the fact has no {lacking[0]!r}")
    if chosen is not None and chosen.strip().casefold() not in names:
        raise InputError(f"{place}: there is no column {chosen!r}, only {', '.join(header)}")
    wanted = [chosen.strip().casefold()] if chosen is not None else list(_NAMES)
    if names[0] in _IDS:
        wanted += [*_TITLES, *(name for name in names if name.endswith("name"))]
    return next((names.index(name) for name in wanted if name in names), 0)


def facts_in(given: Any, source: str = "", subject: str | None = None) -> Iterator[Fact]:
    """`source` names a file for messages; `subject` is the key that holds each dict's subject."""
    prefix = f"{source}, " if source else ""
    if hasattr(given, "itertuples"):
        given = _frame_records(given)
    elif isinstance(given, Mapping):
        if given and not is_game(given) and all(isinstance(v, Mapping) for v in given.values()):
            for name, values in given.items():
                yield from _described(name, values, f"{prefix}subject {name!r}")
            return
        given = [given] * bool(given)
    elif isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"{source}: expected a list of facts, not {given!r:.40}")
    for number, item in enumerate(given, 1):
        if type(item) is Fact:
            yield item
        else:
            yield from item_facts(item, f"{prefix}fact {number}", subject)


def item_facts(item: Any, place: str, subject: str | None = None) -> Iterable[Fact]:
    if type(item) in (tuple, list) and len(item) == 3 and type(item[2]) is list:
        return _described(item[0], {item[1]: item[2]}, place)
    if type(item) is tuple or not isinstance(item, Mapping):
        return [as_fact(item, place)]
    if is_game(item):
        return game_facts(item, place)
    header, values = [str(key) for key in item], list(item.values())
    if subject is None and (columns := triple_columns(header)):
        return item_facts([values[at] for at in columns], place)
    if len(header) < 2:
        raise InputError(f"{place}: expected a list of facts, or a subject with its predicates")
    at = subject_column(header, subject, place)
    if (
        subject is None
        and header[at].casefold() not in (*KEY_COLUMNS, *_IDS)
        and NUMBER.fullmatch(str(values[at]))
    ):
        raise InputError(
            f"{place}: it has no name, and {header[at]!r} does not look like a subject"
        )
    return _described(values[at], {k: v for k, v in item.items() if str(k) != header[at]}, place)


def _described(subject: object, values: Mapping[Any, Any], place: str) -> Iterator[Fact]:
    """A nested dict's keys are joined to their parent's: {"battery": {"life": 9}}."""
    pending = list(values.items())[::-1]
    while pending:
        predicate, value = pending.pop()
        if isinstance(value, Mapping):
            pending += [
                (f"{predicate} {key}", inner) for key, inner in reversed(list(value.items()))
            ]
        elif isinstance(value, list | tuple):
            pending += [(predicate, inner) for inner in reversed(value)]
        else:
            yield as_fact((subject, predicate, table_value(value, place)), place)


def _frame_records(frame: Any) -> Iterator[Any]:
    """A DataFrame's rows. An index of names is its subject column."""
    if frame.index.name is not None or frame.index.inferred_type == "string":
        frame = frame.reset_index(names=frame.index.name or "subject")
    unnamed = list(frame.columns) == [0, 1, 2]
    for row in frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None):
        # A column of whole numbers turns into floats as soon as one cell is empty.
        cells = [int(c) if isinstance(c, float) and c.is_integer() else c for c in row]
        yield cells if unnamed else dict(zip(frame.columns, cells, strict=True))
