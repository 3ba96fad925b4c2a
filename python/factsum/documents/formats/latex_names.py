"""What LaTeX's commands, environments and units are."""

from factsum.documents.blocks import Kind


def _each(shapes: dict[str, str]) -> dict[str, str]:
    return {name: shape for shape, names in shapes.items() for name in names.split()}


# A command's arguments: * and [ are optional, { is required, and T is the one that is text.
CITATIONS = _each(
    {
        "*[[{": """cite citet citep citealt citealp citeauthor citeyear citeyearpar Citet Citep
        parencite textcite autocite footcite Textcite Parencite nocite shortcite newcite citenum
        ref eqref autoref cref Cref pageref nameref vref footnotemark"""
    }
) | {"footnotemark": "["}
HEADINGS = {"title": 1, "part": 1, "chapter": 1, "section": 2, "frametitle": 3, "subsection": 3}
HEADINGS |= {"subsubsection": 4, "paragraph": 5, "subparagraph": 6}
_MARKS = (
    "\u0301\u0300\u0308\u0302\u0303\u0304\u0307\u0327\u030b\u0328\u0331\u0323\u030a\u0306\u030c"
)
ACCENTS = dict(zip("'`\"^~=.cHkbdruv", _MARKS, strict=True))
COMMANDS = (
    CITATIONS
    | dict.fromkeys(ACCENTS, "{")
    | dict.fromkeys(HEADINGS, "*[T")
    | _each(
        {
            "T": """textbf textit textsc textsf textrm textsl textup textmd textnormal emph text
            mbox hbox fbox underline uline texttt mathrm mathbf mathit mathsf mathtt mathcal mathbb
            bm boldsymbol operatorname ensuremath textsuperscript textsubscript thanks date enquote
            url nolinkurl path""",
            "[T": """footnote footnotetext author makecell thead shortstack num si unit ang
            marginpar""",
            "*[T": "caption subcaption",
            "*{[T": "captionof",
            "[{T": "textcolor colorbox href rotatebox SI qty numrange",
            "[{{T": "SIrange qtyrange",
            "{T": """scalebox foreignlanguage hyperlink hypertarget adjustbox frac dfrac tfrac
            nicefrac""",
            "*{{T": "resizebox",
            "{{T": "multicolumn",
            "[{[{[T": "multirow",
            "[[[{T": "parbox",
            "{[[T": "raisebox",
            "[[T": "makebox framebox",
            "T{": "texorpdfstring",
            "[": """item toprule midrule bottomrule addlinespace linebreak pagebreak
            printbibliography""",
            "*[": "\\",
            "{": """label input include bibliography bibliographystyle pagestyle thispagestyle
            pagenumbering index cline hhline phantom hphantom vphantom hypersetup sisetup
            graphicspath addbibresource sout st noalign linespread selectlanguage geometry""",
            "*[{": """documentclass usepackage includegraphics vspace hspace color rowcolor
            cellcolor todo bibitem cmidrule captionsetup lstinputlisting lstset""",
            "{{": "setlength addtolength setcounter addtocounter fontsize",
            "[{{": "rule",
            "{{{": "definecolor specialrule addcontentsline",
            "*{[{[": "newtheorem",
        }
    )
)
BREAKS = {"par", "maketitle", "newpage", "clearpage", "tableofcontents", "appendix"}
SYMBOLS = {
    **dict.fromkeys([",", ";", ":", " ", "\n", "quad", "qquad", "thinspace", "enspace"], " "),
    **dict.fromkeys(["!", "-", "/", "@", "xspace", "today", "left", "right"], ""),
    **{"euro": "€", "EUR": "€", "pounds": "£", "LaTeX": "LaTeX", "TeX": "TeX", "sim": "~"},
    **{"sqrt": "√", "times": "×", "%": "%", "textperthousand": "‰", "textcent": "¢", "yen": "¥"},
    **{"textasciicircum": "^", "textasciitilde": "~", "textbackslash": "\\", "textbar": "|"},
    **{"textless": "<", "textgreater": ">", "degree": "°", "percent": "%", "textunderscore": "_"},
}
LIGATURES = {"~": " ", "--": "–", "---": "—", "``": "“", "''": "”"}

TABLES = _each(
    {
        "[{": "tabular longtable tabu supertabular tblr NiceTabular",
        "{[{": "tabular* tabularx tabulary xltabular",
    }
)
ENVIRONMENTS = TABLES | _each(
    {
        "[{": "subfigure subtable",
        "[[[{": "minipage",
        "[{[{": "wrapfigure wraptable",
        "{": "thebibliography multicols adjustbox spacing",
        "": "abstract center quote quotation",
    }
)
KINDS = {
    **dict.fromkeys(["itemize", "enumerate", "description", "compactitem"], Kind.LIST_ITEM),
    **dict.fromkeys(["quote", "quotation", "verse", "displayquote"], Kind.QUOTATION),
    "thebibliography": Kind.REFERENCE,
}
# Their bodies are not LaTeX text.
CODE = "verbatim|Verbatim|lstlisting|minted|alltt|equation|align|gather|multline|eqnarray|flalign"
CODE += "|alignat|displaymath|algorithmic"
UNREAD = "comment|tikzpicture|picture|filecontents"

_UNITS = """nano=n micro=µ milli=m centi=c deci=d hecto=h kilo=k mega=M giga=G tera=T peta=P kibi=Ki
mebi=Mi gibi=Gi tebi=Ti second=s minute=min hour=h day=d metre=m meter=m gram=g kilogram=kg tonne=t
litre=L liter=L byte=B bit=bit hertz=Hz watt=W volt=V ampere=A joule=J newton=N pascal=Pa kelvin=K
ohm=Ω mole=mol decibel=dB electronvolt=eV hectare=ha percent=% degreeCelsius=°C celsius=°C degree=°
per=/ squared=² cubed=³"""
UNITS = dict(pair.split("=") for pair in _UNITS.split())
