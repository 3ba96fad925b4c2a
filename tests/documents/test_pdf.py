"""PDF: hyphens, furniture and scans."""

import pytest
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

import factsum
from factsum.documents.patching import patch


def read(folder, *pages, furnished=False):
    """A page is its lines, or None for a scan."""
    with rc_context({"pdf.fonttype": 42}), PdfPages(folder / "a.pdf") as file:
        for number, lines in enumerate(pages, 1):
            figure = Figure((6, 8))
            if furnished:
                figure.text(0.1, 0.96, f"Annual report | {number + 40}")
                figure.text(0.5, 0.03, f"Page {number} of {len(pages)}")
            if lines is None:
                figure.add_axes((0, 0, 1, 1), frameon=False, xticks=[], yticks=[]).imshow(
                    [[0, 1]], aspect="auto"
                )
            for index, line in enumerate(lines or ()):
                figure.text(0.1, 0.8 - 0.022 * index, line)
            file.savefig(figure)
    return factsum.read_document(folder / "a.pdf")


def test_a_hyphen_at_a_line_s_end_stays_only_if_it_belongs(tmp_path):
    lines = ["The long-", "term cost of COVID-", "19 is recon-", "struction, for the Anglo-"]
    lines += ["French state-of-", "the-art thera-", "pist, with-", "out pre-", "and post-war aid."]
    assert read(tmp_path, lines).text == (
        "The long-term cost of COVID-19 is reconstruction, for the Anglo-French state-of-the-art "
        "therapist, without pre- and post-war aid."
    )


def test_a_sentence_joins_across_pages_without_their_furniture(tmp_path):
    pages = ["The bridge will open in"], ["May, and cost 12 million."], ["It is long."]
    document = read(tmp_path, *pages, furnished=True)
    assert document.text == "The bridge will open in May, and cost 12 million.\n\nIt is long."
    start = document.view.index("12")
    assert str(document.place(start)) == "page 2"
    assert patch(document, [(start, start + 2, "14")]).refused == {0: "PDF files are read only"}


def test_tex_s_accents_join_their_letters_and_an_abstract_has_its_heading(tmp_path):
    document = read(tmp_path, ["Abstract", "tidewatch is by Sch¨olkopf and Mu˜noz, and it´s free."])
    assert [(block.kind.name, block.text) for block in document.blocks] == [
        ("HEADING", "Abstract"),
        ("PARAGRAPH", "tidewatch is by Schölkopf and Muñoz, and it´s free."),
    ]


def test_a_running_head_inside_a_wide_margin_is_furniture(tmp_path):
    lines = [f"The tide rose by {feet} feet." for feet in range(10)]
    pages = ([f"{number} CHAPTER 2. TIDES", "", "", *lines] for number in (7, 8, 9))
    text = read(tmp_path, *pages).text
    assert "CHAPTER" not in text and text.count("The tide rose") == 30


@pytest.mark.parametrize("furnished", [False, True])
def test_scanned_pages_are_named(tmp_path, furnished):
    with pytest.warns(factsum.FactsumWarning, match="no text was found on pages 2, 3, 4"):
        assert (
            read(tmp_path, ["It is so."], None, None, None, furnished=furnished).text == "It is so."
        )
