"""`factsum evaluate`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import factsum
from factsum._arguments import require_cpu, thread_count
from factsum.cli.options import (
    Device,
    Encoding,
    Ext,
    Json,
    PresetName,
    Seed,
    Sel,
    Threads,
    interval,
    preset_of,
    print_json,
)
from factsum.cli.parameters import Argument, Option
from factsum.cli.stemming import Stemmer, WordNet, stem_signature
from factsum.errors import InputError, require_torch
from factsum.io.jsonl import read_records
from factsum.io.progress import printable
from factsum.metrics.statistics import Resampling
from factsum.models.folder import load_model
from factsum.summarization import evaluation
from factsum.summarization.corpus import read_usable
from factsum.summarization.loading import open_extractor

_TYPES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeLsum": "ROUGE-Lsum"}
_EDIT_COLUMNS = {
    "BLEU": ("bleu", "score"),
    "SARI": ("sari", "score"),
    "Keep": ("sari", "keep"),
    "Add": ("sari", "add"),
    "Delete": ("sari", "delete"),
    "EM": ("exact", "score"),
    "P": ("fidelity", "precision"),
    "R": ("fidelity", "recall"),
    "F1": ("fidelity", "score"),
}


def evaluate(
    corpus: Annotated[
        str, Argument(help='A JSONL file of {"text", "summary"}, or of editing examples.')
    ],
    models: Annotated[
        list[str] | None,
        Option(
            "--model",
            metavar="MODEL",
            help="A model to score: a bundled name or a folder.",
            show_default="small",
        ),
    ] = None,
    extractor: Annotated[
        str,
        Option(
            metavar="MODEL",
            help="The summarizer behind the baselines, or 'stored' for the records' ext_idx.",
        ),
    ] = "small",
    against: Annotated[
        str | None,
        Option(
            metavar="MODEL",
            help="The --model that gains are measured over, with paired intervals.",
            show_default="Lead for summaries, and none for edits",
        ),
    ] = None,
    preset: PresetName = "cnndm",
    ext: Ext = None,
    sel: Sel = None,
    stemmer: Stemmer = "porter",
    wordnet: WordNet = None,
    backend: Annotated[
        Literal["native", "torch"],
        Option(help="What runs an editor: factsum's own code, or PyTorch."),
    ] = "native",
    as_json: Json = False,
    seed: Seed = 0,
    device: Device = "cpu",
    encoding: Encoding = None,
    threads: Threads = None,
) -> None:
    """Compare summarizers or editors on a test file.

    Summarizers get ROUGE, beside the first sentences (Lead) and the best possible choice (the
    oracle). Editors get BLEU, SARI and fidelity. The file's records decide which it is.

        factsum evaluate pairs.jsonl --model small
    """
    stemming = stem_signature(stemmer, wordnet)
    names = models or ["small"]
    if against is not None and against not in names:
        raise InputError(
            f"--against must be one of the models ({', '.join(names)}), not {against!r}"
        )
    if _holds_edits(corpus, encoding):
        if wordnet is not None:
            raise InputError(f"{corpus} holds editing examples, whose scores use no stemmer")
        result = _score_edits(corpus, names, against, seed, backend, device, threads)
        return print_json(result) if as_json else _print_edit_table(result)
    sizes, count = preset_of(preset, ext, sel), thread_count(threads)
    articles = read_usable(corpus, encoding)
    needed = names if extractor == "stored" else [extractor, *names]
    opened = {name: open_extractor(name, device, threads) for name in dict.fromkeys(needed)}
    if all(model.native for model in opened.values()):
        require_cpu("the small network", device)
    ranked = (
        evaluation.stored_rankings(articles)
        if extractor == "stored"
        else evaluation.rankings(articles, opened[extractor], extractor, count)
    )
    rows = evaluation.baselines(articles, ranked, extractor, sizes, count)
    rows |= {name: evaluation.predict(articles, opened[name], name, count) for name in names}
    against, resampling = against or next(iter(rows)), Resampling(seed=seed)
    result = {
        "count": len(articles),
        "against": against,
        "rows": evaluation.score_rows(articles, rows, against, resampling, count, wordnet),
        "signature": f"{stemming}|ext:{sizes.ext}|sel:{','.join(map(str, sizes.sel))}"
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
    _print_columns(lines)
    print(f"\n{result['count']:,} documents; F1 with 95% intervals; {result['signature']}")


def _print_columns(lines: list[list[str]]) -> None:
    lines = [[*map(printable, line)] for line in lines]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def _holds_edits(corpus: str, encoding: str | None) -> bool:
    first = next(read_records(corpus, encoding), None) if Path(corpus).is_file() else None
    return first is not None and "draft" in first[1] and "summary" not in first[1]


def _score_edits(
    corpus: str,
    names: list[str],
    against: str | None,
    seed: int,
    backend: str,
    device: str,
    threads: int | None,
) -> dict[str, Any]:
    from factsum.training.editor.data.examples import read_examples
    from factsum.training.editor.evaluation import open_model, score_rows

    count = thread_count(threads)
    stored = {name: load_model(name, "editor") for name in names}
    if backend == "torch" or any("baseline" in model.config for model in stored.values()):
        require_torch("decoding with PyTorch")
        import torch

        torch.set_num_threads(count)
    models = {name: open_model(model, count, backend, device) for name, model in stored.items()}
    rows = score_rows(read_examples(corpus), models, against, Resampling(seed=seed))
    return {"rows": rows, "threads": count, "against": against}


def _print_edit_table(result: dict[str, Any]) -> None:
    lines = [["System", "Group", "Examples", *_EDIT_COLUMNS, "Words/s"]]
    for row in result["rows"]:
        scores = [f"{row[metric][part]:6.2f}" for metric, part in _EDIT_COLUMNS.values()]
        speed = f"{row['words_per_second']:,.0f}" if row["words_per_second"] else ""
        lines.append([row["system"], row["group"] or "all", f"{row['count']:,}", *scores, speed])
    _print_columns(lines)
    if result["against"]:
        print(f"\nGains over {printable(result['against'])}, with paired 95% intervals:")
        lines = [["System", "Group", "BLEU", "SARI", "EM"]]
        for row in result["rows"]:
            if "gain" in row:
                cells = [interval(gain, "+") for gain in row["gain"].values()]
                lines.append([row["system"], row["group"] or "all", *cells])
        _print_columns(lines)
    metrics = dict.fromkeys(metric for metric, _ in _EDIT_COLUMNS.values())
    print("", *(result["rows"][0][metric]["signature"] for metric in metrics), sep="\n")
