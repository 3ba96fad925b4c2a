"""What several commands share."""

import json
import re
from typing import Annotated, Literal

from factsum.cli.parameters import Argument, Option
from factsum.errors import InputError
from factsum.summarization.presets import PRESETS, Preset

Model = Annotated[
    str, Option(help="A bundled model (see `factsum info`), a folder or a Hugging Face id.")
]
_READER = "The model that finds stale values: small, fast, large, or a folder."
ReaderName = Annotated[str, Option("--reader", help=_READER)]
AnyReader = Annotated[  # None leaves the choice to the configuration
    str | None,
    Option("--reader", help=_READER, show_default="small"),
]
Paths = Annotated[
    list[str] | None,
    Argument(
        metavar="PATH",
        help="Documents, folders, tables of texts, or - for standard input.",
        show_default="what the configuration includes, or else the working folder",
    ),
]
OutputFormat = Annotated[
    Literal["text", "json", "github", "sarif"] | None,
    Option(help="How to print the problems.", show_default="text"),
]
Isolated = Annotated[
    bool, Option("--isolated", help="Ignore the settings in factsum.toml and pyproject.toml.")
]
NoTrack = Annotated[
    bool, Option("--no-track", help="In DOCX, write plain changes, not tracked ones.")
]
Threads = Annotated[
    int | None, Option(min=1, help="How many threads to use.", show_default="all cores")
]
Encoding = Annotated[
    str | None,
    Option(help="The input's text encoding.", show_default="UTF-8, or what a byte-order mark says"),
]
Format = Annotated[
    str | None,
    Option(
        help="Read the input as text, markdown, html, latex, docx, pdf, srt, vtt or eml.",
        show_default="what its suffix says",
    ),
]
Json = Annotated[bool, Option("--json", help="Print the whole result as JSON.")]
Seed = Annotated[
    int, Option(min=0, max=2**32, help="The random seed. The same seed gives the same result.")
]
Overwrite = Annotated[
    bool, Option("--overwrite", help="Replace an output file that already exists.")
]
Device = Annotated[str, Option(help="Where to run: cpu, or cuda or cuda:N for a GPU.")]
PresetName = Annotated[
    Literal["cnndm", "xsum", "reddit", "wikihow", "pubmed", "multinews"],
    Option(help="Set --ext and --sel as MatchSum does for this data set."),
]
Ext = Annotated[
    int | None,
    Option(
        min=1,
        help="How many of a text's best sentences candidates are made of.",
        show_default="the preset's",
    ),
]
Sel = Annotated[
    str | None,
    Option(
        metavar="SIZES",
        help="How many sentences a candidate summary may have, such as 2,3.",
        show_default="the preset's",
    ),
]
Extractor = Annotated[
    str, Option(metavar="MODEL", help="The summarizer that picks each text's best sentences.")
]


def preset_of(name: str, ext: int | None, sel: str | None) -> Preset:
    """A named preset with the options laid over it. `sel` also sets a summary's size."""
    values = PRESETS[name].as_config() | ({"ext": ext} if ext else {})
    if sel is not None:
        try:
            sizes = [int(size) for size in sel.split(",")]
        except ValueError:
            raise InputError(f"--sel takes numbers separated by commas, not {sel!r}") from None
        values |= {"sel": sizes, "size": max(sizes), "ext": ext or max(values["ext"], *sizes)}
    return Preset.of(values)


def interval(estimate: dict[str, float], sign: str = "") -> str:
    return "{mean:{0}7.2f}  [{low:{0}.2f}, {high:{0}.2f}]".format(sign, **estimate)


def output_form(output_format: str | None, as_json: bool) -> str:
    if as_json and output_format not in (None, "json"):
        raise InputError("--json and --output-format are two forms of output; give only one")
    return output_format or ("json" if as_json else "text")


def print_json(result: object) -> None:
    """JSON escapes only the first 32 control characters, and a terminal obeys more."""
    text = json.dumps(result, ensure_ascii=False, default=str)
    print(re.sub("[\x7f-\x9f\u202d\u202e]", lambda found: f"\\u{ord(found[0]):04x}", text))
