"""`factsum label`."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from factsum._arguments import thread_count
from factsum._gpu import kernels
from factsum.cli.options import (
    Device,
    Encoding,
    Ext,
    Overwrite,
    PresetName,
    Sel,
    Threads,
    preset_of,
)
from factsum.errors import InputError
from factsum.io.files import check_outputs
from factsum.io.index_files import with_index, write_index
from factsum.io.jsonl import write_records
from factsum.io.progress import report, track
from factsum.summarization.corpus import Article, read_articles
from factsum.summarization.labelling import CHUNK, Labeller
from factsum.summarization.loading import open_extractor


def label(
    corpora: Annotated[list[str], typer.Argument(help='JSONL files of {"text", "summary"}.')],
    output: Annotated[Path, typer.Option("--output", "-o", help="The JSONL file to write.")],
    extractor: Annotated[
        str | None,
        typer.Option(
            help="The model that prunes; 'stored' for the records' ext_idx; 'none' for no pruning.",
            show_default="small",
        ),
    ] = None,
    index: Annotated[str | None, typer.Option(help="Prune by this file of sent_id lists.")] = None,
    index_output: Annotated[
        Path | None, typer.Option("--write-index", help="Also write such a file.")
    ] = None,
    preset: PresetName = "cnndm",
    ext: Ext = None,
    sel: Sel = None,
    top: Annotated[
        int | None, typer.Option(min=1, help="Candidates to keep.", show_default="all")
    ] = None,
    overwrite: Overwrite = False,
    device: Device = "cpu",
    encoding: Encoding = None,
    threads: Threads = None,
) -> None:
    """Add greedy-oracle labels and scored, sorted candidates to each record."""
    if index is not None and extractor is not None:
        raise InputError("--index and --extractor are two ways to prune; give only one")
    check_outputs([output, index_output], [*corpora, index], overwrite)
    sizes, given = preset_of(preset, ext, sel), index is not None or extractor == "stored"
    kernels(device)  # fails before any work
    model = (
        None
        if given or extractor == "none"
        else open_extractor(extractor or "small", device, threads)
    )
    labeller = Labeller(sizes, model, thread_count(threads), device, top)

    articles = (article for path in corpora for article in read_articles(path, encoding))
    pairs: Iterator[tuple[Article, object]] = (
        with_index(articles, index) if index else ((a, a.record.get("ext_idx")) for a in articles)
    )
    pairs, field = track(pairs, "Labelling"), "sent_id" if index else "ext_idx"
    all_pools: list[list[int]] = []

    def records() -> Iterator[dict[str, Any]]:
        while chunk := list(itertools.islice(pairs, CHUNK)):
            some = [article for article, _ in chunk]
            pools = (
                [a.numbers(field, n)[: sizes.ext] for a, n in chunk]
                if given
                else labeller.pools(some)
            )
            all_pools.extend(pools)
            yield from labeller.records(some, pools)

    write_records(output, records())
    if index_output is not None:
        write_index(index_output, all_pools)
    report(f"{len(all_pools):,} records written to {output}")
