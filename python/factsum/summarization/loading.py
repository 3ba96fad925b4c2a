"""From a model's name or folder to the code that runs its architecture."""

from typing import TYPE_CHECKING

from factsum._arguments import gpu_number, require_cpu
from factsum.errors import DeviceError, InputError, ModelError, require_torch
from factsum.io.files import PathLike
from factsum.models.folder import StoredModel, holds_plain_encoder, load_model
from factsum.summarization.overlap import OverlapModel
from factsum.summarization.presets import Preset
from factsum.summarization.stages import Model

if TYPE_CHECKING:
    from factsum.summarization.encoded.backend import Backend


def open_model(model: PathLike, device: str, threads: int | None, *, strict: bool = True) -> Model:
    """`threads`, if given, also sets PyTorch's thread count for a model that uses it.

    Unless `strict`, the small network runs on the CPU whatever the device.
    """
    if holds_plain_encoder(model, "summarizer"):
        require_torch(f"the encoder {model}", "transformers")
        from factsum.training.transformer.siamese import untrained_matcher

        opened: Model = untrained_matcher(
            model, OverlapModel(load_model("small", "summarizer")), device
        )
    else:
        stored = load_model(model, "summarizer")
        try:
            opened = (build_model if strict else build_extractor)(stored, device)
        except DeviceError:
            raise
        except InputError as error:
            raise ModelError(f"cannot load model {model}: {error}") from None
    if threads is not None and not opened.native:
        import torch

        torch.set_num_threads(threads)
    return opened


def open_extractor(model: PathLike, device: str, threads: int | None) -> Model:
    """For commands in which `device` has other work to do."""
    return open_model(model, device, threads, strict=False)


def build_model(stored: StoredModel, device: str) -> Model:
    architecture = stored.config.get("architecture")
    if architecture == "overlap":
        require_cpu("the small network", device)
        return OverlapModel(stored)
    if architecture not in ("bertext", "siamese", "frozen-overlap"):
        raise ModelError(f"unknown summarizer architecture {architecture!r}; upgrade factsum")
    from factsum.summarization.encoded.bertext import BertExt
    from factsum.summarization.encoded.siamese import Siamese

    if architecture == "bertext":
        return BertExt(stored, _backend(stored, device))
    if stored.extractor is None:
        raise ModelError("it names no extractor")
    if architecture == "frozen-overlap":
        require_torch("a frozen-overlap model", "transformers")
        from factsum.training.transformer.frozen import FrozenOverlap

        return FrozenOverlap.from_stored(stored, OverlapModel(stored.extractor), device)
    extractor, preset = build_extractor(stored.extractor, device), stored.config.get("preset")
    backend = _backend(stored, device)
    return Siamese(backend, stored.config.get("pooling"), extractor, Preset.of(preset))


def _backend(stored: StoredModel, device: str) -> "Backend":
    """The native encoder where it can do the work, and otherwise PyTorch's."""
    from factsum.models.encoder import unsupported
    from factsum.summarization.encoded.backend import NativeBackend

    if not isinstance(config := stored.config.get("encoder"), dict):
        raise ModelError("its 'encoder' must be the configuration of a Hugging Face model")
    if gpu_number(device) is not None:
        cause: str | None = f"the device is {device!r}, but the native encoder runs only on the CPU"
    elif (cause := unsupported(config)) is None:
        return NativeBackend.from_stored(stored)
    require_torch(f"{cause}; so this {stored.config['architecture']} model", "transformers")
    from factsum.training.transformer.encoder import Encoder

    return Encoder.from_stored(stored, device)


def build_extractor(stored: StoredModel, device: str) -> Model:
    """The small network prunes on the CPU, wherever the rest of the work is done."""
    return build_model(stored, "cpu" if stored.config.get("architecture") == "overlap" else device)
