"""Scores of whole files, written as CSV in rouge-score's layout."""

import glob
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from factsum.errors import FactsumWarning, InputError
from factsum.io.files import PathLike, check_outputs, read_text, writing
from factsum.rouge_score.scoring import AggregateScore, BaseScorer, BootstrapAggregator, Score

_MEASURES = {"P": "precision", "R": "recall", "F": "fmeasure"}


def compute_scores_and_write_to_csv(
    target_filepattern: PathLike,
    prediction_filepattern: PathLike,
    output_filename: PathLike,
    scorer: BaseScorer,
    aggregator: BootstrapAggregator | None,
    delimiter: str = "\n",
) -> None:
    """Pair the files that two glob patterns match, in sorted order, and score their records.

    Args:
        target_filepattern: A glob pattern for the files of references.
        prediction_filepattern: A glob pattern for the files of predictions.
        output_filename: The CSV file to write.
        scorer: What scores each pair, such as a `RougeScorer`.
        aggregator: With one, the rows are each measure's interval; with None, each record's scores.
        delimiter: What divides the records of a file.
    """
    if not delimiter:
        raise InputError("the delimiter is empty")
    targets, predictions = _matches(target_filepattern), _matches(prediction_filepattern)
    if len(targets) != len(predictions):
        raise InputError(
            f"{len(targets)} files match {target_filepattern}, "
            f"but {len(predictions)} match {prediction_filepattern}"
        )
    check_outputs([output_filename], [*targets, *predictions], overwrite=True)
    scores = [
        scorer.score(*pair)
        for files in zip(targets, predictions, strict=True)
        for pair in _pairs(*files, delimiter)
    ]
    if not scores:
        warnings.warn("the files hold no records to score", FactsumWarning, stacklevel=2)
    if aggregator:
        for own in scores:
            aggregator.add_scores(own)
        rows = _interval_rows(aggregator.aggregate())
    elif scores:
        rows = _record_rows(scores)
    else:
        return
    with writing(output_filename) as file:
        file.writelines(f"{','.join(row)}\n".encode() for row in rows)


def _matches(pattern: PathLike) -> list[Path]:
    names = sorted(glob.glob(os.fspath(pattern)))  # noqa: PTH207 - Path.glob takes no absolute one
    if not names:
        raise InputError(f"no file matches {pattern}")
    return [*map(Path, names)]


def _pairs(target: Path, prediction: Path, delimiter: str) -> Iterator[tuple[str, str]]:
    expected, predicted = _records(target, delimiter), _records(prediction, delimiter)
    if len(expected) != len(predicted):
        raise InputError(
            f"{target} has {len(expected)} records, but {prediction} has {len(predicted)}"
        )
    return zip(expected, predicted, strict=True)


def _records(path: Path, delimiter: str) -> list[str]:
    records = read_text(path).replace("\r\n", "\n").replace("\r", "\n").split(delimiter)
    return records if records[-1] else records[:-1]


def _interval_rows(aggregates: Mapping[str, AggregateScore]) -> Iterator[list[str]]:
    yield ["score_type", "low", "mid", "high"]
    for name in sorted(aggregates):
        for letter in "RPF":
            bounds = (getattr(score, _MEASURES[letter]) for score in aggregates[name])
            yield [f"{name}-{letter}", *(f"{bound:f}" for bound in bounds)]


def _record_rows(scores: Sequence[Mapping[str, Score]]) -> Iterator[list[str]]:
    columns = [(name, letter) for name in sorted(scores[0]) for letter in _MEASURES]
    yield ["id", *map("-".join, columns)]
    for number, own in enumerate(scores):
        values = (getattr(own[name], _MEASURES[letter]) for name, letter in columns)
        yield [str(number), *(f"{value:f}" for value in values)]
