"""`factsum make-edits`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from factsum.cli.options import Seed


def make_edits(
    corpus: Annotated[Path, typer.Argument(help="WebNLG XML: a file, a folder or a tar archive.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")],
    recipe: Annotated[
        Literal["clauses", "paper"],
        typer.Option(help="clauses: for `factsum edit`. paper: FactEditor's template retrieval."),
    ] = "clauses",
    drafts: Annotated[
        int, typer.Option(min=1, help="Most drafts a text, for --recipe paper.")
    ] = 10,
    hold_out: Annotated[
        bool, typer.Option("--hold-out", help="Read only the training split; validate on 5% of it.")
    ] = False,
    seed: Seed = 0,
) -> None:
    """Build the editor's training data from pairs of facts and text."""
    from factsum.editing.data import build

    statistics = build.make_edits(
        corpus, output, recipe=recipe, drafts=drafts, hold_out=hold_out, seed=seed
    )
    print(f"{'split':<6}" + "".join(f"{name:>15}" for name in statistics["train"]))
    for split, counts in statistics.items():
        print(f"{split:<6}" + "".join(f"{count:>15,}" for count in counts.values()))
