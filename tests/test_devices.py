"""What happens without a GPU. tests/cuda has the tests that need one."""

import sys
from types import SimpleNamespace

import pytest

import factsum
from factsum import _gpu
from factsum.errors import DeviceError

ON_CUDA = {
    "align": lambda device: factsum.align([], [], device=device),
    "align_batch": lambda device: factsum.align_batch([], [], device=device),
    "candidates": lambda device: factsum.candidates([], "", device=device),
    "candidates_batch": lambda device: factsum.candidates_batch([], [], device=device),
    "editor": lambda device: factsum.Editor.load(device=device),
    "torch editor": lambda device: factsum.Editor.load(backend="torch", device=device),
}
CPU_ONLY = {
    "rouge": lambda device: factsum.rouge([], [], device=device),
    "oracle": lambda device: factsum.oracle([], "", device=device),
    "summarizer": lambda device: factsum.Summarizer.load(device=device),
}


@pytest.mark.parametrize("call", ON_CUDA)
def test_an_absent_gpu_is_an_error(call):
    with pytest.raises(
        factsum.FactsumError, match=r"'cuda:77' is not available: .*(driver|CUDA|GPU)"
    ):
        ON_CUDA[call]("cuda:77")


@pytest.mark.parametrize("call", CPU_ONLY)
def test_work_without_a_kernel_is_not_run_on_the_cpu_instead(call):
    with pytest.raises(factsum.FactsumError, match="has no CUDA kernel"):
        CPU_ONLY[call]("cuda")


@pytest.mark.parametrize("device", ["gpu", "cuda:", "cuda:-1", "CPU", None, 0])
def test_an_unknown_device(device):
    for call in (ON_CUDA | CPU_ONLY).values():
        with pytest.raises(ValueError, match="use 'cpu', 'cuda' or 'cuda:N'"):
            call(device)


def test_a_build_without_cuda(run, examples, monkeypatch):
    monkeypatch.setitem(sys.modules, "factsum._cuda", None)
    _gpu._open.cache_clear()
    code, _, err = run(
        "edit", examples / "draft.txt", "--facts", examples / "facts.csv", "--device", "cuda"
    )
    assert code == 2 and "built without CUDA; install it again with nvcc" in err
    assert "not built" in run("info").out


def test_info_lists_the_gpus_that_open_beside_one_that_does_not(run, monkeypatch):
    def open_gpu(number, /):
        if number == 0:
            raise DeviceError("K80 (sm_37) is older than sm_75")
        return SimpleNamespace(name="T4 (sm_75)", memory=2**34)

    module = SimpleNamespace(build=lambda: "CUDA 13.0", count=lambda: 2, Gpu=open_gpu)
    monkeypatch.setitem(sys.modules, "factsum._cuda", module)
    monkeypatch.setattr(_gpu, "_open", _gpu._open.__wrapped__)
    assert (
        "cuda:0 cannot be used: K80 (sm_37) is older than sm_75; cuda:1 is T4 (sm_75), 16 GiB"
        in run("info").out
    )
