import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import factsum
from factsum import Action
from factsum.editing.decoding import NativeDecoder
from factsum.editing.vocabulary import Encoded
from factsum.models.folder import load_model

pytestmark = pytest.mark.usefixtures("gpu")
WORDS, WRITABLE = 50, 21


def random_weights(e, b, s, layers):
    """Of these embedding, buffer and stream sizes; large enough that every choice occurs."""
    shapes = {
        "embedding.weight": (WORDS, e), "memory.weight": (b, 3 * e), "memory.bias": (b,),
        "start.weight": (s, 2 * b), "start.bias": (s,), "attend.weight": (b, s + 2 * b),
        "attention_vector.weight": (1, b), "decide.weight": (s, s + 2 * b), "decide.bias": (s,),
        "action.weight": (3, s), "stream.weight_ih": (4 * s, 2 * b), "stream.bias_ih": (4 * s,),
        "stream.weight_hh": (4 * s, s), "stream.bias_hh": (4 * s,), "feed.weight": (b, e),
        "word.weight": (WRITABLE, s), "copy.weight": (b, s + b), "copy_vector.weight": (1, b),
        "gate.weight": (1, s), "gate.bias": (1,),
    }  # fmt: skip
    for layer in range(layers):
        for way in (f"l{layer}", f"l{layer}_reverse"):
            shapes[f"buffer.weight_ih_{way}"] = (2 * b, b if layer else e)
            shapes[f"buffer.weight_hh_{way}"] = (2 * b, b // 2)
            shapes[f"buffer.bias_ih_{way}"] = shapes[f"buffer.bias_hh_{way}"] = (2 * b,)
    chance = np.random.default_rng(0)

    def spread(name, shape):
        if len(shape) == 1 or name == "embedding.weight":
            return 0.1 if len(shape) == 1 else 1
        return (5 if name.startswith(("action", "word", "copy_vector")) else 1.5) / shape[1] ** 0.5

    return {n: chance.normal(0, spread(n, s), s).astype(np.float32) for n, s in shapes.items()}


def random_batch(count, longest=9, rows=12):
    chance = random.Random(1)

    def ids(low, high):
        return chance.choices(range(WORDS), k=chance.randint(low, high))

    return [
        Encoded(ids(1, longest), [ids(3, 6) for _ in range(chance.randint(1, rows))])
        for _ in range(count)
    ]


def assert_close(tensors, batch, max_run=3):
    """A draft may part ways only at a step where both devices are equally sure of their choice."""
    found = NativeDecoder(tensors, 1, "cuda")(batch, max_run)
    parted = 0
    for ours, theirs in zip(found, NativeDecoder(tensors, 2)(batch, max_run), strict=True):
        for own, their in zip(ours, theirs, strict=True):
            if own[0] == their[0] or Action.GEN not in (own[0], their[0]):
                assert own[3] == pytest.approx(their[3], abs=1e-3)
            if own[:3] != their[:3]:
                parted += 1
                break
    assert parted <= len(batch) // 500
    return [step for steps in found for step in steps]


@pytest.mark.parametrize("sizes", [(5, 6, 7, 1), (19, 34, 21, 2), (16, 16, 32, 3)])
def test_steps_equal_the_cpus(scale, sizes):
    steps = assert_close(random_weights(*sizes), random_batch(80 * scale * (1 + (scale > 1))))
    assert {step[0] for step in steps} == {0, 1, 2}
    assert {step[2] >= 0 for step in steps if step[0] == Action.GEN} == {False, True}


def test_a_model_wider_than_shared_memory(scale):
    sizes = (180, 256, 8, 1) if scale == 1 else (300, 300, 600, 2)
    assert_close(random_weights(*sizes), random_batch(3 * scale, longest=3 * scale, rows=3), 1)


def test_long_drafts_and_large_memories(scale):
    assert_close(random_weights(5, 6, 7, 1), random_batch(2, longest=50 * scale, rows=150 * scale))


def test_batch_mates_and_free_memory_change_no_bit(cramped, scale):
    tensors, batch = random_weights(5, 6, 7, 1), random_batch(34 * scale, longest=5)
    decoder = NativeDecoder(tensors, 1, "cuda")
    together = decoder(batch, 2)
    for size in (0, 1, 7 * scale, 15 * scale):
        assert decoder(batch[:size], 2) == together[:size]
    cramped(50_000)
    assert NativeDecoder(tensors, 1, "cuda")(batch, 2) == together


@pytest.mark.parametrize("favourite", [Action.GEN, Action.DROP])
def test_every_draft_is_read_to_its_end(favourite):
    tensors = random_weights(5, 6, 7, 1)
    tensors["decide.weight"][:], tensors["decide.bias"][:] = 0, 1
    tensors["action.weight"][:] = (np.arange(3) == favourite)[:, None]
    (steps,) = NativeDecoder(tensors, 1, "cuda")([Encoded([3, 4, 5], [[1, 1, 1]])], 2)
    assert [step[0] for step in steps] == ([2, 2, 0] * 3 if favourite == Action.GEN else [1, 1, 0])


def test_ties_go_to_keep_and_to_the_first_word():
    tensors = random_weights(5, 6, 7, 1)
    tensors["action.weight"][:] = 0
    assert {step[0] for step in assert_close(tensors, random_batch(3))} == {Action.KEEP}
    tensors["decide.weight"][:], tensors["decide.bias"][:], tensors["action.weight"][2] = 0, 1, 1
    tensors["word.weight"][:], tensors["gate.bias"][:] = 0, 30
    assert {step[1] for step in assert_close(tensors, random_batch(3), 1)} == {-1, 0}


def test_the_bundled_model(scale):
    assert_close(load_model("small", "editor").tensors, random_batch(2 * scale, 3 * scale, 4), 1)


def test_several_python_threads(scale):
    decoder, batch = NativeDecoder(random_weights(5, 6, 7, 1), 1, "cuda"), random_batch(3 * scale)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(decoder, [batch] * 3, [2] * 3)) == [decoder(batch, 2)] * 3


def test_bad_input_never_reaches_the_gpu():
    tensors = random_weights(5, 6, 7, 1)
    with pytest.raises(factsum.FactsumError, match="outside the model's vocabulary"):
        NativeDecoder(tensors, 1, "cuda")([Encoded([WORDS], [[0, 0, 0]])])
    with pytest.raises(factsum.FactsumError, match=r"tensor 'gate\.weight'"):
        NativeDecoder(tensors | {"gate.weight": tensors["action.weight"]}, 1, "cuda")
    with pytest.raises(factsum.FactsumError, match="'cuda:99' is not available: the driver finds"):
        NativeDecoder(tensors, 1, "cuda:99")


def test_an_edit_of_raw_text():
    pytest.importorskip("sentencex")
    facts = [("Ada Byrne", "birth place", "Cork"), ("Ada Byrne", "spouse", "Tom Hill")]
    ours, theirs = (
        factsum.Editor.load(device=device).edit_batch(["Ada Byrne was born in Cork."], [facts])
        for device in ("cuda", "cpu")
    )
    assert "Tom Hill" in ours[0].text
    assert ours[0].text == theirs[0].text
