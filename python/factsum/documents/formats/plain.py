"""Plain text with light Markdown, which is read as it stands."""

from factsum.documents.blocks import Block, Kind, Role, Run
from factsum.text import layout


def read(source: str) -> list[Block]:
    blocks = []
    for start, end, shape in layout.blocks(source):
        text, kind, level = source[start:end], Kind.PARAGRAPH, 0
        if shape is layout.Kind.HEADING:
            kind, level = Kind.HEADING, text.split()[0].count("#")
        elif shape is not layout.Kind.PROSE:
            kind = Kind.CODE
        elif layout.LIST_MARKER.match(text):
            kind = Kind.LIST_ITEM
        if text:
            blocks.append(Block(kind, (Run(text, start, end, Role.LITERAL, str, 0),), level))
    return blocks
