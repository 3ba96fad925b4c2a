"""Pairs of facts and text without templates: JSON records, and E2E's CSV."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from factsum.errors import InputError
from factsum.facts.box_scores import is_game
from factsum.facts.cells import as_fact
from factsum.facts.objects import facts_in
from factsum.facts.table import Facts
from factsum.io.jsonl import text_field
from factsum.io.tables import csv_rows
from factsum.training.editor.data.descriptions import Description
from factsum.training.editor.data.games import game_sentences
from factsum.training.editor.data.marks import marked_sentences

_ATTRIBUTE = re.compile(r"(\w[\w ]*)\[([^][]*)\]")
_LISTS = ("genres", "platforms", "player_perspective")  # ViGGO's attributes with several values
_CONTEXT = "[TABLECONTEXT]"  # DART's stand-in for a table's own subject


def read_pairs(records: Iterable[tuple[str, dict[str, Any]]]) -> Iterator[Description]:
    for place, record in records:
        if is_game(record):
            yield from game_sentences(record, place)
            continue
        text = "" if record.get("text", "") is None else text_field(record, "text", place)
        if "⟦" in text:
            yield from marked_sentences(record, place)
            continue
        given = record.get("facts", record.get("triples"))
        if given is None:
            raise InputError(f"{place}: the record has no 'facts' or 'triples'")
        facts = Facts(fact for fact in facts_in(given, place) if fact.subject != _CONTEXT)
        joined = text if isinstance(text, str) else " ".join(text)
        yield Description(facts, joined, str(record.get("category", "")))


def read_e2e(name: str, text: str) -> Iterator[Description]:
    """Columns `mr` and `ref`. Of ViGGO's dialogue acts, only `inform` states facts."""
    rows = iter(csv_rows(text, name))
    for _, row in rows:
        header = [cell.casefold() for cell in row]
        if "mr" in header and "ref" in header:
            break
    else:
        raise InputError(f"{name}: no header names the columns mr and ref")
    columns = header.index("mr"), header.index("ref")
    for number, row in rows:
        place = f"{name}, line {number}"
        if len(row) <= max(columns):
            raise InputError(f"{place}: expected {len(header)} columns, found {len(row)}")
        meaning, reference = (row[column] for column in columns)
        act = re.match(r"(\w+)\(", meaning)
        if not act and "[" not in meaning:
            raise InputError(f"{place}: expected attributes such as name[Aromi], not {meaning!r}")
        if not act or act[1] == "inform":
            facts = attribute_facts(_ATTRIBUTE.findall(meaning), place)
            yield Description(facts, reference, "ViGGO" if act else "E2E")


def attribute_facts(attributes: Sequence[tuple[str, str]], place: str) -> Facts:
    """Facts about the `name` attribute. Without one, a text has no subject, and so no facts."""
    subject = next((value for key, value in attributes if key == "name"), "")
    return Facts(
        as_fact((subject, key, item), place)
        for key, value in attributes
        if subject and key != "name"
        for item in (value.split(", ") if key in _LISTS else [value])
    )
