"""`factsum summarize`."""

import dataclasses
import warnings
from typing import Annotated

import typer

from factsum.cli.options import Device, Encoding, Json, Model, Threads, print_json
from factsum.errors import FactsumWarning
from factsum.io.files import display_name, read_text
from factsum.summarization.summarizer import Summarizer


def summarize(
    file: Annotated[str, typer.Argument(help="A text file, or - for standard input.")],
    sentences: Annotated[int | None, typer.Option(help="Exactly this many sentences.")] = None,
    max_words: Annotated[int | None, typer.Option(help="At most this many words.")] = None,
    max_chars: Annotated[int | None, typer.Option(help="At most this many characters.")] = None,
    ratio: Annotated[
        float | None, typer.Option(help="This share of the sentences, up to 1.")
    ] = None,
    pin: Annotated[
        list[str] | None,
        typer.Option(help="Always take this sentence number (from 0), or those with this phrase."),
    ] = None,
    exclude: Annotated[list[str] | None, typer.Option(help="Never take it, or them.")] = None,
    language: Annotated[str, typer.Option(help="For sentence splitting.")] = "en",
    model: Model = "small",
    as_json: Json = False,
    encoding: Encoding = None,
    threads: Threads = None,
    device: Device = "cpu",
) -> None:
    """Print a document's best set of sentences. With no limit, the model sets the size."""
    text = read_text(file, encoding)
    (summary,) = Summarizer.load(model, device=device, threads=threads).summarize_batch(
        [text],
        sentences=sentences,
        max_words=max_words,
        max_chars=max_chars,
        ratio=ratio,
        pin=_wishes(pin),
        exclude=_wishes(exclude),
        language=language,
    )
    if not summary.scores:
        warnings.warn(f"{display_name(file)} holds no text", FactsumWarning, stacklevel=1)
    if as_json:
        print_json(dataclasses.asdict(summary))
    elif summary.text:
        print(summary.text)


def _wishes(items: list[str] | None) -> list[int | str]:
    return [int(item) if item.isdecimal() else item for item in items or ()]
