"""Which documents a folder holds, going by .gitignore and by `include` and `exclude`."""

import fnmatch
import functools
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pathspec import GitIgnoreSpec

from factsum.documents.opening import SUFFIXES
from factsum.errors import InputError
from factsum.io.files import format_suffix, read_bytes
from factsum.jobs.records import warn_of_skipped

_GLOB = re.compile(r"[*?[]")
_NOT_PROSE = re.compile(
    r"~\$.*|node_modules|site-packages|__pycache__|.*\.(?:egg|dist)-info"
    r"|(?:.*requirements.*|constraints.*|CMakeLists|robots|LICEN[CS]E.*|COPYING)\.txt"
)
_UNREAD = (".doc", ".odt", ".rtf", ".pages", ".msg", ".pptx", ".epub", ".rst", ".adoc", ".mdx")

Ignores = Sequence[tuple[Path, GitIgnoreSpec]]  # each with its folder, the outermost first


@dataclass(frozen=True)
class Selection:
    """Patterns are as in .gitignore, but a plain name in `include` is the one in `root`."""

    root: Path
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    place: str = ""  # of the configuration; empty if there is none

    def takes(self, file: Path) -> bool:
        if self._matches(self.exclude, file):
            return False
        inside = not self._named.isdisjoint((file, *file.parents))
        return inside or not self.include or self._matches(self._globs, file)

    def everything(self) -> Iterator[Path]:
        for path in sorted(self._named):
            if not path.exists():
                name = os.path.relpath(path, self.root)
                raise InputError(f"{self.place}: include names {name!r}, which does not exist")
            if not path.is_relative_to(self.root):
                yield from self.under(path) if path.is_dir() else [path]
        yield from self.under(self.root)

    def under(self, folder: Path) -> Iterator[Path]:
        """`folder` is absolute."""
        top = next((own for own in (folder, *folder.parents) if (own / ".git").exists()), self.root)
        above = [own for own in reversed(folder.parents) if own.is_relative_to(top)]
        ignores = _ignores(top, ".git/info/exclude") if folder.is_relative_to(top) else []
        ignores += [spec for own in above for spec in _ignores(own)]
        skipped: list[Path] = []
        # A folder that is asked for by name is read, even if git ignores it.
        yield from self._walk(
            folder, [] if _is_ignored(folder, True, ignores) else ignores, skipped
        )
        warn_of_skipped(
            name := os.path.relpath(folder), [Path(name, p.relative_to(folder)) for p in skipped]
        )

    def _walk(self, folder: Path, ignores: Ignores, skipped: list[Path]) -> Iterator[Path]:
        ignores = [*ignores, *_ignores(folder)]
        try:
            children = sorted(folder.iterdir())
        except OSError as error:
            raise InputError(f"{os.path.relpath(folder)}: {error.strerror}") from None
        for child in children:
            is_folder, name = child.is_dir(), child.name
            asked = any(path.is_relative_to(child) for path in self._named)
            spelled = any(name in pattern.split("/") for pattern in self._globs)
            unwanted = name[0] == "." or _NOT_PROSE.fullmatch(name) or child.is_symlink()
            if not (asked or spelled) and (unwanted or _is_ignored(child, is_folder, ignores)):
                continue
            if is_folder:
                wanted = asked or self._globs or self.takes(child)
                if wanted and not os.path.exists(child / "pyvenv.cfg"):  # noqa: PTH110
                    yield from self._walk(child, ignores, skipped)
            elif child.is_file() and self.takes(child):
                if asked or format_suffix(child) in SUFFIXES or self._asks_for(name):
                    yield child
                elif format_suffix(child) in _UNREAD:
                    skipped.append(child)

    def _asks_for(self, name: str) -> bool:
        """As `*.rst` does."""
        ends = (pattern.rpartition("/")[2] for pattern in self._globs if pattern[-1] not in "*/")
        return any(fnmatch.fnmatchcase(name, end) for end in ends)

    @functools.cached_property
    def _named(self) -> frozenset[Path]:
        plain = (own for own in self.include if own not in self._globs)
        return frozenset(Path(os.path.normpath(self.root / own)) for own in plain)

    @functools.cached_property
    def _globs(self) -> tuple[str, ...]:
        globs = (own for own in self.include if _GLOB.search(own))
        return tuple(own for own in globs if not (self.root / own).exists())

    def _matches(self, patterns: tuple[str, ...], file: Path) -> bool:
        name = Path(os.path.relpath(file, self.root)).as_posix()
        anchored = tuple(re.sub(r"^\./", "/", pattern) for pattern in patterns)
        return bool(patterns) and _spec(anchored).match_file(name)


def absolute(path: str) -> Path:
    """Links stay as they are, so that a path still matches the patterns that name it."""
    return Path(os.path.normpath(Path.cwd() / path))


@functools.cache
def _spec(lines: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(filter(_is_valid, lines))


def _is_valid(line: str) -> bool:
    """Git passes over a pattern that it cannot read, such as one that ends in a backslash."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


def _ignores(folder: Path, name: str = ".gitignore") -> list[tuple[Path, GitIgnoreSpec]]:
    if not os.path.isfile(folder / name):  # noqa: PTH113
        return []
    lines = os.fsdecode(read_bytes(folder / name)).removeprefix("\ufeff").splitlines()
    return [(folder, _spec(tuple(lines)))]


def _is_ignored(path: Path, is_folder: bool, ignores: Ignores) -> bool:
    """The nearest .gitignore that speaks of it decides."""
    for folder, spec in reversed(ignores):
        verdict = spec.check_file(path.relative_to(folder).as_posix() + "/" * is_folder).include
        if verdict is not None:
            return verdict
    return False
