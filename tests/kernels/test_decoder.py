import random

import numpy as np
import pytest
import torch

import factsum
from factsum import Action
from factsum.editing.decoding import NativeDecoder
from factsum.editing.vocabulary import Encoded
from factsum.training.editor.greedy import TorchDecoder
from factsum.training.editor.loss import Lesson, negative_log_likelihood
from factsum.training.editor.network import Network, Sizes
from factsum.training.loop import stored_tensors

WORDS, WRITABLE = 50, 21
SIZES = [Sizes(5, 6, 7, 1), Sizes(19, 34, 67, 2), Sizes(32, 32, 64, 3)]


def random_weights(sizes, rounded=True):
    """Weights large enough that all three actions, and both kinds of word, occur."""
    torch.manual_seed(0)
    network = Network(WORDS, WRITABLE, sizes)
    with torch.no_grad():
        for name, weight in network.named_parameters():
            weight *= 8 if name.startswith(("action", "word", "copy_vector")) else 2
    if rounded:
        return stored_tensors(network)
    return {name: value.numpy() for name, value in network.state_dict().items()}


def random_batch(count, longest=30):
    chance = random.Random(1)

    def ids(low, high):
        return chance.choices(range(WORDS), k=chance.randint(low, high))

    return [
        Encoded(ids(1, longest), [ids(3, 6) for _ in range(chance.randint(1, 20))])
        for _ in range(count)
    ]


@pytest.mark.parametrize("rounded", [True, False])
@pytest.mark.parametrize("sizes", SIZES)
def test_native_equals_torch(isa, sizes, rounded):
    tensors, batch = random_weights(sizes, rounded), random_batch(150)
    native = NativeDecoder(tensors, 2)(batch, 4)
    reference = TorchDecoder(Network.from_tensors(tensors))(batch, 4)
    steps = [step for draft in native for step in draft]
    assert {step[0] for step in steps} == {0, 1, 2}
    for ours, theirs in zip(native, reference, strict=True):
        assert [step[:3] for step in ours] == [step[:3] for step in theirs]
        assert [step[3] for step in ours] == pytest.approx([step[3] for step in theirs], abs=1e-3)


def test_threads_and_batch_mates_change_no_bit(isa):
    tensors, batch = random_weights(SIZES[1]), random_batch(200)
    together = NativeDecoder(tensors, 1)(batch, 4)
    assert NativeDecoder(tensors, 3)(batch, 4) == together
    decoder = NativeDecoder(tensors, 1)
    for size in (1, 2, 3, 5):
        assert decoder(batch[:size], 4) == together[:size]
    assert decoder([]) == []


def test_int8_stays_near_float_in_any_batch(int8_isa):
    tensors, batch = random_weights(SIZES[1]), random_batch(200, longest=4)
    expected, decoder = NativeDecoder(tensors, 1)(batch, 2), NativeDecoder(tensors, 3, int8=True)
    found = decoder(batch, 2)
    assert found != expected
    same = [[s[:3] for s in a] == [s[:3] for s in b] for a, b in zip(found, expected, strict=True)]
    assert np.mean(same) > 0.9
    assert [decoder([item], 2)[0] for item in batch] == found


@pytest.mark.parametrize("favourite", [Action.GEN, Action.DROP])
def test_every_draft_is_read_to_its_end(favourite):
    tensors = random_weights(SIZES[0])
    tensors["decide.weight"][:], tensors["decide.bias"][:] = 0, 1
    tensors["action.weight"][:] = (np.arange(3) == favourite)[:, None]
    item = Encoded([3, 4, 5], [[1, 1, 1]])
    expected = [2, 2, 0] * 3 if favourite == Action.GEN else [1, 1, 0]
    for decoder in (NativeDecoder(tensors, 1), TorchDecoder(Network.from_tensors(tensors))):
        assert [step[0] for step in decoder([item], 2)[0]] == expected


def test_the_loss_is_the_likelihood_that_decoding_reports():
    tensors, batch = random_weights(SIZES[1]), random_batch(60, longest=6)
    lessons, expected = [], 0.0
    for item, steps in zip(batch, NativeDecoder(tensors, 1)(batch, 30), strict=True):
        actions = [step[0] for step in steps]
        if bytes([Action.GEN] * 30) not in bytes(actions):  # the loss knows no cap
            words = [step[1] for step in steps if step[0] == Action.GEN]
            lessons.append(Lesson(item, np.array(actions, np.int8), words))
            expected -= sum(np.log(step[3]) for step in steps)
    assert len(lessons) > 10
    loss = negative_log_likelihood(Network.from_tensors(tensors).eval(), lessons)
    assert loss.item() == pytest.approx(expected / len(lessons), rel=1e-4)


@pytest.mark.parametrize(
    ("item", "message"),
    [
        (Encoded([WORDS], [[0, 0, 0]]), "outside the model's vocabulary"),
        (Encoded([0], [[0, -1, 0]]), "outside the model's vocabulary"),
        (Encoded([], [[0, 0, 0]]), "end marker"),
        (Encoded([0], []), "null row"),
        (Encoded([0], [[0, 0]]), "a subject, a predicate and an object"),
    ],
)
def test_bad_ids_are_refused(item, message):
    with pytest.raises(factsum.FactsumError, match=message):
        NativeDecoder(random_weights(SIZES[0]), 1)([item])


def test_every_tensor_is_checked():
    tensors = random_weights(SIZES[1])
    for name, tensor in tensors.items():
        with pytest.raises(factsum.FactsumError, match="tensor"):
            NativeDecoder(tensors | {name: tensor[..., 1:]}, 1)
        with pytest.raises(factsum.FactsumError, match="tensor"):
            NativeDecoder({key: value for key, value in tensors.items() if key != name}, 1)


def test_an_unknown_instruction_set_is_refused(monkeypatch):
    monkeypatch.setenv("FACTSUM_ISA", "mmx")
    with pytest.raises(factsum.FactsumError, match="runs only: baseline"):
        NativeDecoder(random_weights(SIZES[0]), 1)
