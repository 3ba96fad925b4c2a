"""The native kernels of a device. The CUDA module is imported on first use."""

import functools
import importlib
from typing import Any

from factsum import _core
from factsum._arguments import gpu_number
from factsum.errors import DeviceError


def kernels(device: str) -> Any:
    """`_core`, or a GPU with the same `align`, `candidates` and `EditorModel`."""
    if (number := gpu_number(device)) is None:
        return _core
    try:
        return _open(number)
    except DeviceError as error:
        raise DeviceError(f"device {device!r} is not available: {error}") from None


def describe() -> dict[str, str]:
    """What was built, and which GPUs it finds."""
    facts = {"cuda": "not built"}
    try:
        module = _module()
        facts["cuda"] = module.build()
        found = "; ".join(map(_describe_gpu, range(module.count()))) or "none"
    except DeviceError as error:
        found = f"none: {error}"
    return facts | {"gpus": found}


def _describe_gpu(number: int) -> str:
    try:
        gpu = _open(number)
    except DeviceError as error:
        return f"cuda:{number} cannot be used: {error}"
    return f"cuda:{number} is {gpu.name}, {gpu.memory / 2**30:.0f} GiB"


def _module() -> Any:
    try:
        return importlib.import_module("factsum._cuda")
    except ModuleNotFoundError:
        raise DeviceError(
            "factsum was built without CUDA; install it again with nvcc 12 or later on the PATH"
        ) from None


@functools.cache
def _open(number: int) -> Any:
    module = _module()
    if number >= (count := module.count()):
        raise DeviceError(f"the driver finds {count} GPU{'' if count == 1 else 's'}")
    return module.Gpu(number)
