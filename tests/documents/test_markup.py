"""What Markdown, HTML and LaTeX are read as."""

from itertools import pairwise

import pytest

import factsum
from factsum.documents.blocks import Kind
from factsum.documents.opening import as_document

VIEWS = {
    "markdown": [
        ("---\ntitle: 12 rooms\n---\n# Zed {#z}\n\nIt has\n**12** é.", "# Zed\n\nIt has 12 é."),
        ("\ufeff+++\r\na = 1\r\n+++\r\nOne\r\ntwo.\r\n", "One two."),
        ("Zed\n===\n1. a\n   * b\n\n> q\n> r", "# Zed\n\n- a\n\n- b\n\n> q r"),
        ("~~20~~30 &amp; \\*5\\* <!-- 7 --> 10<sup>6</sup>", "30 & *5* 10⁶"),
        ("<s>a <T> b</s> c", "c"),
        ("---\rtitle: A\r---\r# B\r\rOne\rtwo.", "# B\n\nOne two."),
        ("**$5**/**$10**, $5-$10 and $12{,}500$", "$5/$10, $5-$10 and 12,500"),
        ("[a][1] ![b](u.svg) `x  1`\n\n[1]: http://h/2", "[a](http://h/2) [b](u.svg) `x 1`"),
        ("a | b\n-|-\n1\\|2 |\n", "| a | b |\n|---|---|\n| 1\\|2 |  |"),
        ("    x = 1\n\n~~~py\n```\n~~~", "```\nx = 1\n```\n\n````\n```\n````"),
        ("> <div>\n> a <b>1</b>\n> </div>\n\n<script>b</script>", "> a 1"),
        ("As shown [@lee2019, p. 4].[^1] {{ v2 }}\n\n[^1]: Note.", "As shown.\n\nNote."),
    ],
    "html": [
        ("<p>opened on <time>4 May</time> at", "opened on 4 May at"),
        ("<p><s>20</s>30 are <del>x</del><ins>left</ins></p>", "30 are left"),
        (
            "<ul><li>ten years.<p>Now</p><ul><li>a<li>b</ul></ul>",
            "- ten years.\n\n- Now\n\n- a\n\n- b",
        ),
        ("<div>ten years.<div>Now</div>on<br>it</div>", "ten years.\n\nNow\n\non it"),
        ("<p title='7'>&pound;59&nbsp;a<!-- 1 --><script>2</script><i hidden>3</i>", "£59 a"),
        ("<![if x]>a<![ b]>c <d", "ac <d"),
        ("<p>AT&T &amp m<sup>2</sup> 1 < 2", "AT&T & m² 1 < 2"),
        ("<nav>Home</nav><h2>A</h2><pre>a  &lt;\n b</pre>", "## A\n\n```\na  <\n b\n```"),
        ("<a href='u?a=1'><code>x</code></a> <img alt=7 src=b.svg>", "[`x`](u?a=1) [](b.svg)"),
        (
            "<table><tr><th rowspan=2>M<th colspan=2>F1<tr><th>dev<th>test"
            "<tr><td rowspan=2>a<td>1<td>2<tr><td colspan=2><p>3<p>4</table>",
            "| M | F1 dev | F1 test |\n|---|---|---|\n| a | 1 | 2 |\n| a | 3 4 | 3 4 |",
        ),
        ("<table><tr><th>Mass<td>2 kg</table>", "|  |  |\n|---|---|\n| Mass | 2 kg |"),
        ("<table><tr><td><h1>A</h1>b<td>c</table>", "# A\n\nb\n\nc"),
        ("<table><tr><form><td>a<td>b</form></tr><tr><td>c<td>d</table>", "a\n\nb\n\nc\n\nd"),
    ],
    "latex": [
        (
            r"$12{,}500$ in \SI{120}{\milli\second}, 5\,\%~\cite[p.~2]{a19}.",
            "12,500 in 120 ms, 5 %.",
        ),
        ("a % 1\r\nb\r\n\r\n\\section*{C}\\label{s:2} d", "a b\n\n## C\n\nd"),
        (r"Jos\'e paid \pounds 5--6 for ``it''", "José paid £5–6 for “it”"),
        (r"\newcommand{\n}{\textsc{Zed}}\def\p#1{#1\%}\n{} has \p{5}", "Zed has 5%"),
        (r"\newcommand{\be}{\begin{equation}}\def\a{\a x}\a, $3\times 10^{-5}$", "x, 3× 10⁻⁵"),
        (r"$10^6$, $10^k$, $20^\circ$C, \textcolor{red!50}{7}", "10⁶, 10^k, 20°C, 7"),
        ("\\begin{verbatim}\n% {\n\\end{verbatim} \\verb|}$|", "```\n% {\n```\n\n`}$`"),
        (r"\range{12}{34} $x^{2n}$ {\'E}{cole}", "12 34 x^2n École"),
        (r"a\footnote{b} c \href{http://h/a%20_1}{d}", "a c [d](http://h/a%20_1)\n\nb"),
        (r"\begin{itemize}[a=1]\item a \item[B] c\end{itemize}\iffalse 1\fi", "- a\n\n- B c"),
        (r"a \begin{thebibliography}{9}\bibitem{k} Lee, 2019\end{thebibliography}", "a"),
        (
            r"\begin{tabular}{l|rr}\toprule & \multicolumn{2}{c}{F1}\\ \cmidrule(lr){2-3} M & dev &"
            r" test\\\midrule \multirow{2}{*}{a} & 1 & 2\\[2pt] & 3 & 4\\\bottomrule\end{tabular}",
            "| M | F1 dev | F1 test |\n|---|---|---|\n| a | 1 | 2 |\n| a | 3 | 4 |",
        ),
    ],
}


@pytest.mark.parametrize(
    ("format", "source", "view"), [(f, *case) for f, cases in VIEWS.items() for case in cases]
)
def test_view(format, source, view):
    assert as_document(source, format).view == view


def test_text_has_no_markup_and_blocks_have_kinds():
    document = as_document("# A\n\nSee [it](u) ![x](v) `now`.\n\n|a|b|\n|-|-|\n|1|2|", "markdown")
    assert document.text == "A\n\nSee it now.\n\na\tb\n1\t2"
    assert [b.kind for b in document.blocks[:3]] == [Kind.HEADING, Kind.PARAGRAPH, Kind.TABLE_CELL]


def test_spans_and_places_are_the_source_s():
    document = as_document("<p>é\r\n  is <b>1.9</b>&nbsp;kg.</p>", "html")
    start = document.view.index("1.9 kg")
    assert document.source[slice(*document.source_span(start, start + 6))] == "1.9</b>&nbsp;kg"
    assert str(document.place(start)) == "2:9"


def test_plain_text_is_its_own_view():
    document = as_document("# A\nIt is <b>\nso.\n")
    assert document.view == document.text == document.source == "# A\nIt is <b>\nso.\n"
    assert str(document.place(14)) == "3:1"


@pytest.mark.parametrize("charset", ["latin1", "ISO-8859-1", "us-ascii", "windows-1252"])
@pytest.mark.parametrize("codec", ["cp1252", "utf-8"])
def test_a_page_that_declares_latin_1_may_hold_a_euro(tmp_path, charset, codec):
    (tmp_path / "a.html").write_bytes(f'<meta charset="{charset}"><p>€5</p>'.encode(codec))
    assert factsum.read_document(tmp_path / "a.html").text == "€5"


def test_what_surrounds_the_main_text_is_checked_but_not_summarized():
    page = "<div>Sign in now.</div><main><p>The bridge opens in May.</p></main><footer>Call 555."
    document = as_document(page, "html")
    assert document.text == document.prose == "The bridge opens in May."
    assert "Call 555." in document.view


@pytest.mark.parametrize(
    ("format", "source", "cause"),
    [
        ("html", "<div>" * 100_000, "line 1: elements are nested more than 100 deep"),
        ("markdown", ">" * 10_000 + " a", "line 1: markup is nested more than 100 deep"),
        ("latex", "\n" + "{" * 100_000, "line 2: groups are nested more than 50 deep"),
        ("latex", "\\begin{verbatim} a", "never closed"),
        (
            "latex",
            "".join(rf"\def\{a}{{" + rf"\{b}" * 30 + "}" for a, b in pairwise("efgjmnz")) + r"\e",
            "over 20 times as long",
        ),
        ("html", "<table><tr><td colspan=999>a<td>b" + "<tr><td>c" * 2000, "tenfold"),
        ("rst", "a", "format must be one of"),
        ("pdf", "a", "needs a Path"),
    ],
    ids=range(8),
)
def test_limits(format, source, cause):
    with pytest.raises(factsum.FactsumError, match=cause):
        assert as_document(source, format).view
