"""The whole state of a training run, in one safetensors file."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
import torch

from factsum.errors import ModelError
from factsum.io.files import writing

FILE_NAME = "checkpoint.safetensors"
FORMAT_VERSION = 1


@dataclass
class Position:
    """How far a run has come. `settings` identify the run: it resumes only with the same ones."""

    settings: dict[str, Any]
    step: int = 0
    best: float | None = None
    seconds: float = 0.0  # of processor time spent on updates; counted only under a time budget


def save(
    path: Path, network: torch.nn.Module, optimizer: torch.optim.Optimizer, position: Position
) -> None:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{index}/{name}": value for name, value in state.items()}
    tensors["random/cpu"] = torch.get_rng_state()
    if (device := next(network.parameters()).device).type == "cuda":
        tensors["random/cuda"] = torch.cuda.get_rng_state(device)
    tensors = {name: value.cpu().clone() for name, value in tensors.items()}  # some are tied
    metadata = {"format_version": str(FORMAT_VERSION), "position": json.dumps(asdict(position))}
    with writing(path, keep_links=False) as file:
        file.write(safetensors.torch.save(tensors, metadata))


def restore(
    path: Path, network: torch.nn.Module, optimizer: torch.optim.Optimizer, settings: dict[str, Any]
) -> Position:
    try:
        with safetensors.safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
        tensors = safetensors.torch.load_file(path)
    except (OSError, safetensors.SafetensorError) as error:
        raise ModelError(f"{path}: cannot read the checkpoint: {error}") from None
    if metadata.get("format_version") != str(FORMAT_VERSION):
        raise ModelError(f"{path}: not a checkpoint of format {FORMAT_VERSION}")
    position = Position(**json.loads(metadata["position"]))
    for name, value in settings.items():
        if position.settings.get(name, value) != value:
            raise ModelError(
                f"{path}: cannot resume, because {name} was {position.settings[name]} "
                f"and is now {value}"
            )
    weights = {}
    states: dict[int, dict[str, torch.Tensor]] = defaultdict(dict)
    for key, tensor in tensors.items():
        owner, *names = key.split("/")
        if owner == "network":
            weights[names[0]] = tensor
        elif owner == "optimizer":
            states[int(names[0])][names[1]] = tensor
    network.load_state_dict(weights)
    optimizer.load_state_dict({**optimizer.state_dict(), "state": dict(states)})
    torch.set_rng_state(tensors["random/cpu"])
    if (device := next(network.parameters()).device).type == "cuda" and "random/cuda" in tensors:
        torch.cuda.set_rng_state(tensors["random/cuda"], device)
    return position
