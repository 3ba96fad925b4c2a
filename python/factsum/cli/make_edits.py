"""`factsum make-edits`."""

from pathlib import Path
from typing import Annotated, Literal

from factsum.cli.options import Seed
from factsum.cli.parameters import Argument, Option


def make_edits(
    corpora: Annotated[
        list[Path],
        Argument(help="Files, folders or tar archives of JSONL, WebNLG, E2E or RotoWire."),
    ],
    output: Annotated[Path, Option("--output", "-o", help="The folder to write.")],
    recipe: Annotated[
        Literal["clauses", "paper"],
        Option(help="clauses: for `factsum edit`. paper: FactEditor's template retrieval."),
    ] = "clauses",
    drafts: Annotated[int, Option(min=1, help="Most drafts a text, for --recipe paper.")] = 30,
    hold_out: Annotated[
        bool, Option("--hold-out", help="Read only the training split; validate on 5% of it.")
    ] = False,
    without: Annotated[
        list[str] | None,
        Option(help="A category to leave out of training; repeat it for several."),
    ] = None,
    seed: Seed = 0,
) -> None:
    """Build the editor's training data from pairs of facts and text."""
    from factsum.training.editor.data import build

    statistics = build.make_edits(
        corpora,
        output,
        recipe=recipe,
        drafts=drafts,
        hold_out=hold_out,
        seed=seed,
        without=without or (),
    )
    print(f"{'split':<6}" + "".join(f"{name:>15}" for name in statistics["train"]))
    for split, counts in statistics.items():
        print(f"{split:<6}" + "".join(f"{count:>15,}" for count in counts.values()))
