"""What several commands share."""

import json
from typing import Annotated

import typer

Model = Annotated[str, typer.Option(help="A bundled name, a model folder or a Hugging Face id.")]
Threads = Annotated[
    int | None, typer.Option(min=1, help="Threads to use.", show_default="all cores")
]
Encoding = Annotated[
    str | None, typer.Option(help="The input's text encoding.", show_default="UTF-8, or by its BOM")
]
Json = Annotated[bool, typer.Option("--json", help="Print the whole result as JSON.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32, help="The same seed gives the same result.")]


def print_json(result: object) -> None:
    print(json.dumps(result, ensure_ascii=False))
