"""Pictures of the pearl analysis."""

import io
from collections.abc import Sequence
from pathlib import Path

from factsum.errors import InputError, require_extra
from factsum.io.files import writing
from factsum.summarization.pearls import Findings

_BINS = ((1, 1), (2, 2), (3, 5), (6, 10), (11, 20), (21, 100), (101, None))
_FORMATS = ("svg", "png", "pdf")


def z_shares(findings: Sequence[Findings]) -> dict[str, float]:
    """The percentage of documents in each range of z."""
    shares = {}
    for low, high in _BINS:
        name = f"{low}" if low == high else f"{low}-{high}" if high else f">{low - 1}"
        shares[name] = 100 * sum(low <= f.z <= (high or f.z) for f in findings) / len(findings)
    return shares


def check_plot(path: Path) -> None:
    require_extra("plot", "--plot", "matplotlib")
    if path.suffix[1:].lower() not in _FORMATS:
        raise InputError(f"{path}: a plot's name must end in .svg, .png or .pdf")


def plot(corpora: dict[str, list[Findings]], path: Path) -> None:
    """A column for each corpus: the distribution of z, and that of the inherent gap."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(1 + 2.4 * len(corpora), 5), layout="constrained")
    ranks, gaps = figure.subplots(2, len(corpora), sharey="row", squeeze=False)
    for (name, findings), upper, lower in zip(corpora.items(), ranks, gaps, strict=True):
        shares = z_shares(findings)
        upper.bar(list(shares), list(shares.values()), color=["C1"] + ["C0"] * (len(shares) - 1))
        upper.set_title(name, parse_math=False)
        upper.set_xlabel("z of the best summary")
        upper.tick_params("x", labelrotation=60)
        values = [100 * (f.g_sum - f.g_sen) for f in findings]
        lower.hist(values, 15, weights=[100 / len(values)] * len(values))
        lower.axvline(sum(values) / len(values), color="C1")
        lower.set_xlabel("inherent gap, and its mean")
    for axes in (ranks[0], gaps[0]):
        axes.set_ylabel("% of documents")
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower())
    with writing(path) as file:
        file.write(picture.getvalue())
