"""For MkDocs: writes the command reference, and puts the cards of models and data on the site."""

import html
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from mkdocs.structure.files import File, Files

from factsum.cli import build_app
from factsum.cli.help import paragraphs, sections, usage

ROOT = Path(__file__).parent.parent
CARDS = ("python/factsum/models/*/README.md", "data/*/README.md")
OUTSIDE = "cards/"  # where the site has the files from outside docs/


def on_files(files: Files, config: Any) -> None:
    for card in sorted(path for pattern in CARDS for path in ROOT.glob(pattern)):
        uri = OUTSIDE + card.relative_to(ROOT).as_posix()
        files.append(File.generated(config, uri, abs_src_path=str(card)))


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    """Links are written for the repository, so those that cross the edge of docs/ are mended."""
    uri = page.file.src_uri
    source = uri.removeprefix(OUTSIDE) if uri.startswith(OUTSIDE) else f"docs/{uri}"

    def on_site(link: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(source), link[0]))
        target = path.removeprefix("docs/") if path.startswith("docs/") else OUTSIDE + path
        return posixpath.relpath(target, posixpath.dirname(uri) or ".")

    markdown = re.sub(r"(?<=\]\()\.\./[^)#]+", on_site, markdown)
    if "<!-- commands -->" in markdown:
        commands = _commands(typer.main.get_command(build_app()), "factsum")
        markdown = markdown.replace("<!-- commands -->", "\n\n".join(commands))
    return markdown


def _commands(group: Any, above: str) -> Iterator[str]:
    for name, command in group.commands.items():
        path = f"{above} {name}"
        yield f"{'#' * len(path.split())} {path}"
        for part in paragraphs(command):
            yield f"Example: `{part.strip()}`" if part.startswith(" ") else _prose(part)
        if hasattr(command, "commands"):
            yield from _commands(command, path)
            continue
        yield f"Usage: `{usage(path, command)}`"
        for heading, rows in sections(command).items():
            yield f"**{heading}**"
            yield from (f"`{row.term}`\n:   {_prose(f'{row.text} {row.note}')}" for row in rows)


def _prose(text: str) -> str:
    """Help is plain text, but for its backticks. Options become code too."""
    parts = re.split(r"(`[^`]*`|(?<![\w-])--?[a-z][\w-]*)", text)
    parts[::2] = [html.escape(part, quote=False).replace("*", r"\*") for part in parts[::2]]
    parts[1::2] = [f"`{part.strip('`')}`" for part in parts[1::2]]
    return "".join(parts)
