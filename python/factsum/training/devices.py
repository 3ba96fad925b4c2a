"""Where PyTorch runs."""

import torch

from factsum._arguments import gpu_number
from factsum.errors import DeviceError


def torch_device(device: str) -> torch.device:
    number = gpu_number(device)
    if number is None:
        return torch.device("cpu")
    if number >= (count := torch.cuda.device_count()):
        built = "" if torch.version.cuda else ", and was built without CUDA"
        raise DeviceError(
            f"device {device!r} is not available: PyTorch finds {count} GPUs{built}; use 'cpu'"
        )
    return torch.device("cuda", number)
