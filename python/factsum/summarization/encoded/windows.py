"""From texts to the windows of tokens that an encoder reads."""

from collections.abc import Sequence

import tokenizers

from factsum.errors import InputError, ModelError

SHORTEST_WINDOW = 8

Window = list[int]


class Framer:
    """`tokenizer` is the text of a tokenizer.json. The encoder has `rows` words in its table, and
    takes up to `longest` tokens.
    """

    def __init__(self, tokenizer: str, window: int, longest: int, rows: int) -> None:
        if not SHORTEST_WINDOW <= window <= longest:
            raise InputError(
                f"the window must be {SHORTEST_WINDOW} to {longest} tokens, not {window}"
            )
        self.tokenizer_json, self.window = tokenizer, window
        try:
            self._tokenizer = tokenizers.Tokenizer.from_str(tokenizer)
        except Exception as error:  # the library raises nothing narrower
            raise ModelError(f"its tokenizer is not valid: {error}") from None
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a text is text
        added = self._tokenizer.get_added_tokens_decoder()
        unused = {number for number, token in added.items() if token.special}
        size = 1 + max(set(self._tokenizer.get_vocab().values()) - unused, default=0)
        if size > rows:
            raise ModelError(f"the tokenizer has {size} entries, but the weights have {rows}")
        try:
            probe = self._tokenizer.encode("a")
            own = [at for at, special in enumerate(probe.special_tokens_mask) if not special]
            before, self._closer = probe.ids[: own[0]], probe.ids[own[-1] + 1 :]
        except Exception as error:  # as above
            raise ModelError(f"its tokenizer is not valid: it cannot read 'a' ({error})") from None
        self._opener = before or self._closer  # T5 has no opening token
        if not self._opener:
            raise ModelError("its tokenizer adds no marker token, so it is not a text encoder")
        self.inside = slice(len(self._opener), -len(self._closer) or None)  # a window's own tokens

    def frame(self, texts: Sequence[str]) -> list[list[Window]]:
        """Each text's tokens, in as few even parts as fit the window, each between its markers."""
        texts = [text.encode("utf-8", "replace").decode() for text in texts]  # lone surrogates
        return [
            self._cut(self._tokenizer.encode(text, add_special_tokens=False).ids) for text in texts
        ]

    def located(self, text: str) -> tuple[list[Window], list[tuple[int, int]]]:
        """One text's windows, and the characters of each token that is no marker."""
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        return self._cut(encoding.ids), encoding.offsets

    def _cut(self, ids: list[int]) -> list[Window]:
        parts = max(1, -(-len(ids) // (self.window - len(self._opener) - len(self._closer))))
        cuts = (ids[len(ids) * p // parts : len(ids) * (p + 1) // parts] for p in range(parts))
        return [[*self._opener, *cut, *self._closer] for cut in cuts]
