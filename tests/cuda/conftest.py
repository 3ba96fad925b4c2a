"""These tests run on a GPU, or on a build with FACTSUM_CUDA=EMULATED. They need no torch."""

import os

import pytest

from factsum import _gpu
from factsum.errors import DeviceError


@pytest.fixture(scope="session")
def gpu():
    try:
        return _gpu.kernels("cuda")
    except DeviceError as error:
        if os.environ.get("FACTSUM_REQUIRE_CUDA"):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def scale(gpu):
    """A factor on the inputs' sizes: 1 on the small emulated GPU and under compute-sanitizer."""
    return 1 if "emulated" in gpu.name or os.environ.get("FACTSUM_SMALL_TESTS") else 40


@pytest.fixture
def cramped(gpu, monkeypatch):
    """Makes "cuda" a GPU with only so many bytes free."""

    def cramped(size):
        small = type(gpu)(0, size)
        monkeypatch.setattr(_gpu, "_open", lambda _: small)

    return cramped
