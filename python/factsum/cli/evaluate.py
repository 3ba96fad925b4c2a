"""`factsum evaluate`."""

from typing import Annotated, Any

import typer

import factsum
from factsum._arguments import require_cpu, thread_count
from factsum.cli.options import (
    Device,
    Encoding,
    Ext,
    Extractor,
    Json,
    PresetName,
    Seed,
    Sel,
    Threads,
    interval,
    preset_of,
    print_json,
)
from factsum.errors import InputError
from factsum.metrics.statistics import Resampling
from factsum.summarization import evaluation
from factsum.summarization.corpus import read_usable
from factsum.summarization.loading import open_extractor

_TYPES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeLsum": "ROUGE-Lsum"}


def evaluate(
    corpus: Annotated[str, typer.Argument(help='A JSONL file of {"text", "summary"}.')],
    models: Annotated[
        list[str] | None,
        typer.Option(
            "--model", help="A model to score; repeat it for several.", show_default="small"
        ),
    ] = None,
    extractor: Extractor = "small",
    against: Annotated[
        str | None,
        typer.Option(help="The --model that gains are measured over.", show_default="Lead"),
    ] = None,
    preset: PresetName = "cnndm",
    ext: Ext = None,
    sel: Sel = None,
    as_json: Json = False,
    seed: Seed = 0,
    device: Device = "cpu",
    encoding: Encoding = None,
    threads: Threads = None,
) -> None:
    """Print one ROUGE table of Lead, the oracles, an extractor with blocking, and models."""
    names, sizes, count = models or ["small"], preset_of(preset, ext, sel), thread_count(threads)
    if against is not None and against not in names:
        raise InputError(
            f"--against must be one of the models ({', '.join(names)}), not {against!r}"
        )
    articles = read_usable(corpus, encoding)
    opened = {
        name: open_extractor(name, device, threads) for name in dict.fromkeys([extractor, *names])
    }
    if all(model.native for model in opened.values()):
        require_cpu("the small network", device)
    rows = evaluation.baselines(articles, opened[extractor], extractor, sizes, count)
    rows |= {name: evaluation.predict(articles, opened[name], name, count) for name in names}
    against, resampling = against or next(iter(rows)), Resampling(seed=seed)
    result = {
        "count": len(articles),
        "against": against,
        "rows": evaluation.score_rows(articles, rows, against, resampling, count),
        "signature": f"stem:porter|ext:{sizes.ext}|sel:{','.join(map(str, sizes.sel))}"
        f"|samples:{resampling.samples}|confidence:{resampling.confidence}|seed:{seed}"
        f"|factsum:{factsum.__version__}",
    }
    if as_json:
        print_json(result)
    else:
        _print_table(result)


def _print_table(result: dict[str, Any]) -> None:
    lines = [["System", "Sentences", *_TYPES.values(), f"ROUGE-1 over {result['against']}"]]
    for row in result["rows"]:
        scores = [interval(row[kind]) for kind in _TYPES]
        lines.append(
            [row["system"], f"{row['sentences']:9.1f}", *scores, interval(row["gain"], "+")]
        )
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())
    print(f"\n{result['count']:,} documents; F1 with 95% intervals; {result['signature']}")
