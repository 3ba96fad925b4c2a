"""`factsum make-edits`."""

from pathlib import Path
from typing import Annotated, Literal

from factsum.cli.options import Seed
from factsum.cli.parameters import Argument, Option


def make_edits(
    corpora: Annotated[
        list[Path],
        Argument(
            metavar="CORPUS",
            help="Files, folders or tar archives of JSONL, marked documents, WebNLG, E2E or "
            "RotoWire.",
        ),
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FOLDER", help="The folder to write.")
    ],
    recipe: Annotated[
        Literal["clauses", "paper"],
        Option(
            help="How to make drafts: by cutting clauses, for `factsum edit`, or as the paper does."
        ),
    ] = "clauses",
    drafts: Annotated[
        int, Option(min=1, help="With --recipe paper, the most drafts to make of one text.")
    ] = 30,
    hold_out: Annotated[
        bool, Option("--hold-out", help="Read only the training split; validate on 5% of it.")
    ] = False,
    without: Annotated[
        list[str] | None,
        Option(metavar="CATEGORY", help="A category of texts to leave out of training."),
    ] = None,
    seed: Seed = 0,
) -> None:
    """Build an editor's training data from texts and their facts.

    It writes train.jsonl and valid.jsonl for `factsum train editor`.

        factsum make-edits catalogue.jsonl -o data
    """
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
