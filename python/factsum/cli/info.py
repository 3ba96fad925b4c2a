"""`factsum info`."""

import importlib.metadata
import platform

import factsum
from factsum import _core, _gpu
from factsum._arguments import thread_count
from factsum.models.folder import bundled_models


def info() -> None:
    """Show the version, the bundled models and the usable hardware."""
    try:
        torch = importlib.metadata.version("torch")
    except importlib.metadata.PackageNotFoundError:
        torch = "not installed"
    facts = {
        "factsum": factsum.__version__,
        "python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
        "instruction set": f"{_core.chosen_isa()} (of {', '.join(_core.available_isas())})",
        "threads": thread_count(None),
        **_gpu.describe(),
        "summarizers": ", ".join(bundled_models("summarizer")),
        "rankers": ", ".join(bundled_models("ranker")),
        "editors": ", ".join(bundled_models("editor")),
        "readers": ", ".join(bundled_models("reader")),
        "torch": torch,
    }
    for name, value in facts.items():
        print(f"{name + ':':<17}{value}")
