"""`python -m factsum.rouge_score.rouge`, with the flags of rouge-score's command."""

import argparse
from collections.abc import Sequence

from factsum.errors import FactsumError
from factsum.io.progress import printable
from factsum.rouge_score import io, rouge_scorer, scoring

_SWITCHES = {
    "use_stemmer": (False, "Stem words by Porter's rules."),
    "aggregate": (True, "Write bootstrap intervals, and not a row for each record."),
    "split_summaries": (False, "Find the sentences of each record, for rougeLsum."),
}
_TRUTHS = dict.fromkeys(("true", "t", "1"), True) | dict.fromkeys(("false", "f", "0"), False)


def _truth(text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise argparse.ArgumentTypeError(f"expected true or false, not {text!r}")
    return _TRUTHS[text.lower()]


def _parser() -> argparse.ArgumentParser:
    """By argparse, since typer cannot read both `--aggregate` and `--aggregate=false`."""
    parser = argparse.ArgumentParser(
        "python -m factsum.rouge_score.rouge",
        description="Score files of predictions against files of targets, and write CSV.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--target_filepattern", required=True, help="A glob for the references' files.")
    add("--prediction_filepattern", required=True, help="A glob for the predictions' files.")
    add("--output_filename", required=True, help="The CSV file to write.")
    add("--delimiter", default="\n", help="What ends a record; by default, a line break.")
    add("--rouge_types", default="rouge1,rouge2,rougeL", help="By default, %(default)s.")
    for name, (default, meaning) in _SWITCHES.items():
        add(f"--{name}", nargs="?", type=_truth, const=True, default=default, help=meaning)
        add(f"--no{name}", dest=name, action="store_false", help="The opposite.")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    flags = parser.parse_args(arguments)
    types = [name.strip() for name in flags.rouge_types.split(",")]
    try:
        io.compute_scores_and_write_to_csv(
            flags.target_filepattern,
            flags.prediction_filepattern,
            flags.output_filename,
            rouge_scorer.RougeScorer(types, flags.use_stemmer, flags.split_summaries),
            scoring.BootstrapAggregator() if flags.aggregate else None,
            flags.delimiter,
        )
    except FactsumError as error:
        parser.exit(2, f"factsum: error: {printable(str(error))}\n")


if __name__ == "__main__":
    main()
