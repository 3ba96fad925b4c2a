"""Subtitles and mail."""

from email.message import EmailMessage

import pytest

import factsum
from factsum.documents.blocks import Kind
from factsum.documents.opening import as_document

SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}The hotel has
12

2
00:00:02,000 --> 00:00:03,000
<i>rooms</i>.
- Really?
"""
VTT = """WEBVTT

NOTE 99 is no cue

intro
00:01.000 --> 00:02.000 align:start
<v Ann>The hotel has 12

00:02.000 --> 00:03.000
<v Ann>The hotel has 12
<00:02.500><c>rooms</c>.

00:03.000 --> 00:04.000
<v Bo>Really&#63;
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(("format", "source"), [("srt", SRT), ("vtt", VTT)])
def test_a_sentence_spans_cues(format, source, ending):
    text = as_document(source.replace("\n", ending), format).text
    assert text == "The hotel has 12 rooms.\n\nReally?"


def test_a_file_with_no_cue_is_refused():
    with pytest.raises(factsum.FactsumError, match="has no cue"):
        as_document("Only prose.", "srt")


@pytest.mark.parametrize(
    ("body", "subtype"),
    [
        ("It costs €5\nnow.\n\n-- \nAnn Lee\n\nOn 4 May, Bo\nwrote:\n> Is it €4?\n", "plain"),
        (
            "It costs €5 now.\n\nBest regards,\nAnn Lee\n\nFrom: Bo\nSent: 4 May\n\nIs it €4?",
            "plain",
        ),
        ("<p>It costs €5 now.<p>Thanks,<p>Ann Lee<blockquote>Is it €4?</blockquote>", "html"),
    ],
)
def test_replies_and_signatures_are_set_apart(tmp_path, body, subtype):
    message = EmailMessage()
    message["Subject"] = "Café"
    message.set_content(body, subtype, "cp1252", "quoted-printable")
    message.add_attachment(b"1", "application", "pdf", filename="bill.pdf")
    (tmp_path / "a.eml").write_bytes(bytes(message))
    with pytest.warns(factsum.FactsumWarning, match=r"attachments were not read: bill\.pdf"):
        document = factsum.read_document(tmp_path / "a.eml")
    assert document.prose == "# Café\n\nIt costs €5 now."
    kinds = {words: b.kind for b in document.blocks for words in ("Ann", "€4") if words in b.text}
    assert kinds == {"Ann": Kind.SIGNATURE, "€4": Kind.REPLY}
