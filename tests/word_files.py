"""DOCX files made from XML, and their text with changes accepted or rejected."""

import io
import zipfile
from xml.sax.saxutils import escape

import docx
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from lxml import etree

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
R = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SPACES = (
    f'xmlns:w="{W}" xmlns:r="{R}" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def r(text, format="", tag="t"):
    format = f"<w:rPr>{format}</w:rPr>" if format else ""
    return f'<w:r>{format}<w:{tag} xml:space="preserve">{escape(text)}</w:{tag}></w:r>'


def p(*content, style=None):
    head = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{head}{''.join(c if c.startswith('<') else r(c) for c in content)}</w:p>"


def tracked(kind, *runs):
    return f'<w:{kind} w:id="7" w:author="Ann">{"".join(runs)}</w:{kind}>'


def field(code, result):
    marks = [f'<w:r><w:fldChar w:fldCharType="{s}"/></w:r>' for s in ("begin", "separate", "end")]
    return marks[0] + r(code, tag="instrText") + marks[1] + r(result) + marks[2]


def table(*rows):
    cells = ("".join(f"<w:tc>{c if c[:1] == '<' else p(c)}</w:tc>" for c in row) for row in rows)
    grid = '<w:gridCol w:w="2000"/>' * max(map(len, rows))
    body = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{body}</w:tbl>"


def text_box(text):
    box = f"<w:pict><v:shape><v:textbox><w:txbxContent>{p(text)}</w:txbxContent></v:textbox>"
    box += "</v:shape></w:pict>"
    both = f'<mc:Choice Requires="v">{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>'
    return f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"


NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'


def write(path, *blocks, header=None, note=None):
    document = docx.Document()
    for block in list(parse_xml(f"<w:body {SPACES}>{''.join(blocks)}</w:body>")):
        document.element.body[-1].addprevious(block)
    if header:
        document.sections[0].header.paragraphs[0].text = header
    if note:
        xml = f'<w:footnotes {SPACES}><w:footnote w:id="2">{p(note)}</w:footnote></w:footnotes>'
        kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"
        part = Part(PackURI("/word/footnotes.xml"), kind, xml.encode(), document.part.package)
        document.part.relate_to(part, f"{R}/footnotes")
    document.save(path)
    return path


def characters(content, part="word/document.xml", without=None):
    """Each with its run's formatting. `without` is "ins" or "del": factsum's, to leave out."""
    root = etree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read(part))
    return [
        (character, [format.tag for format in text.getparent().iterfind("{*}rPr/*")])
        for text in root.iter("{*}t", "{*}delText")
        if not any(
            a.get(f"{{{W}}}author") == "factsum" for a in text.iterancestors(f"{{*}}{without}")
        )
        for character in text.text or ""
    ]
