"""`factsum analyze`."""

import dataclasses
from pathlib import Path
from typing import Annotated, Any

from factsum._arguments import thread_count
from factsum._gpu import kernels
from factsum.cli.options import (
    Device,
    Encoding,
    Json,
    Overwrite,
    Seed,
    Threads,
    interval,
    print_json,
)
from factsum.cli.parameters import Argument, Option
from factsum.errors import InputError
from factsum.io.files import check_outputs, display_name
from factsum.io.progress import printable, report, track
from factsum.metrics.statistics import Resampling
from factsum.summarization import pearl_plots
from factsum.summarization.corpus import Article, read_usable
from factsum.summarization.labelling import Labeller
from factsum.summarization.loading import open_extractor
from factsum.summarization.pearls import Findings, examine, overview
from factsum.summarization.presets import PRESETS, Preset

_CHUNK = 32
_MEASURES = {
    "g_sum": "highest g_sum",
    "g_sen": "highest g_sen",
    "gap": "inherent gap",
    "forgone": "g_sum lost by choosing on g_sen",
    "best_is_first": "z = 1, % of documents",
    "pearl_candidates": "pearls, % of candidates",
}


def analyze(
    corpora: Annotated[
        list[str], Argument(metavar="CORPUS", help='JSONL files of {"text", "summary"}.')
    ],
    size: Annotated[
        int | None,
        Option(
            min=1,
            help="How many sentences a candidate summary has.",
            show_default="the paper's, if the file's name starts with a preset's; else 3",
        ),
    ] = None,
    pool: Annotated[
        int, Option(min=1, help="How many of a text's best sentences candidates are made of.")
    ] = 15,
    extractor: Annotated[
        str,
        Option(
            metavar="MODEL", help="The summarizer that picks those sentences, or 'none' for all."
        ),
    ] = "small",
    plot: Annotated[
        Path | None, Option(help="Draw the findings to this .svg, .png or .pdf file.")
    ] = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
    seed: Seed = 0,
    device: Device = "cpu",
    encoding: Encoding = None,
    threads: Threads = None,
) -> None:
    """Measure how often the best summary is not made of the best sentences.

    This is MatchSum's analysis of pearl summaries, on pairs of text and summary.

        factsum analyze pairs.jsonl --size 2
    """
    if plot is not None:
        pearl_plots.check_plot(plot)
        check_outputs([plot], corpora, overwrite)
    kernels(device)  # fails before any work
    model = None if extractor == "none" else open_extractor(extractor, device, threads)
    origin = "all sentences" if model is None else f"the {pool} best sentences by {extractor}"
    plotted = {}
    for path in corpora:
        name = Path(display_name(path)).name
        own = size or next((p.size for key, p in PRESETS.items() if name.startswith(key)), 3)
        labeller = Labeller(Preset(pool, (own,), own), model, thread_count(threads), device)
        pairs = _examine(read_usable(path, encoding), labeller, name)
        findings = [found for _, found in pairs]
        plotted[name if name not in plotted else path] = findings
        result = {"corpus": name, "size": own, "pool": origin} | overview(
            findings, Resampling(seed=seed)
        )
        if as_json:
            records = [{"id": a.record.get("id")} | dataclasses.asdict(found) for a, found in pairs]
            print_json(result | {"records": records})
        else:
            _print_overview(result, findings)
    if plot is not None:
        short = [name.partition(".")[0] for name in plotted]
        names = short if len(set(short)) == len(short) else list(plotted)
        pearl_plots.plot(dict(zip(names, plotted.values(), strict=True)), plot)


def _examine(
    articles: list[Article], labeller: Labeller, name: str
) -> list[tuple[Article, Findings]]:
    size, pairs = labeller.preset.size, []
    for first in track(range(0, len(articles), _CHUNK), name):
        chunk = articles[first : first + _CHUNK]
        findings = examine(chunk, labeller.pools(chunk), size, labeller.device, labeller.threads)
        pairs += [(a, found) for a, found in zip(chunk, findings, strict=True) if found]
    if not pairs:
        raise InputError(f"{name}: no pool has {size} sentences; lower --size, or raise --pool")
    if short := len(articles) - len(pairs):
        report(f"{name}: left out {short} documents with fewer than {size} sentences")
    return pairs


def _print_overview(result: dict[str, Any], findings: list[Findings]) -> None:
    heading = "{corpus}: {documents:,} documents; sets of {size} from {pool}".format(**result)
    print(printable(heading))
    print(f"{'':<34}{'mean':>7}  95% interval")
    for key, label in _MEASURES.items():
        print(f"  {label:<32}{interval(result[key])}")
    print("  z, with median {median_z:g} among {median_candidates:,g} candidates".format(**result))
    for ranks, share in pearl_plots.z_shares(findings).items():
        print(f"  {ranks:>8} {share:5.1f}% {'#' * round(share / 2)}".rstrip())
    print()
