"""`[tool.factsum]` in pyproject.toml, or factsum.toml, with a command's options laid over it."""

import difflib
import glob
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from factsum.cli.discovery import Selection, absolute
from factsum.errors import InputError
from factsum.facts.configs import parse_toml
from factsum.facts.files import Source
from factsum.io.files import format_suffix, read_text

_LISTS = ("facts", "previous", "columns", "include", "exclude", "fail-on")
_OF_THE_FACTS = (
    *("facts", "columns", "subject", "period", "decimal", "group-by"),
    *("previous", "since", "previous-period"),
)
_FOR_PATHS = (
    *_OF_THE_FACTS,
    *("include", "exclude", "aliases", "match-subjects", "format", "encoding"),
    *("text-field", "id-field", "facts-field"),
)
_KEYS = (*_FOR_PATHS, "reader", "fail-on", "overrides")
_MEANT = {"paths": "include", "files": "include", "ignore": "exclude", "sources": "facts"}
_TABLES = (".csv", ".tsv", ".xlsx", ".parquet", ".json", ".jsonl", ".toml", ".yaml", ".yml", ".ttl")


@dataclass(frozen=True)
class Settings:
    """For one path. Each is named as its option is."""

    facts: tuple[str, ...] = ()
    columns: tuple[str, ...] | None = None
    subject: str | None = None
    period: str | None = None
    decimal: str | None = None
    group_by: str | None = None
    previous: tuple[str, ...] = ()
    since: str | None = None
    previous_period: str | None = None
    aliases: tuple[tuple[str, tuple[str, ...]], ...] = ()
    match_subjects: bool = False
    format: str | None = None
    encoding: str | None = None
    text_field: str = "text"
    id_field: str = "id"
    facts_field: str = "facts"
    reader: str = "small"
    fail_on: tuple[str, ...] = ()


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a command's arguments that are settings, and were given."""
    values = {own.name: options.get(own.name) for own in fields(Settings)}
    present = {k: v for k, v in values.items() if v or v == ""}
    return {k: tuple(v) if isinstance(v, list) else v for k, v in present.items()}


@dataclass(frozen=True)
class Project:
    selection: Selection
    values: dict[str, Any] = field(default_factory=dict)
    overrides: tuple[tuple[Selection, dict[str, Any]], ...] = ()

    def settings(self, path: str, options: Mapping[str, Any]) -> Settings:
        """Whatever names other facts also drops what shaped the ones before."""
        values, own = dict[str, Any](), absolute(path)
        layers = [over for chosen, over in self.overrides if chosen.takes(own)]
        for layer in (self.values, *layers, options):
            stale = {key.replace("-", "_") for key in _OF_THE_FACTS if "facts" in layer}
            if "previous" in layer or "since" in layer:
                stale |= {"previous", "since"}
            aliases = (*values.get("aliases", ()), *layer.get("aliases", ()))
            values = {k: v for k, v in values.items() if k not in stale} | dict(layer)
            values["aliases"] = tuple(dict(aliases).items())
        return Settings(**values)


class Projects:
    """Finds the configuration nearest above a path, and reads each one once."""

    def __init__(self, isolated: bool) -> None:
        self._isolated, self._found = isolated, dict[Path, Project | None]()

    def of(self, path: str) -> Project:
        start = absolute(path)
        for folder in () if self._isolated else (start, *start.parents, *_cwd_and_above()):
            if folder not in self._found:
                self._found[folder] = _project_in(folder) if folder.is_dir() else None
            if project := self._found[folder]:
                return project
        return Project(Selection(Path.cwd()))


def _cwd_and_above() -> tuple[Path, ...]:
    return Path.cwd(), *Path.cwd().parents


def _project_in(folder: Path) -> Project | None:
    for file in (folder / "factsum.toml", folder / "pyproject.toml"):
        name, own = os.path.relpath(file), file.name == "factsum.toml"
        if not file.is_file() or not ("factsum" in (text := read_text(name)) or own):
            continue
        tree = parse_toml(text, name)
        tool = tree.get("tool")
        table = tool.get("factsum") if isinstance(tool, dict) else None
        if table is not None or own:
            return _project(tree if table is None else table, folder, name)
    return None


def _project(table: Any, folder: Path, name: str) -> Project:
    selection, values = _section(table, _KEYS, folder, name)
    overrides = values.pop("overrides", [])
    if not isinstance(overrides, list):
        raise InputError(f"{name}: overrides is a list of tables; head each with [[...overrides]]")
    places = (f"{name}, override {number}" for number in range(1, len(overrides) + 1))
    sections = [_section(own, _FOR_PATHS, folder, next(places)) for own in overrides]
    if not all(chosen.include for chosen, _ in sections):
        raise InputError(f"{name}: each of the overrides needs `include`, to name its paths")
    return Project(selection, values, tuple(sections))


def _section(
    table: Any, keys: tuple[str, ...], folder: Path, place: str
) -> tuple[Selection, dict[str, Any]]:
    if not isinstance(table, dict):
        raise InputError(f"{place}: expected a table of settings, not {table!r:.40}")
    values = {}
    for key, value in table.items():
        if key not in keys:
            raise InputError(f"{place}: {_unknown(key, keys)}")
        values[key.replace("-", "_")] = _checked(key, value, place)
    for key in values.keys() & {"facts", "previous"}:
        values[key] = tuple(path for own in values[key] for path in _tables(own, folder, place))
    if (folder / values.get("reader", "small")).is_dir() and "/" in values.get("reader", ""):
        values["reader"] = os.path.relpath(folder / values["reader"])
    include, exclude = values.pop("include", ()), values.pop("exclude", ())
    return Selection(folder, include, exclude, place), values


def _unknown(key: str, keys: tuple[str, ...]) -> str:
    if key in _KEYS:
        return f"{key!r} is for the whole run, so it cannot be overridden"
    close = difflib.get_close_matches(_MEANT.get(key, key.lower()), keys, 1)
    advice = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(sorted(keys))}"
    return f"unknown key {key!r}; {advice}"


def _checked(key: str, value: Any, place: str) -> Any:
    if key == "columns" and isinstance(value, dict):
        value = [f"{old}={new}" for old, new in value.items()]
    if key in _LISTS:
        return _strings(key, value, place)
    if key == "aliases" and isinstance(value, dict):
        return tuple((own, _strings(f"aliases.{own}", value[own], place)) for own in value)
    if key == "overrides" or type(value) is (bool if key == "match-subjects" else str):
        if key != "aliases":
            return value
    elif key in ("period", "previous-period", "since") and type(value) is int:
        return str(value)
    kind = {"aliases": "a table of lists", "match-subjects": "true or false"}.get(key, "a string")
    raise InputError(f"{place}: {key} must be {kind}, not {value!r:.40}")


def _strings(key: str, value: Any, place: str) -> tuple[str, ...]:
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(own, str) and own for own in items):
        raise InputError(f"{place}: {key} must be a list of strings, not {value!r:.40}")
    return tuple(items)


def _tables(entry: str, folder: Path, place: str) -> Iterator[str]:
    """The files of facts that a file, a folder or a glob stands for, as seen from here."""
    path, part, _ = Source.of(folder / entry)
    if Path(path).is_file():
        found = [Path(path)]
    else:
        pattern = entry.removesuffix(f":{part}") + "/**/*" * Path(path).is_dir()
        names = sorted(glob.glob(pattern, root_dir=folder, recursive=True))  # noqa: PTH207
        found = [folder / name for name in names if format_suffix(name) in _TABLES]
        found = [own for own in found if not own.name.startswith(("~$", "factsum.toml"))]
    if not found:
        raise InputError(f"{place}: there is no file of facts at {entry!r}")
    return (os.path.relpath(file) + f":{part}" * bool(part) for file in found)
