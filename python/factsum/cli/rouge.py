"""`factsum rouge`."""

import dataclasses
from typing import Annotated, Any, Literal

import factsum
from factsum.cli.options import Encoding, Json, Seed, Threads, interval, print_json
from factsum.cli.parameters import Argument, Option
from factsum.cli.stemming import Stemmer, WordNet, stem_signature
from factsum.errors import InputError
from factsum.io.progress import printable
from factsum.io.summaries import Summaries, paired, read_summaries
from factsum.metrics.statistics import Resampling

_MEASURES = ("precision", "recall", "fmeasure")


def rouge(
    predictions: Annotated[
        str, Argument(help="The summaries to score: one a line, or a .jsonl file.")
    ],
    references: Annotated[
        list[str],
        Argument(
            help="The references, in the same order. With several files, the best match counts."
        ),
    ],
    compare: Annotated[
        str | None, Option(metavar="FILE", help="A second system's predictions, for a paired test.")
    ] = None,
    types: Annotated[
        str,
        Option(help="Any of rouge1 to rouge9, rougeL, rougeLsum and rougeSU4, divided by commas."),
    ] = "rouge1,rouge2,rougeLsum",
    stem: Annotated[
        bool, Option(help='Reduce words to their stems, so that "cats" matches "cat".')
    ] = True,
    stemmer: Stemmer = "porter",
    wordnet: WordNet = None,
    tokenizer: Annotated[
        Literal["default", "unicode"],
        Option(help="The default keeps only a to z and digits; unicode keeps every script."),
    ] = "default",
    separator: Annotated[
        str | None,
        Option(metavar="TEXT", help="What divides the sentences on a line, such as '<n>'."),
    ] = None,
    split_sentences: Annotated[
        bool, Option("--split-sentences", help="Find each summary's sentences, for rougeLsum.")
    ] = False,
    field: Annotated[
        str, Option(metavar="NAME", help="The JSONL field that holds a prediction.")
    ] = "summary",
    reference_field: Annotated[
        str, Option(metavar="NAME", help="The JSONL field that holds a reference.")
    ] = "summary",
    samples: Annotated[
        int, Option(min=1, max=10**7, help="How many resamples make an interval.")
    ] = 1000,
    confidence: Annotated[float, Option(help="The intervals' level, between 0 and 1.")] = 0.95,
    seed: Seed = 0,
    as_json: Json = False,
    encoding: Encoding = None,
    threads: Threads = None,
) -> None:
    """Score summaries against references with ROUGE.

    It prints means in percent, their confidence intervals, and a signature of the settings.

        factsum rouge predictions.txt references.txt
    """
    if not 0 < confidence < 1:
        raise InputError(f"--confidence must lie between 0 and 1, not {confidence}")
    if stemmer == "perl" and not stem:
        raise InputError("--no-stem and --stemmer perl contradict each other; give only one")
    stemming = stem_signature(stemmer if stem else "no", wordnet)
    files = paired(
        [read_summaries(path, field, encoding) for path in (predictions, compare) if path]
        + [read_summaries(path, reference_field, encoding) for path in references]
    )
    systems, targets = files[: -len(references)], files[-len(references) :]

    def texts(summaries: Summaries) -> list[str | list[str]]:
        return [_divided(text, separator, split_sentences) for text in summaries.texts]

    # With several files, a blank stands for a reference that this document lacks.
    sets = [[*filter(_has_text, row)] or [""] for row in zip(*map(texts, targets), strict=True)]
    names = [name.strip() for name in types.split(",")]
    first, *second = (
        factsum.rouge(
            texts(system),
            reference_sets=sets,
            types=names,
            stem=stem and stemmer,
            wordnet=wordnet,
            tokenizer=tokenizer,
            threads=threads,
        )
        for system in systems
    )
    resampling = Resampling(samples, confidence, seed)

    def estimate(values: Any) -> dict[str, float]:
        return dataclasses.asdict(resampling.estimate(100 * values))

    sentences = "split" if split_sentences else separator or "given"
    skips = "|skip-bigrams:SU4" if "rougeSU4" in names else ""
    result: dict[str, Any] = {
        "count": len(sets),
        "scores": {n: {m: estimate(getattr(s, m)) for m in _MEASURES} for n, s in first.items()},
        "signature": f"references:{len(targets)}|{stemming}{skips}"
        f"|tokenizer:{tokenizer}|sentences:{sentences}|samples:{samples}|confidence:{confidence}"
        f"|seed:{seed}|factsum:{factsum.__version__}",
    }
    for other_scores in second:
        result["comparison"] = {
            name: {
                "fmeasure": estimate(scores.fmeasure),
                "difference": estimate(first[name].fmeasure - scores.fmeasure),
                "p": resampling.p_value(first[name].fmeasure - scores.fmeasure),
            }
            for name, scores in other_scores.items()
        }
    if as_json:
        print_json(result)
    else:
        _print_tables(result, confidence, printable(systems[-1].name))


def _has_text(text: str | list[str]) -> bool:
    return bool("".join(text).strip())


def _divided(text: str | list[str], separator: str | None, split: bool) -> str | list[str]:
    if not isinstance(text, str):
        return text
    text = text.replace(separator, "\n\n") if separator else text
    return [" ".join(s.text.split()) for s in factsum.split_sentences(text)] if split else text


def _print_tables(result: dict[str, Any], confidence: float, other: str) -> None:
    level = f"{100 * confidence:g}% interval"
    print(f"{'':<10}{'precision':>10}{'recall':>8}{'F1':>7}  {level}")
    for name, scores in result["scores"].items():
        precision, recall = scores["precision"]["mean"], scores["recall"]["mean"]
        print(f"{name:<10}{precision:>10.2f}{recall:>8.2f}{interval(scores['fmeasure'])}")
    if "comparison" in result:
        print(f"\nagainst {other}\n{'':<10}{'its F1':>10}{'p':>8}{'gain':>7}  {level}")
        for name, row in result["comparison"].items():
            theirs = row["fmeasure"]["mean"]
            print(f"{name:<10}{theirs:>10.2f}{row['p']:>8.4f}{interval(row['difference'], '+')}")
    print(f"\n{result['count']} summaries; {printable(result['signature'])}")
