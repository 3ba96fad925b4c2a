"""The facts as they were when a text was last right."""

import dataclasses
import subprocess
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from factsum.cli.fact_files import FactFiles, option
from factsum.errors import FactsumWarning, InputError
from factsum.facts.files import Source
from factsum.facts.history import History, history_of
from factsum.facts.merging import keyed_like
from factsum.facts.table import Facts

Previous = Annotated[
    list[str] | None,
    option(
        "--previous",
        metavar="FILE",
        text="The facts as they were when the text was last right. They help to find stale values.",
    ),
]
Since = Annotated[
    str | None,
    option(
        "--since",
        metavar="REV",
        text="Take the previous facts from the same files at this git revision.",
    ),
]
PreviousPeriod = Annotated[
    str | None,
    option(
        "--previous-period", metavar="PERIOD", text="Move the text on from this period to --period."
    ),
]


def previous_table(
    files: FactFiles,
    present: Facts,
    previous: Sequence[str] | None = None,
    since: str | None = None,
    previous_period: str | None = None,
) -> tuple[Facts | None, History | None]:
    """The earlier table, shaped as `present` is and under its keys, if one is asked for; and the
    periods before it, if it is another period's."""
    if not previous and since is None and previous_period is None:
        return None, None
    if previous and since is not None:
        raise InputError("--previous and --since both name the earlier facts; give only one")
    if not files.sources:
        raise InputError("--previous, --since and --previous-period need --facts FILE")
    if previous_period is not None and files.shape.period is None:
        raise InputError("--previous-period needs --period, to say which is the present one")
    if "-" in files.paths and (not previous or "-" in previous):
        raise InputError("the present and the earlier facts cannot both come from standard input")
    shape = dataclasses.replace(files.shape, period=previous_period or files.shape.period)
    with tempfile.TemporaryDirectory() as folder:
        if previous:
            sources = [_with_part(Source.of(path), files) for path in previous]
        else:
            sources = (
                [*files.sources] if since is None else _at_revision(files, since, Path(folder))
            )
        earlier = keyed_like(files.read(sources, shape, earlier=True), present)
        history = history_of(present, earlier)
    if present and {fact[:2] for fact in earlier}.isdisjoint(fact[:2] for fact in present):
        names = ", ".join(source.name for source in sources)
        raise InputError(
            f"{names}: the earlier facts share no subject and predicate with the present ones; "
            "`factsum facts FILE` shows how a file is read"
        )
    return earlier, history


def _with_part(source: Source, files: FactFiles) -> Source:
    """Beside `--facts new.toml:project`, `--previous old.toml` means the same part."""
    parts = {own.part for own in files.sources if Path(own.path).suffix == Path(source.path).suffix}
    return source._replace(part=parts.pop()) if len(parts) == 1 and not source.part else source


def _at_revision(files: FactFiles, revision: str, folder: Path) -> list[Source]:
    """Copies, in `folder`, of the files as they were."""
    sources, absent = list[Source](), list[str]()
    for source in files.sources:
        path = Path(source.path).resolve()
        if _git(path.parent, "rev-parse", "--git-dir") is None:
            raise InputError(f"--since: {source.name} is not in a git repository that can be read")
        commit = _git(
            path.parent, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
        )
        if commit is None:
            raise InputError(
                f"--since: git knows no revision {revision!r} in the repository of {source.name}; "
                "a shallow clone may need to fetch it"
            )
        content = _git(
            path.parent, "cat-file", "--filters", f"{commit.decode().strip()}:./{path.name}"
        )
        if content is None:
            absent.append(f"{source.name} did not exist at {revision}")
        else:
            copy = folder / f"{len(sources)}-{Path(source.path).name}"
            copy.write_bytes(content)
            sources.append(Source(str(copy), source.part, f"{source.name} at {revision}"))
    if not sources:
        raise InputError(f"--since: {'; '.join(absent)}")
    for message in absent:
        warnings.warn(
            f"{message}, so its facts have no earlier values", FactsumWarning, stacklevel=2
        )
    return sources


def _git(folder: Path, *arguments: str) -> bytes | None:
    try:
        done = subprocess.run(["git", "-C", folder, *arguments], capture_output=True, check=False)
    except OSError as error:
        raise InputError(f"--since needs git, which cannot be run: {error.strerror}") from None
    return None if done.returncode else done.stdout
