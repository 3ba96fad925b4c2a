import functools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
import transformers

from factsum.errors import InputError, ModelError
from factsum.models.encoder import Encoder, quantised

WORDS, TYPES, POSITIONS = 150, 8, 112
# model_type, width, heads, inner width
SHAPES = [
    ("bert", 64, 2, 128),
    ("bert", 69, 3, 75),
    ("bert", 5, 5, 3),
    ("roberta", 74, 2, 97),
    ("xlm-roberta", 16, 1, 32),
]
BERT, ROBERTA = SHAPES[1], SHAPES[3]
TABLE, QUERY = "embeddings.word_embeddings.weight", "encoder.layer.1.attention.self.query.weight"


@functools.cache
def random_model(family, width, heads, inner):
    """A config, and weights large enough for sharp attention and for both tails of GELU."""
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=WORDS,
        type_vocab_size=TYPES,
        max_position_embeddings=POSITIONS,
        hidden_size=width,
        num_attention_heads=heads,
        intermediate_size=inner,
        num_hidden_layers=2,
        layer_norm_eps=1e-12 if family == "bert" else 1e-2,
    )
    chance, tensors = np.random.default_rng(0), {}
    for name, tensor in transformers.AutoModel.from_config(config).state_dict().items():
        spread = 1.5 / tensor.shape[1] ** 0.5 if tensor.ndim == 2 else 0.3
        mean = 1 if name.endswith("LayerNorm.weight") else 0
        tensors[name] = chance.normal(mean, spread, tensor.shape).astype(np.float32)
    return config.to_dict(), tensors


def random_batch(lengths):
    chance = np.random.default_rng(1)
    return [[chance.integers(top, size=n).tolist() for n in lengths] for top in (WORDS, TYPES)]


def assert_like_transformers(encoder, config, tensors):
    model = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(**config))
    model.load_state_dict({name: torch.tensor(tensor) for name, tensor in tensors.items()})
    model.double().eval()
    ids, types = random_batch([1, 2, 3, 7, 32, 33, 49, encoder.longest])
    ids[3][2] = config["pad_token_id"]  # which RoBERTa's positions pass over
    for found, words, kinds in zip(encoder.states(ids, types), ids, types, strict=True):
        with torch.no_grad():
            expected = model(torch.tensor([words]), token_type_ids=torch.tensor([kinds]))
        assert (found.dtype, found.shape) == (np.float32, (len(words), encoder.width))
        np.testing.assert_allclose(found, expected.last_hidden_state[0], rtol=0, atol=3e-5)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_float_weights_agree_with_transformers(isa, shape):
    config, tensors = random_model(*shape)
    encoder = Encoder(config, tensors, 2)
    assert encoder.longest == (POSITIONS if shape[0] == "bert" else POSITIONS - 2)
    assert_like_transformers(encoder, config, tensors)


def restored(small):
    return {
        name: tensor * small[f"{name}.scale"][:, None] if f"{name}.scale" in small else tensor
        for name, tensor in small.items()
        if not name.endswith(".scale")
    }


def int8_error(config, tensors):
    """The root mean square of what int8 products change in the states, whose own is about 1."""
    small, batch = quantised(tensors), random_batch([1, 2, 5, 16, 17, 33, 100])
    found, expected = (
        np.concatenate(Encoder(config, weights, 1).states(*batch))
        for weights in (small, restored(small))
    )
    return np.sqrt(np.square(found - expected).mean())


@pytest.mark.parametrize("shape", [BERT, ROBERTA], ids=str)
def test_int8_weights_are_multiplied_as_floats_on_the_baseline(monkeypatch, shape):
    monkeypatch.setenv("FACTSUM_ISA", "baseline")
    config, tensors = random_model(*shape)
    small = quantised(tensors)
    assert small[TABLE].dtype == small[QUERY].dtype == np.int8
    assert_like_transformers(Encoder(config, small, 2), config, restored(small))


@pytest.mark.parametrize("shape", [SHAPES[0], BERT, ROBERTA], ids=str)
def test_int8_products_stay_near_float_ones(int8_isa, shape):
    assert 1e-3 < int8_error(*random_model(*shape)) < 0.06


@pytest.mark.parametrize("share", [1, 0.3])
def test_the_largest_weights_do_not_saturate_a_sum(int8_isa, share):
    """With the smaller share, AVX2 can add some words' products in 16 bits, but not others'."""
    (config, tensors), chance = random_model(*BERT), np.random.default_rng(0)
    signs = {
        name: np.sign(tensor) / 9 * (chance.random(tensor.shape) < share)
        for name, tensor in tensors.items()
        if name.endswith("dense.weight")
    }
    assert int8_error(config, tensors | signs) < 0.06


def test_a_layer_norm_s_outliers_cost_no_precision(int8_isa):
    config, tensors = random_model(*ROBERTA)
    tensors = {name: tensor.copy() for name, tensor in tensors.items()}
    tensors["embeddings.LayerNorm.bias"][[3, 70]] = 60, -90
    for part in ("query", "key", "value"):
        tensors[f"encoder.layer.0.attention.self.{part}.weight"][:, [3, 70]] *= 0.05
    tensors["encoder.layer.0.attention.output.dense.bias"][[3, 70]] = -60, 90
    assert int8_error(config, tensors) < 0.06


def test_quantising_rounds_each_row_of_the_large_matrices():
    chance = np.random.default_rng(0)
    matrix = chance.normal(size=(64, 64)) * np.arange(64)[:, None]
    kept = {
        "small": matrix[1:],
        "vector": matrix.ravel(),
        "whole": matrix.astype(np.int64),
        "position_embeddings.weight": matrix,
        "token_type_embeddings.weight": matrix,
    }
    found = quantised({"w": matrix, **kept})
    assert set(found) == {"w", "w.scale", *kept}
    assert all(found[name] is tensor for name, tensor in kept.items())
    values, scale = found["w"], found["w.scale"]
    assert (values.dtype, scale.dtype, scale.shape) == (np.int8, np.float32, (64,))
    assert np.abs(values).max(axis=1).tolist() == [0] + [127] * 63
    assert (np.abs(values * scale[:, None] - matrix) <= 0.5001 * scale[:, None]).all()
    with pytest.raises(ModelError, match="'w' holds NaN"):
        quantised({"w": matrix * np.nan})


def assert_the_same_in_any_batch_and_on_any_threads(config, tensors):
    ids, types = random_batch([1, 3, 2, *range(5, POSITIONS, 7), 1])
    one, three = Encoder(config, tensors, 1), Encoder(config, tensors, 3)
    alone = [one.states([i], [t])[0].tobytes() for i, t in zip(ids, types, strict=True)]
    assert [state.tobytes() for state in one.states(ids[::-1], types[::-1])] == alone[::-1]
    with ThreadPoolExecutor(2) as pool:
        for states in pool.map(three.states, [ids] * 2, [types] * 2):
            assert [state.tobytes() for state in states] == alone


def test_a_float_result_is_the_same_in_any_batch_and_on_any_threads(isa):
    assert_the_same_in_any_batch_and_on_any_threads(*random_model(*BERT))


def test_an_int8_result_is_the_same_in_any_batch_and_on_any_threads(int8_isa):
    config, tensors = random_model(*BERT)
    assert_the_same_in_any_batch_and_on_any_threads(config, quantised(tensors))


def test_arrays_of_any_layout_and_lifetime_are_read():
    config, tensors = random_model(*BERT)
    small = quantised(tensors)
    expected = Encoder(config, small, 1).states([[4, 9]], [[0, 7]])
    encoder = Encoder(config, {name: tensor.copy("F") for name, tensor in small.items()}, 1)
    np.testing.assert_array_equal(encoder.states(np.array([[4, 9]]), [(0, 7)]), expected)
    assert encoder.states([], []) == []


@pytest.mark.parametrize(
    ("ids", "types", "message"),
    [
        ([[1], [WORDS]], [[0], [0]], "sequence 1 has the id 150, but the model's are 0 to 149"),
        ([[-1]], [[0]], "has the id -1"),
        ([[1]], [[TYPES]], "has the type 8, but the model's are 0 to 7"),
        ([[1]], [[-1]], "has the type -1"),
        ([[]], [[]], "has no tokens"),
        ([[5] * 111], [[0] * 111], "has 111 tokens, and the limit is 110"),
        ([[1, 2]], [[0]], "has 2 ids, but 1 types"),
        ([[1], [2]], [[0]], "2 sequences of ids, but 1 of types"),
        ([[1.5]], [[0]], "expected a 32-bit int"),
        ([[2**32]], [[0]], "expected a 32-bit int"),
        ([1], [0], r"ids\[0\] must be a list"),
    ],
)
def test_bad_sequences_are_refused(ids, types, message):
    with pytest.raises(InputError, match=message):
        Encoder(*random_model(*ROBERTA), 1).states(ids, types)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("model_type", "t5", "model_type is 't5'"),
        ("hidden_act", "gelu_new", "hidden_act is 'gelu_new'"),
        ("position_embedding_type", "relative_key", "position_embedding_type is 'relative_key'"),
        ("is_decoder", True, "is_decoder is True"),
        ("layer_norm_eps", 0, "layer_norm_eps must be"),
        ("hidden_size", None, "hidden_size must be"),
        ("hidden_size", 64, r"has shape \(150, 74\)"),
        ("intermediate_size", 96, r"has shape \(97, 74\)"),
        ("num_attention_heads", 0, "num_attention_heads must be"),
        ("num_attention_heads", 3, "74 does not divide into 3"),
        ("num_hidden_layers", 3, "lack tensor 'encoder.layer.2"),
        ("pad_token_id", POSITIONS - 1, "has only 112 rows"),
    ],
)
def test_a_bad_config_is_refused(key, value, message):
    config, tensors = random_model(*ROBERTA)
    with pytest.raises(ModelError, match=message):
        Encoder(config | {key: value}, tensors, 1)


@pytest.mark.parametrize(
    ("name", "tensor", "message"),
    [
        (TABLE, None, "lack tensor 'embeddings.word"),
        (TABLE, np.zeros(69), "must be a matrix"),
        (f"{TABLE}.scale", np.ones(WORDS - 1), r"scale' has shape \(149\)"),
        (f"{QUERY}.scale", None, r"lack tensor '.*query.weight.scale'"),
        ("embeddings.LayerNorm.bias", np.zeros(69, np.int8), "is int8, but must hold floats"),
    ],
)
def test_a_bad_tensor_is_refused(name, tensor, message):
    config, tensors = random_model(*BERT)
    damaged = {n: t for n, t in (quantised(tensors) | {name: tensor}).items() if t is not None}
    with pytest.raises(ModelError, match=message):
        Encoder(config, damaged, 1)
