"""A corpus's own file again, with some of its texts changed and every other byte kept."""

import codecs
import functools
import io
import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import IO, NamedTuple, cast

from factsum.documents.document import Splice, spliced
from factsum.errors import InputError
from factsum.io.files import USUAL_CODECS, Decoded, codec_name, format_suffix, reading, to_text
from factsum.io.lines import read_lines
from factsum.io.tables import Csv
from factsum.jobs.records import Reader, key_for

_JSON_KEY = re.compile(r'[\s,]*("(?:[^"\\]|\\.)*")\s*:\s*')


class Change(NamedTuple):
    old: str  # the text as its record had it: a cell's is without the space around it
    splices: Sequence[Splice]
    is_html: bool = False

    def applied(self, cell: str, place: str) -> str:
        if self.old not in cell:
            raise InputError(f"{place}: is not as it was when it was read; nothing was written")
        return cell.replace(self.old, spliced(self.old, self.splices), 1)


Changes = Mapping[str, Change]  # by the record's place
Edit = Callable[[Change, str], str]
Piece = tuple[str, int, tuple[Change, Edit] | None]  # a record as written, and its first line


def rewritten(path: str, reader: Reader, changes: Changes) -> Iterator[bytes]:
    """For CSV, TSV and JSONL, a record at a time."""
    from bs4.dammit import EncodingDetector

    with reading(path) as file:
        buffered = io.BufferedReader(cast(io.RawIOBase, file))  # only for its peek
        named = EncodingDetector.strip_byte_order_mark(buffered.peek(4)[:4])[1] or reader.encoding
        codec = codec_name(named or "latin-1")  # which keeps the bytes as they are
        usual, encoder = named or _usual_codec(path), codecs.getincrementalencoder(codec)()
        lines = io.TextIOWrapper(cast(IO[bytes], buffered), codec, newline="")
        pieces = _rows if format_suffix(path) in (".csv", ".tsv") else _lines
        for written, number, wish in pieces(lines, path, reader, changes):
            if wish:
                own = Decoded(written, codec_name(usual), b"")
                if not (named or written.isascii()):
                    own = to_text(written.encode(codec), path, USUAL_CODECS, number)
                errors = "xmlcharrefreplace" if wish[0].is_html else "strict"
                written = own.encode(wish[1](wish[0], own.text), path, errors).decode(codec)
            yield encoder.encode(written)


def _usual_codec(path: str) -> str:
    with reading(path) as file:
        line = next((line for line in file if not line.isascii()), b"")
    return to_text(line, path, USUAL_CODECS).codec


def _rows(lines: Iterator[str], path: str, reader: Reader, changes: Changes) -> Iterator[Piece]:
    """The corpus's own reader says where each row starts. Blank lines go with the row before."""
    table = Csv(read_lines(path, reader.encoding), path, heading=reader.text_field)
    first, column, wish = 1, None, None
    for number, row in table.rows():
        yield "".join(itertools.islice(lines, number - first)), first, wish
        first, column = number, text_column([row], reader) if column is None else column
        change = changes.get(place := f"{path}, line {number}")
        edit = functools.partial(_in_row, table.delimiter, table.quoted, column or 0, place)
        wish = change and (change, edit)
    yield "".join(lines), first, wish


def _in_row(mark: str, quotes: bool, column: int, place: str, change: Change, row: str) -> str:
    field = r' *"[^"]*(?:""[^"]*)*"|' * quotes + rf"[^{re.escape(mark)}\r\n]*"
    found = re.match(rf"(?:(?:{field}){re.escape(mark)}){{{column}}}({field})", row)
    start, end = found.span(1) if found else (0, 0)
    start = end - len(row[start:end].lstrip(" "))
    quoted = quotes and row[start:end].startswith('"')
    old = row[start + 1 : end - 1].replace('""', '"') if quoted else row[start:end]
    new = change.applied(old, place)
    if quoted or (quotes and any(new.count(own) > old.count(own) for own in mark + '"\r\n')):
        new = '"' + new.replace('"', '""') + '"'
    elif mark in new:
        raise InputError(f"{place}: the file has no quoting, so a cell cannot hold {mark!r}")
    return row[:start] + new + row[end:]


def text_column(rows: Iterable[Sequence[str]], reader: Reader) -> int | None:
    own = reader.text_field.casefold()
    return next((at for row in rows for at, cell in enumerate(row) if cell.casefold() == own), None)


def _lines(lines: Iterator[str], path: str, reader: Reader, changes: Changes) -> Iterator[Piece]:
    for number, line in enumerate(lines, 1):
        change = changes.get(place := f"{path}, line {number}")
        yield line, number, change and (change, functools.partial(_in_line, reader, place))


def _in_line(reader: Reader, place: str, change: Change, line: str) -> str:
    spans = _value_spans(line)
    start, end = spans[key_for(spans, reader.text_field)]
    new = change.applied(json.loads(line[start:end]), place)
    escaped = line[start:end].isascii() and "\\u" in line
    return line[:start] + json.dumps(new, ensure_ascii=escaped) + line[end:]


def _value_spans(line: str) -> dict[str, tuple[int, int]]:
    """Where each of an object's values is written."""
    decode, spans, end = json.JSONDecoder().raw_decode, {}, line.index("{") + 1
    while key := _JSON_KEY.match(line, end):
        end = decode(line, key.end())[1]
        spans[json.loads(key[1])] = key.end(), end
    return spans
