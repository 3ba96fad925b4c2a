"""From a stored FactEditor to its words and its decoder."""

from factsum._arguments import as_strings
from factsum.editing.decoding import Decoder, NativeDecoder
from factsum.editing.proposals import Phrasebook
from factsum.editing.vocabulary import Vocabulary
from factsum.errors import ModelError
from factsum.models.folder import StoredModel


def open_decoder(
    stored: StoredModel, backend: str, threads: int, device: str
) -> tuple[Phrasebook, Decoder]:
    architecture, phrasings = stored.config.get("architecture"), stored.config.get("phrasings")
    if architecture == "encdec":
        raise ModelError("it is a baseline, which only `factsum evaluate` runs")
    if architecture != "facteditor":
        raise ModelError(f"unknown editor architecture {architecture!r}; upgrade factsum")
    if stored.config.get("unmasked"):
        raise ModelError("it was trained with --unmasked, so only `factsum evaluate` runs it")
    if not isinstance(phrasings, dict):
        raise ModelError("its configuration has no table of phrasings")
    known = {
        tuple(predicate.split()): frozenset(as_strings("a phrasing", words))
        for predicate, words in phrasings.items()
    }
    phrasebook = Phrasebook(Vocabulary(stored.vocabulary), known)
    return phrasebook, decoder_of(stored, backend, threads, device)


def decoder_of(stored: StoredModel, backend: str, threads: int, device: str) -> Decoder:
    # The native decoder checks every shape, so it is made for either back end.
    native = NativeDecoder(
        stored.tensors, threads, device if backend == "native" else "cpu", int8=backend == "int8"
    )
    if (size := len(stored.tensors["embedding.weight"])) != len(stored.vocabulary):
        raise ModelError(
            f"the vocabulary has {len(stored.vocabulary)} entries, but the weights have {size}"
        )
    if backend != "torch":
        return native
    from factsum.training.devices import torch_device
    from factsum.training.editor.greedy import TorchDecoder
    from factsum.training.editor.network import Network

    return TorchDecoder(Network.from_tensors(stored.tensors).to(torch_device(device)))
