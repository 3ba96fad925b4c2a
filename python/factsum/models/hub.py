"""Published BERT and RoBERTa models: fetched from Hugging Face once, and run without torch."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import safetensors
import safetensors.numpy

from factsum.errors import InputError, ModelError
from factsum.io.files import PathLike, read_text
from factsum.io.jsonl import parse_json
from factsum.io.progress import report
from factsum.models.encoder import Encoder, quantised
from factsum.models.folder import CONFIG, TOKENIZER, Tensors

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_WEIGHTS = "model.safetensors"
_FILES = (CONFIG, TOKENIZER, _WEIGHTS)
_OLD_NAMES = {"LayerNorm.gamma": "LayerNorm.weight", "LayerNorm.beta": "LayerNorm.bias"}


@dataclass(frozen=True)
class Pretrained:
    """`tensors` are float32, and may be changed before `encoder` is called.

    Their names lack the "bert." or "roberta." of a model with a head:
    "encoder.layer.0.attention.self.query.weight", "qa_outputs.bias".
    """

    config: dict[str, Any]
    tensors: Tensors
    tokenizer: "Tokenizer"

    def encoder(self, threads: int) -> Encoder:
        """The native encoder, in int8."""
        return Encoder(self.config, quantised(self.tensors), threads)


def load_pretrained(model: PathLike, revision: str | None = None) -> Pretrained:
    """A Hugging Face id at the commit `revision` or, without one, a folder."""
    folder = Path(model) if revision is None else fetch(str(model), revision)
    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        raise ModelError(f"{folder}: not an encoder's folder: it has no {', '.join(missing)}")
    try:
        config = parse_json(read_text(folder / CONFIG), str(folder / CONFIG))
    except InputError as error:
        raise ModelError(str(error)) from None
    if not isinstance(config, dict):
        raise ModelError(f"{folder / CONFIG}: must hold a JSON object")
    return Pretrained(config, _read_tensors(folder / _WEIGHTS), read_tokenizer(folder / TOKENIZER))


def read_tokenizer(path: Path) -> "Tokenizer":
    """It neither pads nor truncates, whatever its file says."""
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # the library raises nothing narrower
        raise ModelError(f"{path}: cannot read the tokenizer: {error}") from None
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def fetch(repository: str, revision: str) -> Path:
    """The cached folder of a model at one commit. Once it is whole, the network is not used."""
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    paths = [try_to_load_from_cache(repository, name, revision=revision) for name in _FILES]
    if not all(isinstance(path, str) for path in paths):
        report(f"Downloading {repository} from Hugging Face, once, to {constants.HF_HUB_CACHE}")
        try:
            paths = [hf_hub_download(repository, name, revision=revision) for name in _FILES]
        except Exception as error:  # the hub's errors, and its HTTP library's, share no base
            cause = str(error.__cause__ or error).strip().partition("\n")[0]
            raise ModelError(
                f"{repository} is not on this machine yet, and downloading it from Hugging Face "
                f"failed ({cause}). Run this once with a network and without HF_HUB_OFFLINE, or "
                f"copy models--{repository.replace('/', '--')} from the Hugging Face cache of a "
                f"machine that has done so into {constants.HF_HUB_CACHE}"
            ) from None
    return Path(str(paths[0])).parent


def _read_tensors(path: Path) -> Tensors:
    try:
        stored = safetensors.numpy.load_file(path)
    except (OSError, TypeError, safetensors.SafetensorError) as error:
        raise ModelError(f"{path}: cannot read the weights: {error}") from None
    tensors = {}
    for name, tensor in stored.items():
        for old, new in _OLD_NAMES.items():
            name = name.replace(old, new)
        if tensor.dtype.kind == "f":
            name = name.removeprefix("bert.").removeprefix("roberta.")
            tensors[name] = np.asarray(tensor, np.float32)
    return tensors
