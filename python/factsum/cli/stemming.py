"""The choice of ROUGE's stemmer, for the commands that print scores."""

from pathlib import Path
from typing import Annotated, Literal

from factsum.cli.parameters import Option
from factsum.errors import InputError
from factsum.metrics.perl_stems import fingerprint, read_exceptions

Stemmer = Annotated[
    Literal["porter", "perl"],
    Option(
        help="Stem as the rouge-score package does, or as the Perl ROUGE-1.5.5 (with --wordnet)."
    ),
]
WordNet = Annotated[
    Path | None,
    Option(
        metavar="FOLDER",
        help="For --stemmer perl, the folder of WordNet's adj.exc, noun.exc and so on.",
    ),
]


def stem_signature(stemmer: str, wordnet: Path | None) -> str:
    """Its part of a signature. Asking for it first also checks the options, and the lists."""
    if (stemmer == "perl") != (wordnet is not None):
        raise InputError(
            "--stemmer perl and --wordnet, the folder of WordNet's exception lists, go together"
        )
    lists = "" if wordnet is None else f"|wordnet:{fingerprint(read_exceptions(wordnet))}"
    return f"stem:{stemmer}{lists}"
