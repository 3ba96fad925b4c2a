"""Facts from Python or JSON values: triples, a dict for each subject, or a DataFrame."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from factsum.errors import InputError
from factsum.facts import headings
from factsum.facts.box_scores import game_facts, is_game
from factsum.facts.cells import ALIAS, NUMBER, Entry, Fact, as_fact
from factsum.facts.headings import folded, is_field, is_id, names_subjects
from factsum.facts.layouts import Layout, triple_columns
from factsum.facts.periods import is_period
from factsum.facts.shape import Shaper
from factsum.facts.trees import Tree, described

_SAMPLED = 200  # records, to find a layout
_DAY = 86_400_000  # milliseconds


def facts_in(given: Any, source: str = "") -> Iterator[Fact]:
    return (fact for fact, _, _ in entries_in(given, source, Shaper()) if fact.predicate != ALIAS)


def entries_in(given: Any, source: str, shaper: Shaper, item: str = "fact") -> Iterator[Entry]:
    """`source` names a file, and `item` what it lists, for messages and origins."""
    prefix = f"{source}, " if source else ""
    if hasattr(given, "itertuples"):
        given = _frame_records(given)
    elif isinstance(given, Mapping):
        if (records := _pandas_records(given)) is not None:
            given = records
        elif is_game(given) or _is_record(given, shaper):
            given = [given]
        else:
            return Tree(source, shaper).entries(given, by_subject=True)
    elif isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"{source}: expected a list of facts, not {given!r:.40}")
    return item_entries([(f"{prefix}{item} {at}", own) for at, own in enumerate(given, 1)], shaper)


def item_entries(items: Sequence[tuple[str, Any]], shaper: Shaper) -> Iterator[Entry]:
    """Each item is a triple or a record, after its place."""
    layouts: dict[tuple[Any, ...], Layout] = {}
    for number, (place, item) in enumerate(items):
        if type(item) in (tuple, list) and len(item) == 3 and type(item[2]) is list:
            yield from described(item[0], item[1], item[2], place, "", shaper, is_triple=True)
        elif type(item) is tuple or not isinstance(item, Mapping):
            yield from shaped([item if type(item) is Fact else as_fact(item, place)], place, shaper)
        elif is_game(item):
            yield from shaped(game_facts(item, place), place, shaper)
        else:
            if (keys := tuple(item)) not in layouts:
                near = (own for _, own in items[number : number + _SAMPLED])
                like = [
                    [*own.values()]
                    for own in near
                    if isinstance(own, Mapping) and tuple(own) == keys
                ]
                layouts[keys] = _layout([*map(str, keys)], like, shaper, place)
            layout = layouts[keys]
            for at, subject, name, value in layout.cells([*item.values()], place):
                if layout.is_triples and not isinstance(value, list):
                    yield from shaped([as_fact((subject, name, value), place)], place, shaper)
                else:
                    part = f", key {keys[at]}"
                    yield from described(
                        subject, name, value, place, part, shaper, layout.is_triples
                    )


def shaped(facts: Iterable[Fact], place: str, shaper: Shaper) -> Iterator[Entry]:
    for fact in facts:
        predicate = shaper.predicate(fact.predicate)
        if predicate is not None:
            yield fact if predicate == fact[1] else Fact(fact[0], predicate, fact[2]), place, ""


def _layout(header: list[str], body: list[list[Any]], shaper: Shaper, place: str) -> Layout:
    if len(header) < 2:
        raise InputError(f"{place}: expected a list of facts, or a subject with its predicates")
    layout = Layout(header, body, shaper, place)
    if shaper.shape.subject is None and layout.label is None and len(layout.subject) == 1:
        at = int(layout.subject[0])
        keyed = (
            names_subjects(header[at])
            or is_id(header[at])
            or folded(header[at]) in headings.PERIODS
        )
        if not keyed and NUMBER.fullmatch(str(body[0][at])):
            raise InputError(
                f"{place}: it has no name, and {header[at]!r} does not look like a subject"
            )
    return layout


def _is_record(given: Mapping[Any, Any], shaper: Shaper) -> bool:
    """Whether a lone dict is a table's row, such as {"hotel": "Zed", "rooms": 14}."""
    header = [*map(str, given)]
    if any(isinstance(value, Mapping) for value in given.values()) or len(header) < 2:
        return False
    if triple_columns(header) or len({*map(folded, header)} & {*Fact._fields}) == 2:
        return True
    if shaper.shape.subject is not None or any(map(headings.is_name, header)):
        return False
    first = next(iter(given.values()))
    proper = isinstance(first, str) and first[:1].isupper() and not is_field(header[0])
    return proper or names_subjects(header[0])


def _pandas_records(given: Mapping[Any, Any]) -> list[Any] | None:
    """The rows of a table that DataFrame.to_json() or to_dict() wrote, in any orientation."""
    keys, values = [*map(str, given)], [*given.values()]
    if {"columns", "data"} <= {*keys} <= {"columns", "data", "index"}:
        rows = [dict(zip(given["columns"], row, strict=False)) for row in given["data"]]
        return _indexed(given.get("index") or range(len(rows)), rows)
    if keys == ["schema", "data"] and isinstance(given["data"], list):
        rows = [dict(row) for row in given["data"]]
        return _indexed([row.pop("index", 0) for row in rows], rows)
    if len(keys) > 1 and all(
        isinstance(own, list) and len(own) == len(values[0]) for own in values
    ):
        flat = not any(isinstance(cell, Mapping | list) for own in values for cell in own)
        if flat and names_subjects(keys[0]):
            return [dict(zip(keys, row, strict=True)) for row in zip(*values, strict=True)]
    if not values or not all(isinstance(own, Mapping) and own for own in values):
        return None
    if all(map(_is_row_number, keys)) and any(names_subjects(str(key)) for key in values[0]):
        return _indexed(keys, values)
    index = [*map(str, values[0])]
    if any([*own] != [*values[0]] or dict in map(type, own.values()) for own in values):
        return None
    named = all(name[:1].isupper() and not is_field(name) and not is_period(name) for name in index)
    if all(map(_is_row_number, index)) or (named and 2 * sum(map(is_field, keys)) > len(keys) > 1):
        rows = [{key: own[at] for key, own in given.items()} for at in values[0]]
        return _indexed(index, rows)
    return None


def _is_row_number(key: str) -> bool:
    return key.isdigit() and not is_period(key)


def _indexed(index: Iterable[Any], rows: Iterable[Mapping[Any, Any]]) -> list[Any]:
    """An index of names holds the subjects. pandas writes 3 as 3.0, and a day in milliseconds."""
    records = []
    for name, row in zip(index, rows, strict=False):
        record = {} if str(name).isdigit() else {"subject": name}
        for key, value in row.items():
            text = str(value)
            if re.fullmatch(r"-?\d{11,13}", text) and int(text) % _DAY == 0:
                value = datetime.date(1970, 1, 1) + datetime.timedelta(int(text) // _DAY)
            elif re.fullmatch(r"-?\d+\.0", text) and "version" not in str(key).casefold():
                value = text.removesuffix(".0")
            record[key] = value
        records.append(record)
    return records


def _frame_records(frame: Any) -> Iterator[Any]:
    """A DataFrame's rows. An index of names is its subject column."""
    if any(frame.index.names):
        frame = frame.reset_index()
    elif frame.index.inferred_type == "string":
        frame = frame.reset_index(names="subject")
    unnamed = list(frame.columns) == [0, 1, 2]
    narrow = [str(kind).lower() in ("float32", "float16") for kind in frame.dtypes]
    shortest = {at: frame.iloc[:, at].astype(str).tolist() for at, own in enumerate(narrow) if own}
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    for number, row in enumerate(rows):
        cells = (
            [float(shortest[at][number]) if at in shortest and c else c for at, c in enumerate(row)]
            if shortest
            else row
        )
        # A column of whole numbers turns into floats as soon as one cell is empty.
        cells = [int(c) if isinstance(c, float) and c.is_integer() else c for c in cells]
        yield cells if unnamed else dict(zip(frame.columns, cells, strict=True))
