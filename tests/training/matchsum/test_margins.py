from math import comb

import pytest
import torch

from factsum.summarization.presets import PRESETS
from factsum.training.loop import Run
from factsum.training.summarizer.margins import margin_loss


def loss(rows, references, counts):
    table = torch.tensor(rows, dtype=torch.float64, requires_grad=True)
    present = torch.arange(table.shape[1]) < torch.tensor(counts)[:, None]
    value = margin_loss(table, torch.tensor(references), present)
    value.backward()
    return value.item(), table.grad


def test_both_losses_worked_out_by_hand():
    # L1: 0.5, 0.7 and 0.6 against 0.65 give (0 + 0.05 + 0) / 3.
    # Gap 1: (0.7 - 0.5 + 0.01 + 0) / 2 = 0.105. Gap 2: 0.6 - 0.5 + 0.02 = 0.12.
    assert loss([[0.5, 0.7, 0.6]], [0.65], [3])[0] == pytest.approx(0.05 / 3 + 0.105 + 0.12)


def test_the_margin_grows_with_the_gap():
    assert loss([[0.4] * 4], [0.4], [4])[0] == pytest.approx(0.01 + 0.02 + 0.03, abs=1e-7)
    assert loss([[0.5, 0.48, 0.46]], [0.9], [3])[0] == 0


def test_padding_counts_for_nothing():
    # The second document has L1 = (0.1 + 0.3) / 2, and one pair of 0.2 + 0.01.
    value, gradient = loss([[0.5, 0.7, 0.6], [0.2, 0.4, torch.nan]], [0.65, 0.1], [3, 2])
    assert value == pytest.approx((0.05 / 3 + 0.225 + 0.2 + 0.21) / 2)
    assert gradient[1, 2] == 0
    assert loss([[0.9, 5.0]], [0.5], [1])[0] == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("step", "rate"), [(1, 2e-9), (5000, 1e-5), (10_000, 2e-5), (40_000, 1e-5)]
)
def test_the_papers_schedule(tmp_path, step, rate):
    run = Run(tmp_path, 1, 2e-3, 32, 0, 1, False, warm_up=10_000)
    assert run.rate(step, 50_000) == pytest.approx(rate)


def test_the_presets_make_the_papers_candidate_counts():
    counts = {name: sum(comb(p.ext, size) for size in p.sel) for name, p in PRESETS.items()}
    assert counts == {
        "cnndm": 20,
        "xsum": 15,
        "reddit": 15,
        "wikihow": 16,
        "pubmed": 7,
        "multinews": 10,
    }
