"""Any Hugging Face text encoder, with its tokenizer and the longest input that it takes."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from typing import Any

import tokenizers
import torch
import transformers
from torch import Tensor, nn

from factsum._arguments import positive_int
from factsum.errors import InputError, ModelError
from factsum.models.folder import StoredModel

_SHORTEST_WINDOW = 8
_TOKENS_AT_ONCE = {"cpu": 2048, "cuda": 32768}
_MOST_PADDING = 0.25  # of a row in a batch


class Encoder(nn.Module):
    def __init__(self, model: Any, tokenizer: str, window: int) -> None:
        super().__init__()
        self._config, self.tokenizer_json = model.config, tokenizer
        self.model = model.get_encoder() if model.config.is_encoder_decoder else model
        if getattr(self.model, "pooler", None) is not None:
            self.model.pooler = None  # nothing reads it
        self.width: int = model.config.hidden_size
        self.window = window
        if not _SHORTEST_WINDOW <= window <= (longest := _longest_input(self.model)):
            raise InputError(
                f"the window must be {_SHORTEST_WINDOW} to {longest} tokens, not {window}"
            )

        self._tokenizer = tokenizers.Tokenizer.from_str(tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a text is text
        added = self._tokenizer.get_added_tokens_decoder()
        unused = {number for number, token in added.items() if token.special}
        size = 1 + max(set(self._tokenizer.get_vocab().values()) - unused)
        if size > model.config.vocab_size:
            raise ModelError(
                f"the tokenizer has {size} entries, but the weights have {model.config.vocab_size}"
            )
        probe = self._tokenizer.encode("a")
        own = [at for at, special in enumerate(probe.special_tokens_mask) if not special]
        before, self._closer = probe.ids[: own[0]], probe.ids[own[-1] + 1 :]
        self._opener = before or self._closer  # T5 has no opening token
        if not self._opener:
            raise ModelError("its tokenizer adds no marker token, so it is not a text encoder")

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
    def shaped_like(cls, stored: StoredModel) -> "Encoder":
        """The encoder that `stored` describes, without its weights."""
        window = positive_int("window", stored.config.get("window"))
        try:
            config = transformers.AutoConfig.for_model(**stored.config["encoder"])
            model = transformers.AutoModel.from_config(config, trust_remote_code=False)
            return cls(model.float(), stored.tokenizer or "", window)
        except InputError:
            raise
        except Exception as error:  # each model checks its configuration in its own way
            raise ModelError(f"its encoder or tokenizer is not valid: {error!r}") from None

    def as_config(self) -> dict[str, Any]:
        described = self._config.to_dict()
        described.pop("_name_or_path", None)
        return {"window": self.window, "encoder": described}

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def frame(self, texts: Sequence[str]) -> list[list[list[int]]]:
        """Each text's tokens, in as few even parts as fit the window, each between its markers."""
        texts = [text.encode("utf-8", "replace").decode() for text in texts]  # lone surrogates
        encodings = self._tokenizer.encode_batch_fast(texts, add_special_tokens=False)
        return [self._cut(encoding.ids) for encoding in encodings]

    def _cut(self, ids: list[int]) -> list[list[int]]:
        parts = max(1, -(-len(ids) // (self.window - len(self._opener) - len(self._closer))))
        cuts = (ids[len(ids) * p // parts : len(ids) * (p + 1) // parts] for p in range(parts))
        return [[*self._opener, *cut, *self._closer] for cut in cuts]

    def read_spans(self, text: str, spans: Sequence[tuple[int, int]]) -> Tensor:
        """For each span of characters, the mean state of the tokens that overlap it."""
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        windows, found = self._cut(encoding.ids), {}
        for rows, states, _ in self.read(windows):
            for row, own in zip(rows, states, strict=True):
                found[row] = own[len(self._opener) : len(windows[row]) - len(self._closer)]
        tokens = torch.cat([found[row] for row in range(len(windows))])
        starts, ends = torch.tensor(encoding.offsets).reshape(-1, 2).T.contiguous()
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


def load_weights(network: nn.Module, stored: StoredModel) -> None:
    try:
        network.load_state_dict({k: torch.from_numpy(v) for k, v in stored.tensors.items()})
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
