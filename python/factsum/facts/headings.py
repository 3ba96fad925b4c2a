"""What the name of a column or a key says about its job."""

import functools
import re


@functools.lru_cache(4096)
def folded(name: str) -> str:
    """The same for "Unit Price", "unit_price" and "unitPrice"."""
    return re.sub(r"[\s_.:-]+", "", name).casefold()
