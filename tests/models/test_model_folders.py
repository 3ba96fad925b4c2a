import json

import numpy as np
import pytest
import safetensors.numpy

import factsum
from factsum.models.folder import StoredModel, load_model

LOADERS = {"editor": factsum.Editor.load, "summarizer": factsum.Summarizer.load}


@pytest.fixture(params=LOADERS)
def kind(request):
    return request.param


@pytest.fixture
def folder(kind, tmp_path):
    load_model("small", kind).save(tmp_path)
    return tmp_path


def test_a_saved_model_is_the_same_small_float16_model(kind, folder):
    assert (folder / "weights.safetensors").stat().st_size < 10_000_000
    saved, bundled = (
        safetensors.numpy.load_file(folder / "weights.safetensors"),
        load_model("small", kind),
    )
    assert all(
        t.dtype == np.float16 and (t == bundled.tensors[name]).all() for name, t in saved.items()
    )
    assert load_model(str(folder), kind).vocabulary == bundled.vocabulary


def test_int8_tensors_and_their_scales_are_kept_exactly(tmp_path):
    exact = {
        "w": np.arange(-3, 3, dtype=np.int8).reshape(2, 3).T,
        "w.scale": np.float32([1e-9, 0.1, 1e6]),
    }
    StoredModel("editor", {}, ["a"], exact | {"b": np.float32([0.1])}).save(tmp_path)
    loaded = load_model(tmp_path, "editor").tensors
    for name, tensor in (exact | {"b": np.float16([0.1]).astype(np.float32)}).items():
        np.testing.assert_array_equal(loaded[name], tensor, strict=True)
        assert loaded[name].flags.writeable


def edit_config(**changes):
    return "config.json", lambda data: json.dumps(json.loads(data) | changes).encode()


def poison(data):
    tensors = safetensors.numpy.load(data)
    return safetensors.numpy.save(
        tensors | {"embedding.weight": tensors["embedding.weight"] * np.nan}
    )


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        (*edit_config(format_version=2), "model format 2 is unknown"),
        (*edit_config(kind="other"), "kind is 'other'"),
        (*edit_config(architecture="new"), "unknown .* architecture 'new'"),
        ("config.json", lambda data: b"[]", "not a factsum model"),
        ("config.json", lambda data: data[:20], "not valid JSON"),
        ("vocabulary.txt", lambda data: data + b"extra\n", "the vocabulary has"),
        ("weights.safetensors", lambda data: data[:-5], "cannot read the weights"),
        ("weights.safetensors", poison, "NaN"),
    ],
)
def test_damage_is_named(kind, folder, name, damage, message):
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(factsum.FactsumError, match=message):
        LOADERS[kind](folder)


def test_a_hub_id_is_fetched(kind, folder, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda repository, file: folder / file)
    assert load_model("someone/model", kind).vocabulary == load_model("small", kind).vocabulary


def test_a_failed_fetch_says_what_to_do(kind, monkeypatch):
    def offline(*_):
        raise OSError("no route")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    with pytest.raises(factsum.FactsumError, match=r"\(no route\); check the name and the network"):
        LOADERS[kind]("someone/model")
