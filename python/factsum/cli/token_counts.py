"""A model's count of tokens, for `--max-tokens`."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from factsum.errors import InputError
from factsum.models.folder import TOKENIZER, fetch_from_hub

if TYPE_CHECKING:
    from tokenizers import Tokenizer


@dataclass(frozen=True)
class TokenCount:
    """It goes to a job's workers as its name. A model's opening and closing marks do not count."""

    name: str  # a tokenizer.json, its folder, or a Hugging Face id

    @classmethod
    def of(cls, max_tokens: int | None, tokenizer: str | None) -> "TokenCount | None":
        if (max_tokens is None) != (tokenizer is None):
            raise InputError("--max-tokens and --tokenizer go together")
        if tokenizer is None:
            return None
        _opened(tokenizer)
        return cls(str(Path(tokenizer).resolve()) if Path(tokenizer).exists() else tokenizer)

    def __call__(self, text: str) -> int:
        valid = text.encode(errors="replace").decode()
        return len(_opened(self.name).encode(valid, add_special_tokens=False))


@functools.cache
def _opened(name: str) -> "Tokenizer":
    from factsum.models.hub import read_tokenizer

    path = Path(name)
    if not (path.exists() or path.suffix == ".json"):
        path = fetch_from_hub(name, TOKENIZER)
    return read_tokenizer(path / TOKENIZER if path.is_dir() else path)
