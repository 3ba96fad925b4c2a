"""An email: its subject and its body, with quoted replies and signatures set apart."""

import dataclasses
import itertools
import re
import warnings

from factsum.documents.blocks import Block, Kind
from factsum.documents.builder import Builder
from factsum.documents.formats import html
from factsum.errors import FactsumWarning, InputError
from factsum.io.files import decoded, web_codec
from factsum.text import layout

_ATTRIBUTION = re.compile(r"(?:On|Am|Le|El) .{5,200}(?:wrote|schrieb.*|a écrit|escribió) ?:$")
_EARLIER = re.compile(r"-{2,} ?Original Message ?-{2,}$|_{20,}$|From: .*\b(?:Sent|Date): ", re.I)
_DEVICE = re.compile(r"(?:Sent from my|Get Outlook for) [\w ]{2,30}$")
_FAREWELL = re.compile(
    r"(?:(?:best|kind|warm|many|with)\s+)?(?:regards|wishes|thanks|thank you|cheers|best|sincerely"
    r"|yours(?: \w+)?),?$",
    re.IGNORECASE,
)
_LONGEST_SIGNATURE = 10  # lines after a farewell


def read(content: bytes, name: str, encoding: str | None) -> list[Block]:
    import email.policy

    message = email.message_from_bytes(content, policy=email.policy.default)
    if (body := message.get_body(("plain", "html"))) is None:
        raise InputError("this mail has no text")
    if attached := [part.get_filename() for part in message.walk() if part.is_attachment()]:
        listed = ", ".join(file or "one with no name" for file in attached)
        warnings.warn(f"{name}: attachments were not read: {listed}", FactsumWarning, stacklevel=2)
    payload = body.get_payload(decode=True)
    assert isinstance(payload, bytes)
    codec = encoding or web_codec(body.get_content_charset())
    text = decoded(payload, name, codec, utf8_first=not encoding).text
    out = Builder()
    with out.block(Kind.HEADING, level=1):
        out.text(str(message["subject"] or ""), 0, None)
    if body.get_content_subtype() == "html":
        blocks = html.read(text)
        lines = ["> " * (block.kind is Kind.QUOTATION) + block.text for block in blocks]
        return out.finish() + [
            block if kind is Kind.PARAGRAPH else dataclasses.replace(block, kind=kind, cell=None)
            for block, kind in zip(blocks, _kinds(lines), strict=True)
        ]
    lines = text.splitlines()
    for kind, group in itertools.groupby(zip(lines, _kinds(lines), strict=True), lambda p: p[1]):
        part = "\n".join(re.sub(r"^(?:> ?)+|^-- ?$", "", line) for line, _ in group)
        for start, end, _ in layout.blocks(part):
            item = kind is Kind.PARAGRAPH and layout.LIST_MARKER.match(part, start, end)
            with out.block(Kind.LIST_ITEM if item else kind):
                out.text(part[item.end() if item else start : end], 0, None)
    return out.finish()


def _kinds(lines: list[str]) -> list[Kind]:
    lines = [line.strip() for line in lines]
    kinds = [Kind.REPLY if line.startswith(">") else Kind.PARAGRAPH for line in lines]
    for index, line in enumerate(lines):
        if _EARLIER.match(line) or (
            line[:5] == "From:" and _EARLIER.match(" ".join(lines[index : index + 3]))
        ):
            kinds[index:] = [Kind.REPLY] * (len(lines) - index)
            break
        for count in (1, 2):
            if _ATTRIBUTION.match(" ".join(lines[index : index + count])):
                kinds[index : index + count] = [Kind.REPLY] * len(kinds[index : index + count])
                break
    own = [index for index, line in enumerate(lines) if line and kinds[index] is Kind.PARAGRAPH]
    for position, index in enumerate(own):
        line, rest = lines[index], own[position + 1 : position + _LONGEST_SIGNATURE + 2]
        signed = position and _FAREWELL.match(line) and len(rest) <= _LONGEST_SIGNATURE
        if line == "--" or (signed and not any(_is_sentence(lines[other]) for other in rest)):
            for other in own[position:]:
                kinds[other] = Kind.SIGNATURE
            break
        if _DEVICE.match(line):
            kinds[index] = Kind.SIGNATURE
    return kinds


def _is_sentence(line: str) -> bool:
    return len(line.split()) > 5 and layout.is_finished(line)
