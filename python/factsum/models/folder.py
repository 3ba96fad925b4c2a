"""Model folders: config.json, a vocabulary, and weights.safetensors in float16 or int8."""

import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from factsum.errors import InputError, ModelError
from factsum.io.files import PathLike, read_text, writing
from factsum.io.jsonl import parse_json

FORMAT_VERSION = 1
CONFIG, VOCABULARY, WEIGHTS = "config.json", "vocabulary.txt", "weights.safetensors"
TOKENIZER = "tokenizer.json"  # a transformer's vocabulary
EXTRACTOR = "extractor"  # the folder of the model that prunes for a matcher
SCALE = ".scale"  # ends the name of the tensor that scales the rows of an int8 one
_BUNDLED = Path(__file__).parent
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")

Tensors = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class StoredModel:
    kind: str  # "summarizer", "ranker", "editor" or "reader"
    config: dict[str, Any]
    vocabulary: list[str]
    tensors: Tensors
    tokenizer: str | None = None
    extractor: "StoredModel | None" = None

    def save(self, folder: PathLike) -> None:
        """Each file is replaced whole, and config.json last."""
        config = {"format_version": FORMAT_VERSION, "kind": self.kind, **self.config}
        stored = {
            name: _cast(tensor, np.float32 if name.endswith(SCALE) else np.float16)
            for name, tensor in self.tensors.items()
        }
        words = "".join(f"{word}\n" for word in self.vocabulary)
        if self.extractor is not None:
            self.extractor.save(Path(folder, EXTRACTOR))
        for name, content in (
            (TOKENIZER, self.tokenizer.encode())
            if self.tokenizer
            else (VOCABULARY, words.encode()),
            (WEIGHTS, safetensors.numpy.save(stored)),
            (CONFIG, (json.dumps(config, indent=1, ensure_ascii=False) + "\n").encode()),
        ):
            if content:
                with writing(Path(folder, name), keep_links=False) as file:
                    file.write(content)


def bundled_models(kind: str) -> list[str]:
    return sorted(path.name.removeprefix(f"{kind}-") for path in _BUNDLED.glob(f"{kind}-*"))


def load_model(model: PathLike, kind: str) -> StoredModel:
    """Open a bundled name, a folder, or a Hugging Face id, tried in that order."""
    return _read(_locate(model, kind), kind)


def model_files(model: PathLike, kind: str) -> list[Path]:
    """The files that hold a model's settings and weights, to tell whether it has changed."""
    file = _locate(model, kind)
    return [file(CONFIG)] if holds_plain_encoder(model, kind) else [file(CONFIG), file(WEIGHTS)]


def holds_plain_encoder(model: PathLike, kind: str) -> bool:
    """Whether `model` names a model of the transformers library, and not one of ours."""
    config = _read_config(_locate(model, kind)(CONFIG))
    return isinstance(config, dict) and "model_type" in config and "format_version" not in config


def _read_config(path: Path) -> Any:
    try:
        return parse_json(read_text(path), str(path))
    except InputError as error:
        raise ModelError(str(error)) from None


def _read_words(path: Path) -> str:
    try:
        return read_text(path, "utf-8")
    except InputError as error:
        raise ModelError(str(error)) from None


def _read(file: Callable[[str], Path], kind: str, outermost: bool = True) -> StoredModel:
    config = _read_config(path := file(CONFIG))
    _check_config(config, path.parent, kind)
    del config["format_version"], config["kind"]
    vocabulary, tokenizer, extractor = [], None, None
    if "encoder" in config or kind == "reader":
        tokenizer = _read_words(file(TOKENIZER))
    elif "frozen_encoder" not in config:
        vocabulary = _read_words(file(VOCABULARY)).splitlines()
    if config.get("architecture") in ("siamese", "frozen-overlap") and outermost:
        extractor = _read(lambda name: file(f"{EXTRACTOR}/{name}"), kind, outermost=False)
    return StoredModel(kind, config, vocabulary, _read_tensors(file(WEIGHTS)), tokenizer, extractor)


def _read_tensors(path: Path) -> Tensors:
    try:
        tensors = safetensors.numpy.load_file(path)
    except (OSError, TypeError, safetensors.SafetensorError) as error:
        raise ModelError(f"{path}: cannot read the weights: {error}") from None
    tensors = {name: _cast(tensor, np.float32) for name, tensor in tensors.items()}
    for name, tensor in tensors.items():
        if tensor.dtype != np.int8 and not np.isfinite(tensor).all():
            raise ModelError(f"{path}: tensor {name!r} holds NaN or infinity")
    return tensors


def _cast(tensor: NDArray[Any], floats: type[np.floating[Any]]) -> NDArray[Any]:
    """Int8 stays int8. The result is in row order, which safetensors takes for granted."""
    return np.asarray(tensor, np.int8 if tensor.dtype == np.int8 else floats, order="C")


def _check_config(config: object, folder: Path, kind: str) -> None:
    if not isinstance(config, dict) or "format_version" not in config:
        raise ModelError(f"{folder}: not a factsum model: {CONFIG} has no format_version")
    if config["format_version"] != FORMAT_VERSION:
        raise ModelError(
            f"{folder}: model format {config['format_version']!r} is unknown to this release, "
            f"which reads format {FORMAT_VERSION}; upgrade factsum"
        )
    if config.get("kind") != kind:
        raise ModelError(f"{folder}: this model's kind is {config.get('kind')!r}, not {kind!r}")


def _locate(model: PathLike, kind: str) -> Callable[[str], Path]:
    """From the name of one of the model's files to its path."""
    if not isinstance(model, str | os.PathLike):
        raise ModelError(f"model must be a name or a path, not {type(model).__name__}")
    if model in bundled_models(kind):
        own, small = _BUNDLED / f"{kind}-{model}", _BUNDLED / f"{kind}-small"
        return lambda name: (small if name.startswith(EXTRACTOR) else own) / Path(name).name
    if Path(model).is_dir():
        return Path(model).joinpath
    # "runs/typo" is a mistyped folder, not a hub id, when "runs" exists.
    if isinstance(model, str) and _HUB_ID.fullmatch(model) and not Path(model).parent.is_dir():
        return lambda name: fetch_from_hub(model, name) / Path(name).name
    raise ModelError(
        f"no {kind} model {os.fspath(model)!r}: give a bundled name "
        f"({', '.join(bundled_models(kind))}), a model folder, or a Hugging Face id"
    )


def fetch_from_hub(repository: str, *files: str) -> Path:
    """The cached folder that holds these files of a Hugging Face model."""
    import huggingface_hub

    try:
        paths = [huggingface_hub.hf_hub_download(repository, file) for file in files]
    except Exception as error:  # the hub's errors, and its HTTP library's, share no base
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"{repository!r} is not a folder, and fetching {', '.join(files)} from Hugging Face "
            f"failed ({cause}); check the name and the network, or give a local folder"
        ) from None
    return Path(paths[0]).parent
