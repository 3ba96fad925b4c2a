"""Machine-written texts, their facts, and the errors that people marked in them."""

import csv
import io
import json
import re
import tarfile
from typing import NamedTuple

import factsum
from corpora import data_path
from factsum.io.jsonl import read_records

HALVES = ("guiding", "reported")  # alternate games, or businesses


class Generated(NamedTuple):
    id: str
    text: str
    facts: object
    errors: list  # of (start, end, type)


def records(name):
    return [record for _, record in read_records(data_path(f"reading/{name}.jsonl.xz"))]


def game_stories(half):
    with tarfile.open(data_path("editing/accuracy_shared_task.tar.xz")) as archive:
        files = {
            member.name.rpartition("/")[2]: archive.extractfile(member).read().decode()
            for member in archive
            if member.isfile()
        }
    marks = list(csv.DictReader(io.StringIO(files["gsml.csv"])))
    games = map(json.loads, files["shared_task.jsonl"].splitlines())
    for game in sorted(games, key=lambda g: g["shared_task_text_id"])[HALVES.index(half) :: 2]:
        name = f"{game['shared_task_text_id']}.txt"
        tokens = [token.span() for token in re.finditer(r"\S+", files[name])]
        errors = [
            (
                tokens[int(mark["DOC_TOKEN_START"]) - 1][0],
                tokens[int(mark["DOC_TOKEN_END"]) - 1][1],
                mark["TYPE"],
            )
            for mark in marks
            if mark["TEXT_ID"] == name
        ]
        yield Generated(name, files[name], factsum.Facts(game), errors)


def business_overviews(half):
    texts = records("ragtruth.sample")
    businesses = list(dict.fromkeys(text["id"].partition("/")[0] for text in texts))
    for text in texts:
        if businesses.index(text["id"].partition("/")[0]) % 2 == HALVES.index(half):
            record = {key: value for key, value in text["record"].items() if key != "review_info"}
            yield Generated(text["id"], text["text"], record, [*map(tuple, text["errors"])])


def d2t_texts(split):
    for text in records(f"d2t_eval.{split}"):
        facts = [*map(tuple, text["facts"])]
        yield Generated(text["id"], text["text"], facts, [*map(tuple, text["errors"])])
