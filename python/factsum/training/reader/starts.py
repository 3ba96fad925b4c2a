"""What a reader's encoder starts from: a published model, or a reader that was trained before."""

from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers

from factsum.checking.reader.questions import ASKED, PLAIN
from factsum.checking.reader.rereader import DOWN
from factsum.errors import InputError
from factsum.models.encoder import Encoder as NativeEncoder
from factsum.models.folder import SCALE, bundled_models, holds_plain_encoder, load_model
from factsum.models.hub import load_pretrained
from factsum.training.loop import stored_tensors
from factsum.training.reader.networks import RereaderNetwork
from factsum.training.transformer.encoder import Encoder

_REVISIONS = {
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "deepset/tinyroberta-squad2": "12b287c9df677e28b07f0a023850dba68c997dbf",
}


class Start(NamedTuple):
    network: RereaderNetwork
    tokenizer: str
    config: dict[str, Any]  # what the stored reader says of its encoder


def start_from(name: str, rank: int, frozen: torch.dtype) -> Start:
    is_folder = Path(name).is_dir()
    if name in bundled_models("reader") or (is_folder and not holds_plain_encoder(name, "reader")):
        if rank:
            raise InputError(f"{name} is a reader, which keeps its own rank; leave out --rank")
        return _from_reader(name, frozen)
    return _from_published(name, _REVISIONS.get(name), rank, frozen)


def _from_published(name: str, revision: str | None, rank: int, frozen: torch.dtype) -> Start:
    base, is_folder = Encoder.pretrained(name, revision=revision), Path(name).is_dir()
    settings = base.model.config
    NativeEncoder(settings.to_dict(), stored_tensors(base.model), 1)  # refuses other shapes
    revision = None if is_folder else revision or settings._commit_hash
    network = RereaderNetwork(base.model, rank, frozen)
    config: dict[str, Any] = {"question": PLAIN}
    if any(own.endswith("ForQuestionAnswering") for own in settings.architectures or ()):
        answering = load_pretrained(name, revision).tensors["qa_outputs.weight"]
        network.start_from_answers(torch.tensor(answering))
        config["question"] = ASKED
    if rank:
        model = str(Path(name).resolve()) if is_folder else name
        config["base"] = {"model": model, "revision": revision}
    else:
        config["encoder"] = settings.to_diff_dict()
    return Start(network, base.framer.tokenizer_json, config)


def _from_reader(name: str, frozen: torch.dtype) -> Start:
    stored = load_model(name, "reader")
    if "base" in stored.config:
        base = stored.config["base"]
        rank = next(len(own) for key, own in stored.tensors.items() if key.endswith(DOWN))
        start = _from_published(base["model"], base["revision"], rank, frozen)
    elif "encoder" in stored.config:
        settings = transformers.AutoConfig.for_model(**stored.config["encoder"])
        network = RereaderNetwork(transformers.AutoModel.from_config(settings))
        config = {key: stored.config[key] for key in ("question", "encoder")}
        start = Start(network, stored.tokenizer or "", config)
    else:
        raise InputError(f"the reader {name} has no encoder to go on from")
    with torch.no_grad():
        for key, weight in start.network.named_parameters():
            if weight.requires_grad or "encoder" in stored.config:
                own = key.removeprefix("encoder.")
                weight.copy_(torch.tensor(stored.tensors[own]))
                if own + SCALE in stored.tensors:
                    weight.mul_(torch.tensor(stored.tensors[own + SCALE])[:, None])
    return start
