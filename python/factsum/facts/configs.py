"""TOML and YAML, with every value as it is written: 3.10 is not 3.1, and NO is not false."""

import functools
import re
import sys
from collections.abc import Mapping
from typing import Any

from factsum.errors import InputError

_MOST_NODES = 5_000_000  # after YAML's aliases are followed


def parse_toml(text: str, name: str) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    try:
        return tomllib.loads(text, parse_float=lambda digits: digits.replace("_", ""))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: not valid TOML: {error}") from None


def parse_yaml(text: str, name: str) -> Any:
    """Several documents in one file make a list."""
    import yaml

    try:
        documents = [own for own in yaml.load_all(text, _loader()) if own is not None]
        if _size(documents, {}) > _MOST_NODES:
            raise InputError(f"{name}: its aliases expand to more than {_MOST_NODES:,} values")
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{name}{line}: not valid YAML: {error.problem}") from None
    except yaml.YAMLError as error:
        raise InputError(f"{name}: not valid YAML: {str(error).splitlines()[0]}") from None
    except RecursionError:
        raise InputError(f"{name}: is nested too deeply, or holds an alias of itself") from None
    return documents[0] if len(documents) == 1 else documents


@functools.cache
def _loader() -> Any:
    import yaml

    def untagged(loader: Any, _: str, node: Any) -> Any:
        """A value tagged for some program, such as !ENV, is not known until that runs."""
        return None

    safe: Any = yaml.SafeLoader  # the same to mypy, with or without the library's stubs

    class Loader(safe):  # type: ignore[misc]
        yaml_implicit_resolvers = {  # noqa: RUF012
            first: [(tag, form) for tag, form in own if tag.endswith((":null", ":merge"))]
            for first, own in safe.yaml_implicit_resolvers.items()
        }

    Loader.add_multi_constructor("", untagged)
    for kind in ("int", "float", "bool", "timestamp"):
        Loader.add_constructor(f"tag:yaml.org,2002:{kind}", Loader.construct_scalar)
    return Loader


def _size(node: Any, known: dict[int, int]) -> int:
    if not isinstance(node, dict | list):
        return 1
    if id(node) not in known:
        children = node.values() if isinstance(node, dict) else node
        known[id(node)] = 1 + sum(_size(child, known) for child in children)
    return known[id(node)]


def part_of(tree: Any, path: str, name: str) -> Any:
    """What a path such as `tool.poetry` or `plans[0]` leads to. A key may hold a point itself."""
    rest = re.sub(r"\[(\d+)\]", r".\1", path).lstrip(".")
    while rest:
        if isinstance(tree, list):
            tree = dict(enumerate(tree))
        keys = {str(key): key for key in tree} if isinstance(tree, Mapping) else {}
        step = max((key for key in keys if f"{rest}.".startswith(f"{key}.")), key=len, default=None)
        if step is None:
            there = f", only {', '.join(keys):.200}" if keys else ""
            raise InputError(f"{name}: there is no {rest.partition('.')[0]!r} in {path!r}{there}")
        tree, rest = tree[keys[step]], rest[len(step) + 1 :]
    return tree
