"""PDF: lines of the text layer, joined into paragraphs without the pages' furniture."""

import functools
import itertools
import re
import statistics
import unicodedata
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from factsum.documents import scripts
from factsum.documents.blocks import Block, Kind
from factsum.documents.builder import Builder
from factsum.errors import FactsumWarning, InputError, require_extra
from factsum.models.folder import model_files
from factsum.text.layout import LIST_MARKER, is_finished

_BREAK = "\x02\ufffe"  # PDFium's marks for a hyphen at a line's end
_LINE = re.compile(rf"[^\r\n{_BREAK}]+[{_BREAK}]?")
_PRINTED = str.maketrans(
    dict.fromkeys(map(chr, range(32)), " ") | dict.fromkeys(_BREAK, "-") | {"\uf0b7": "•"}
)
_EDGE = 0.12  # of a page's height, in which its furniture lies
_FULL_PAGE = 10  # lines
_PAGE_NUMBER = re.compile(
    r"[-–\s]*(?:(?:page|p\.)\s*)?(?:\d+|[ivx]{1,5})(?:\s*(?:of|/)\s*\d+)?[-–\s]*", re.I
)
_CAPTION = re.compile(r"(?:Fig(?:ure|\.)?|Table) \d+\s*(?:[.:|–—]|[A-Z])")
_REFERENCES = re.compile(r"(?:\d+\.? )?(?:references|bibliography|works cited)", re.IGNORECASE)
_ABSTRACT = ("Abstract", "ABSTRACT")  # often set in the type of the text under it
# TeX prints an accent as a character of its own, before its letter.
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
_ACCENTED = re.compile(
    r"(?:[¨´ˆ][aeiou\u0131]|˜[ano]|ˇ[cersz])(?:(?<=[a-z]..)|(?=[a-z]{2}))", re.IGNORECASE
)
_PREFIXES = frozenset(
    re.findall(
        r"\w+", "be con de dis en ex for im in inter mis out over per pre pro re sub un under"
    )
)
_SUFFIXES = frozenset(
    re.findall(
        r"\w+", "able age al ally ance ant ate ed er ers est ful ing ion ions less ly ment ness"
    )
)


class _Line(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    base: float  # from the top of the page
    size: float
    bold: bool
    at_edge: bool


def read(content: bytes, name: str) -> list[Block]:
    require_extra("files", "reading PDF", "pypdfium2")
    import pypdfium2

    pages, scanned = [], []
    try:
        with pypdfium2.PdfDocument(content) as document:
            for number, page in enumerate(document, 1):
                pages.append(list(_lines(page, number)))
                if all(line.at_edge for line in pages[-1]) and _is_drawn(page, bool(pages[-1])):
                    scanned.append(number)
                page.close()
    except pypdfium2.PdfiumError as error:
        raise InputError(f"not a readable PDF: {error}") from None
    if not any(pages):
        raise InputError("this PDF holds no text; a scan needs OCR first")
    if scanned:
        which = f"page{'s' * (len(scanned) > 1)} {', '.join(map(str, scanned))}"
        message = f"{name}: no text was found on {which}; a scan needs OCR first"
        warnings.warn(message, FactsumWarning, stacklevel=2)
    return _blocks(pages)


def _is_drawn(page: Any, has_text: bool) -> bool:
    """Whether a page shows something else: anything at all, or, beside a header, a large image."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    if not has_text:
        return next(page.get_objects(), None) is not None
    boxes = (image.get_bounds() for image in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area > page.get_width() * page.get_height() / 2)


def _lines(page: Any, number: int) -> Iterator[_Line]:
    from pypdfium2 import raw

    layer, (_, floor, _, ceiling) = page.get_textpage(), page.get_bbox()
    codes = (raw.FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars()))
    text = "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)

    def measure(index: int) -> tuple[float, float]:
        _, bottom, _, top = layer.get_charbox(index, loose=True)
        return ceiling - bottom, top - bottom

    for match in _LINE.finditer(text):
        inked = [match.start() + i for i, character in enumerate(match[0]) if character.strip()]
        if not inked:
            continue
        sample = inked[:: max(1, len(inked) // 7)]
        base, size = map(statistics.median, zip(*map(measure, sample), strict=True))
        characters = list(match[0])
        for digit in re.finditer(r"[-−]?\d|[-−](?=\d)", match[0]):
            own_base, own_size = measure(match.start() + digit.end() - 1)
            if own_size < 0.85 * size and own_base < base - 0.3 * size:
                characters[digit.start() : digit.end()] = scripts.shift(digit[0], "raised")
        words = "".join(characters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        words = re.sub("[\ufb00-\ufb06]", lambda m: unicodedata.normalize("NFKC", m[0]), words)
        words = _ACCENTED.sub(_composed, words)
        yield _Line(
            words.translate(_PRINTED).strip() or "\ufffd",
            number,
            layer.get_charbox(inked[0])[0],
            layer.get_charbox(inked[-1])[2],
            base,
            size,
            all(raw.FPDFText_GetFontWeight(layer, index) >= 600 for index in sample),
            not _EDGE < (base - size / 2) / max(ceiling - floor, 1) < 1 - _EDGE,
        )


def _composed(pair: re.Match[str]) -> str:
    accent, letter = pair[0][0], pair[0][1].replace("\u0131", "i")
    return unicodedata.normalize("NFC", letter + _ACCENTS[accent])


def _furniture(pages: list[list[_Line]]) -> set[_Line]:
    """Page numbers, and lines at the edge that recur, with no number changing but the page's.

    Where margins are wide, so is a top line that stands apart and holds the page's number.
    """
    seen = defaultdict(list)
    heads = {top[0] for page in pages if len(top := _top_lines(page)) == 1}
    for line in (line for page in pages for line in page if line.at_edge or line in heads):
        if line.at_edge:
            seen[round(line.base / 6), line.text].append(line)
        for match in itertools.islice(re.finditer(r"(?<![\d.,])\d{1,5}(?![\d.,]\d)", line.text), 8):
            rest = line.text[: match.start()] + line.text[match.end() :]
            if line.at_edge or not (is_finished(line.text) or _CAPTION.match(line.text)):
                seen[int(match[0]) - line.page, rest].append(line)
    least = max(2, min(3, len(pages) // 2))
    found = {line for own in seen.values() if len({o.page for o in own}) >= least for line in own}
    texts = {line.text for line in found}
    for page in filter(None, pages):
        ends = min(page, key=lambda line: line.base), max(page, key=lambda line: line.base)
        found.update(line for line in ends if line.at_edge and _PAGE_NUMBER.fullmatch(line.text))
        found.update(line for line in ends if line.at_edge and line.text in texts)
    return found if len(found) < sum(map(len, pages)) else set()


def _top_lines(page: list[_Line]) -> list[_Line]:
    """The highest line of a full page, and any that lie close under it."""
    if len(page) < _FULL_PAGE:
        return []
    top = min(page, key=lambda line: line.base)
    return [line for line in page if line.base < top.base + 1.8 * top.size]


def _blocks(pages: list[list[_Line]]) -> list[Block]:
    furniture, out = _furniture(pages), Builder()
    lines = [line for page in pages for line in page if line not in furniture]
    sizes = Counter[float]()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    body = sizes.most_common(1)[0][0]
    words = Counter(re.findall(r"\w+(?:-\w+)?", " ".join(line.text for line in lines).lower()))
    listing = False
    for paragraph in _rejoined(_paragraphs(lines), body):
        first, text = paragraph[0], " ".join(line.text for line in paragraph)
        kind, item = Kind.PARAGRAPH, re.match(r"[•‣◦▪]\s*", first.text)
        if _CAPTION.match(text):
            kind = Kind.CAPTION
        elif _REFERENCES.fullmatch(text) or text in _ABSTRACT or _is_heading(paragraph, body):
            kind, listing = Kind.HEADING, bool(_REFERENCES.fullmatch(text))
        elif listing or item:
            kind = Kind.REFERENCE if listing else Kind.LIST_ITEM
        with out.block(kind, level=(1 if first.size > 1.5 * body else 2) * (kind is Kind.HEADING)):
            for line, following in itertools.zip_longest(paragraph, paragraph[1:]):
                own = line.text[item.end() :] if item and line is first else line.text
                own = _ended(own, following.text, words) if following else own
                out.atom(own, line.page, line.page, None)
    for line in sorted(furniture, key=lambda line: (line.page, line.base)):
        with out.block(Kind.FURNITURE):
            out.atom(line.text, line.page, line.page, None)
    return out.finish()


def _is_heading(paragraph: list[_Line], body: float) -> bool:
    first, last = paragraph[0], paragraph[-1]
    prominent = first.size > 1.12 * body or (first.bold and first.size > 0.9 * body)
    return prominent and len(paragraph) <= 3 and not last.text.endswith((".", ","))


def _paragraphs(lines: list[_Line]) -> Iterator[list[_Line]]:
    pairs = list(itertools.pairwise(lines))
    steps = [(b.base - a.base) / a.size for a, b in pairs if b.base - a.base > 0.7 * a.size > 0]
    pitch = sorted(steps)[len(steps) // 4] if steps else 1
    paragraph, right = lines[:1], lines[0].right
    for line, following in pairs:
        step, finished = following.base - line.base, is_finished(line.text)
        right = max(right, line.right)
        below = following.page == line.page and step > -line.size
        level = below and step < 0.6 * line.size
        short = line.right < max(right, following.right if below else 0) - 4 * line.size
        if not level and (
            abs(following.size - line.size) > 0.1 * line.size
            or (line.text in _ABSTRACT and len(paragraph) == 1)
            or (following.text in _ABSTRACT and step > 1.3 * line.size)
            or (following.bold != line.bold and (finished or short))
            or (below and step > 1.3 * pitch * line.size and not following.text[0].islower())
            or (finished and (short or not below or following.left > line.left + line.size / 2))
            or (LIST_MARKER.match(following.text) and (finished or not following.text[0].isdigit()))
        ):
            yield paragraph
            paragraph, right = [], 0
        elif not below:
            right = 0
        paragraph.append(following)
    yield paragraph


def _rejoined(paragraphs: Iterator[list[_Line]], body: float) -> list[list[_Line]]:
    """A sentence goes on after the footnotes, captions and tables that interrupt it."""
    done: list[list[_Line]] = []
    unfinished: list[_Line] = []
    for paragraph in paragraphs:
        first, last = paragraph[0], paragraph[-1]
        main = abs(first.size - body) <= 0.05 * body and not _CAPTION.match(first.text)
        if (
            main
            and unfinished
            and first.text[0].islower()
            and (first.page, -first.base) > (unfinished[-1].page, -unfinished[-1].base)
            and first.page <= unfinished[-1].page + 2
        ):
            unfinished += paragraph
            paragraph = unfinished
        else:
            done.append(paragraph)
        if main:
            closed = is_finished(last.text) or first.bold or last.text in _ABSTRACT
            unfinished = [] if closed else paragraph
    return done


def _ended(line: str, following: str, words: Counter[str]) -> str:
    """A line as it joins the next: by a space, by its hyphen, or as one word."""
    left, right = re.search(r"([\w-]*\w)-$", line[-60:]), re.match(r"[\w-]+", following)
    if line.endswith("\xad"):
        return line[:-1]
    if not (left and right):
        joins = r"\S[–—]" if following[0].isupper() else r"\S[–—/]"
        return line if re.fullmatch(joins, line[-2:]) else line + " "
    head, tail = left[1].rpartition("-")[2], right[0].partition("-")[0]
    if tail in ("and", "or", "to") and not _is_word((head + tail).lower(), words):
        return line + " " * (tail == right[0])  # pre- and post-war
    compound = "-" in left[1] + right[0]
    return line if _keeps_hyphen(head, tail, words, compound) else line[:-1]


def _keeps_hyphen(head: str, tail: str, words: Counter[str], compound: bool) -> bool:
    """By the document's own spelling elsewhere, then by the parts' shapes, then by a word list."""
    joined, hyphenated = (head + tail).lower(), f"{head}-{tail}".lower()
    if words[joined] or words[hyphenated]:
        return words[hyphenated] > words[joined]
    if not joined.isalpha() or len(head) < 2 or (head.isupper() != tail[:1].isupper()):
        return True
    head, tail, known = head.lower(), tail.lower(), _known_words()
    if _is_word(joined, words) or head in _PREFIXES or tail in _SUFFIXES:
        return False
    halves = [part in known or words[part] > 1 for part in (head, tail)]
    return all(halves) and (compound or min(len(head), len(tail)) > 2 or tail in ("up", "in", "on"))


def _is_word(word: str, words: Counter[str]) -> bool:
    stems = (word, *(word.removesuffix(ending) for ending in ("s", "d", "ed", "ing", "ly")))
    return any(words[stem] or stem in _known_words() for stem in stems)


@functools.cache
def _known_words() -> frozenset[str]:
    """The bundled summarizer's."""
    file = model_files("small", "summarizer")[0].with_name("vocabulary.txt")
    return frozenset(file.read_text("utf-8").split())
