import shutil

import numpy as np
import pytest
import safetensors.numpy
import torch
import transformers

from encoders import tiny_encoder
from factsum.errors import ModelError
from factsum.models.hub import load_pretrained

REVISION = "0123456789" * 4


@pytest.fixture(scope="module", params=["bert", "roberta"])
def published(request, tmp_path_factory):
    return tiny_encoder(tmp_path_factory.mktemp("model"), request.param)


@pytest.fixture
def folder(published, tmp_path):
    return shutil.copytree(published, tmp_path / "copy")


@pytest.fixture
def snapshot(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    return tmp_path / "models--some--model" / "snapshots" / REVISION


def states(model, text="w1 key w2 ."):
    encoding = model.tokenizer.encode(text)
    return model.encoder(1).states([encoding.ids], [encoding.type_ids])[0]


def test_a_folder_gives_the_states_of_transformers(published):
    model = load_pretrained(published)
    ids = torch.tensor([model.tokenizer.encode("w1 key w2 .").ids])
    expected = transformers.AutoModel.from_pretrained(published)(ids).last_hidden_state[0]
    np.testing.assert_allclose(states(model), expected.detach(), atol=0.1)


def test_a_head_old_names_and_half_precision_are_read(published, folder):
    plain = load_pretrained(published)
    family = plain.config["model_type"]
    stored = {
        f"{family}.{name}".replace("LayerNorm.weight", "LayerNorm.gamma"): tensor.astype("f2")
        for name, tensor in plain.tensors.items()
    }
    stored |= {"qa_outputs.bias": np.ones(2, "f2"), "embeddings.position_ids": np.arange(4)}
    safetensors.numpy.save_file(stored, folder / "model.safetensors")
    model = load_pretrained(folder)
    assert model.tensors.keys() == plain.tensors.keys() | {"qa_outputs.bias"}
    np.testing.assert_allclose(states(model), states(plain), atol=0.1)


def test_tensors_can_be_changed(published):
    model = load_pretrained(published)
    before = states(model)
    model.tensors["encoder.layer.0.output.LayerNorm.bias"] += 1
    np.testing.assert_allclose(states(model), before + 1, atol=1e-5)


def test_the_tokenizer_neither_cuts_nor_pads(folder):
    tokenizer = load_pretrained(folder).tokenizer
    tokenizer.enable_truncation(4)
    tokenizer.enable_padding(length=20)
    tokenizer.save(str(folder / "tokenizer.json"))
    assert len(load_pretrained(folder).tokenizer.encode("w1 " * 8).ids) == 10


def test_it_is_downloaded_once(published, snapshot, monkeypatch, capsys):
    calls = []

    def download(repository, name, revision):
        calls.append((repository, revision))
        snapshot.mkdir(parents=True, exist_ok=True)
        return str(shutil.copy(published / name, snapshot))

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    first, second = (load_pretrained("some/model", REVISION) for _ in range(2))
    assert calls == [("some/model", REVISION)] * 3
    assert capsys.readouterr().err.count("Downloading some/model") == 1
    np.testing.assert_array_equal(states(first), states(second))


def test_being_offline_is_explained(snapshot):
    with pytest.raises(ModelError, match=r"some/model is not on this machine yet.*with a network"):
        load_pretrained("some/model", REVISION)


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_or_missing_file_is_named(folder, name):
    (folder / name).write_text("[]")
    with pytest.raises(ModelError, match=name):
        load_pretrained(folder)
    (folder / name).unlink()
    with pytest.raises(ModelError, match=f"it has no {name}"):
        load_pretrained(folder)
