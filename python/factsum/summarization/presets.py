"""MatchSum's settings for its six data sets (Zhong et al., 2020)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from factsum._arguments import as_tuple, positive_int
from factsum.errors import InputError


@dataclass(frozen=True)
class Preset:
    ext: int  # sentences left after pruning
    sel: tuple[int, ...]  # the sizes of a candidate, ascending
    size: int  # sentences in Lead, in an extractor's summary, and in the pearl analysis

    @classmethod
    def of(cls, values: object) -> "Preset":
        """From a model's configuration, or from options."""
        if not isinstance(values, Mapping):
            raise InputError("the preset must give ext, sel and size")
        sel = {positive_int("sel", size) for size in as_tuple("sel", values.get("sel"))}
        ext, size = (positive_int(name, values.get(name)) for name in ("ext", "size"))
        if not sel or max(sel) > ext:
            raise InputError(f"sel must hold sizes from 1 to ext ({ext}), not {sorted(sel)}")
        return cls(ext, tuple(sorted(sel)), size)

    def as_config(self) -> dict[str, Any]:
        return {"ext": self.ext, "sel": list(self.sel), "size": self.size}

    def sizes(self, pool: int) -> tuple[int, ...]:
        """A pool that is too small for any size in `sel` is its own only candidate."""
        return tuple(size for size in self.sel if size <= pool) or (pool,) * (pool > 0)


PRESETS = {
    "cnndm": Preset(5, (2, 3), 3),
    "xsum": Preset(5, (1, 2), 2),
    "reddit": Preset(5, (1, 2), 2),
    "wikihow": Preset(5, (3, 4, 5), 4),
    "pubmed": Preset(7, (6,), 6),
    "multinews": Preset(10, (9,), 9),
}
