"""Any Hugging Face text encoder, with its tokenizer and the longest input that it takes."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from factsum._arguments import positive_int
from factsum.errors import InputError, ModelError
from factsum.models.folder import StoredModel, Tensors
from factsum.summarization.encoded.backend import PREFIX, Floats
from factsum.summarization.encoded.windows import Framer, Window
from factsum.training.devices import torch_device

_TOKENS_AT_ONCE = {"cpu": 2048, "cuda": 32768}
_MOST_PADDING = 0.25  # of a row in a batch


class Encoder(nn.Module):
    native = False

    def __init__(self, model: Any, tokenizer: str, window: int) -> None:
        super().__init__()
        self._config = model.config
        self.model = model.get_encoder() if model.config.is_encoder_decoder else model
        if getattr(self.model, "pooler", None) is not None:
            self.model.pooler = None  # nothing reads it
        self.width: int = model.config.hidden_size
        self.framer = Framer(tokenizer, window, _longest_input(self.model), model.config.vocab_size)

    @classmethod
    def pretrained(
        cls,
        name: str | os.PathLike[str],
        window: int | None = None,
        longest: int = 512,
        revision: str | None = None,
    ) -> "Encoder":
        """Without a `window`, it is the most that the model takes, up to `longest`."""
        try:
            with _quiet():
                model, loading = transformers.AutoModel.from_pretrained(
                    name,
                    revision=revision,
                    dtype=torch.float32,
                    trust_remote_code=False,
                    output_loading_info=True,
                )
                tokenizer: Any = transformers.AutoTokenizer.from_pretrained(
                    name, revision=revision, trust_remote_code=False
                )
            longest = min(longest, tokenizer.model_max_length, _longest_input(model))
            serialised = tokenizer.backend_tokenizer.to_str()
        except Exception as error:  # transformers, the hub and its HTTP library share no base
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(
                f"cannot load the encoder {os.fspath(name)!r} ({cause}); check the name and the "
                "network, or give a folder that `save_pretrained` wrote"
            ) from None
        encoder = cls(model, serialised, window or longest)
        used = set(encoder.parameters())  # not a pooler's, nor a decoder's
        weights = model.named_parameters(remove_duplicate=False)
        if lacking := [
            key for key, own in weights if own in used and key in loading["missing_keys"]
        ]:
            raise ModelError(
                f"cannot load the encoder {os.fspath(name)!r}: it lacks {len(lacking)} of the "
                f"tensors that its configuration needs, such as {lacking[0]}"
            )
        return encoder

    @classmethod
    def from_stored(cls, stored: StoredModel, device: str) -> "Encoder":
        """The encoder in the folder of a BertExt or a matcher, ready to predict."""
        window = positive_int("window", stored.config.get("window"))
        try:
            config = transformers.AutoConfig.for_model(**stored.config["encoder"])
            model = transformers.AutoModel.from_config(config, trust_remote_code=False)
            encoder = cls(model.float(), stored.tokenizer or "", window)
        except InputError:
            raise
        except Exception as error:  # each model checks its configuration in its own way
            raise ModelError(f"its encoder is not valid: {error!r}") from None
        own = {n.removeprefix(PREFIX): t for n, t in stored.tensors.items() if n.startswith(PREFIX)}
        load_weights(encoder.model, own)
        return encoder.to(torch_device(device)).eval()

    def as_config(self) -> dict[str, Any]:
        described = self._config.to_dict()
        described.pop("_name_or_path", None)
        return {"window": self.framer.window, "encoder": described}

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @torch.inference_mode()
    def states(self, windows: Sequence[Window], threads: int) -> Iterator[tuple[int, Floats]]:
        """Each window's number and its states. PyTorch has its own count of threads."""
        for rows, states, _ in self.read(windows):
            for row, own in zip(rows, states.cpu().numpy(), strict=True):
                yield row, own[: len(windows[row])]

    def read_spans(self, text: str, spans: Sequence[tuple[int, int]]) -> Tensor:
        """For each span of characters, the mean state of the tokens that overlap it."""
        (windows, offsets), found = self.framer.located(text), {}
        for rows, states, _ in self.read(windows):
            for row, own in zip(rows, states, strict=True):
                found[row] = own[: len(windows[row])][self.framer.inside]
        tokens = torch.cat([found[row] for row in range(len(windows))])
        starts, ends = torch.tensor(offsets).reshape(-1, 2).T.contiguous()
        lows, highs = torch.tensor(spans).T.contiguous()
        firsts = torch.searchsorted(ends, lows, right=True).tolist()
        lasts = torch.searchsorted(starts, highs).tolist()
        ranges = zip(firsts, lasts, strict=True)
        return torch.stack(
            [tokens[first:last].sum(0) / max(1, last - first) for first, last in ranges]
        )

    def read(self, windows: Sequence[Sequence[int]]) -> Iterator[tuple[list[int], Tensor, Tensor]]:
        """Batches of similar lengths: their places in `windows`, their states, and their mask."""
        waiting = sorted(range(len(windows)), key=lambda index: -len(windows[index]))
        at, padding = 0, getattr(self._config, "pad_token_id", None) or 0
        while at < len(waiting):
            length = len(windows[waiting[at]])
            rows = waiting[at : at + max(1, _TOKENS_AT_ONCE[self.device.type] // length)]
            rows = [row for row in rows if len(windows[row]) >= (1 - _MOST_PADDING) * length]
            at += len(rows)
            ids = [[*windows[row], *[padding] * (length - len(windows[row]))] for row in rows]
            lengths = torch.tensor([len(windows[row]) for row in rows])
            mask = (torch.arange(length) < lengths[:, None]).to(self.device)
            inputs = torch.tensor(ids, device=self.device)
            yield rows, self.model(input_ids=inputs, attention_mask=mask.long())[0], mask


def load_weights(network: nn.Module, tensors: Tensors) -> None:
    try:
        network.load_state_dict({k: torch.from_numpy(v) for k, v in tensors.items()})
    except RuntimeError as error:
        cause = str(error).split("\n\t")[1][:300]
        raise ModelError(f"the weights do not fit the configuration: {cause}") from None


def _longest_input(model: Any) -> int:
    """RoBERTa and its kin number their positions from after the padding token."""
    table = getattr(getattr(model, "embeddings", None), "position_embeddings", None)
    skipped = getattr(table, "padding_idx", None)
    positions: int = getattr(model.config, "max_position_embeddings", 2**20)
    return positions - (0 if skipped is None else int(skipped) + 1)


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    """Without the report of the pretraining heads that an encoder leaves unused."""
    log = transformers.utils.logging
    level, bars = log.get_verbosity(), log.is_progress_bar_enabled()
    log.set_verbosity_error()
    log.disable_progress_bar()
    try:
        yield
    finally:
        log.set_verbosity(level)
        if bars:
            log.enable_progress_bar()
