import json
import shutil
import subprocess
import sys
from dataclasses import replace

import huggingface_hub
import pytest
import safetensors.torch
import torch
import transformers
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

import factsum
from encoders import WORDS, keyed_corpus, tiny_encoder
from factsum.errors import ModelError
from factsum.summarization.corpus import read_usable
from factsum.summarization.presets import Preset
from factsum.training.loop import Run
from factsum.training.summarizer import matchsum
from factsum.training.transformer.bertext import BertExt
from factsum.training.transformer.encoder import Encoder
from factsum.training.transformer.siamese import Embedder

FAST = ["--sel", 2, "--learning-rate", 0.05, "--warm-up", 5, "--batch-size", 8, "--threads", 1]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """An encoder, two corpora, and both models trained on the first."""
    home = tmp_path_factory.mktemp("matchsum")
    data = [keyed_corpus(home / "train.jsonl", 64)], [keyed_corpus(home / "valid.jsonl", 20, 1)]
    recipe = matchsum.Recipe(*data, tiny_encoder(home / "bert"), Preset(5, (2,), 2), None, 0.0)
    runs = [Run(home / name, 4, 0.05, 8, 0, 1, False, warm_up=5) for name in ("bertext", "siamese")]
    # A window for each sentence: so small a network cannot learn where a marker's sentence ends.
    matchsum.train_extractor(replace(recipe, window=8), runs[0])
    matchsum.train_matcher(
        recipe, runs[1], extractor=home / "bertext", pooling="first", candidates=6
    )
    return home


@pytest.fixture
def train(run, home, tmp_path):
    def train(half, name, *options, data=home / "train.jsonl"):
        files = [data, "--valid", home / "valid.jsonl", "--encoder", home / "bert"]
        return run("train", half, *files, "-o", tmp_path / name, *FAST, *options)

    return train


@pytest.fixture(scope="module")
def texts(home):
    return [article.sentences for article in read_usable(home / "valid.jsonl")]


@pytest.mark.parametrize(("half", "name"), [("extractor", "bertext"), ("matcher", "siamese")])
def test_training_improves_on_the_untrained_start(run, train, home, tmp_path, half, name):
    assert train(half, "start", "--epochs", 0).code == 0
    models = [
        "--model",
        tmp_path / "start",
        "--model",
        home / name,
        "--against",
        tmp_path / "start",
    ]
    *_, trained = json.loads(run("evaluate", home / "valid.jsonl", *models, "--json").out)["rows"]
    assert trained["rouge1"]["mean"] > 90 and trained["gain"]["low"] > 0


@pytest.mark.parametrize("family", ["bert", "roberta", "distilbert", "t5"])
def test_any_encoder_reads_a_whole_document(tmp_path, family):
    encoder = Encoder.pretrained(tiny_encoder(tmp_path, family), 48).eval()
    document = [" ".join(WORDS[n : n + 9]) for n in range(30)] + [" ".join(WORDS * 4), ""]
    changed = [*document[:-2], document[-2].removesuffix("w39") + "key", ""]
    with torch.no_grad():
        extractor, embedder = BertExt(encoder), Embedder(encoder, "first")
        logits = extractor([document, changed]).view(2, 32)
        vectors = embedder([document, changed])
    assert logits[0, :29].tolist() == pytest.approx(logits[1, :29].tolist(), abs=1e-5)
    assert logits[0, 30] != logits[1, 30] and len(set(logits[0].tolist())) == 32
    assert not torch.equal(*vectors)
    assert vectors.norm(dim=1).tolist() == pytest.approx([1, 1])


def test_a_vector_is_the_first_tokens(home):
    model = transformers.AutoModel.from_pretrained(home / "bert")
    tokenizer = transformers.AutoTokenizer.from_pretrained(home / "bert")
    encoder = Encoder.pretrained(home / "bert")
    with torch.no_grad():
        states = model(**tokenizer("w1 w2 . w3 w4 w5", return_tensors="pt"))[0][0]
        for pooling, vector in (("first", states[0]), ("mean", states.mean(0))):
            found = Embedder(encoder, pooling)([["w1 " * 7], ["w1 w2 .", "w3 w4 w5"]])[1]
            assert found.tolist() == pytest.approx((vector / vector.norm()).tolist(), abs=1e-5)
    ((ids,),) = encoder.framer.frame(["w1 [SEP] \ud800"])
    assert ids.count(tokenizer.convert_tokens_to_ids("[SEP]")) == 1


@pytest.mark.parametrize("name", ["bertext", "siamese", "bert"])
def test_limits_hold_for_every_model(home, texts, name):
    summarizer = factsum.Summarizer.load(home / name)
    text = " ".join(sentence.replace(" .", ".").capitalize() for sentence in texts[0] + texts[1])
    assert len(summarizer.summarize_batch([text], sentences=7)[0].indices) == 7
    (capped,) = summarizer.summarize_batch([text], sentences=5, max_words=13)
    assert len(capped.indices) == 3 and len(capped.scores) == 10
    assert [s.indices for s in summarizer.summarize_batch(["", ["One."], ["a", " "]])] == [
        [],
        [0],
        [0],
    ]
    assert summarizer.summarize_batch(texts[:3])[2] == summarizer.summarize_batch(texts[2:3])[0]


def test_prediction_reads_neither_reference_nor_candidates(run, home, tmp_path, monkeypatch):
    run("label", home / "valid.jsonl", "-o", tmp_path / "a.jsonl")
    records = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text().splitlines()]
    altered = (r | {"summary": r["text"][:1], "indices": r["indices"][::-1]} for r in records)
    (tmp_path / "b.jsonl").write_text("\n".join(map(json.dumps, altered)))
    seen = []
    monkeypatch.setattr(
        "factsum.summarization.evaluation.score_rows", lambda _, rows, *rest: seen.append(rows)
    )
    for name in ("a.jsonl", "b.jsonl"):
        run("evaluate", tmp_path / name, "--model", home / "siamese", "--json")
    assert seen[0][str(home / "siamese")] == seen[1][str(home / "siamese")]
    assert seen[0]["Oracle"] != seen[1]["Oracle"]


def test_stored_candidates_train_alike_in_any_order(run, train, home, tmp_path):
    run("label", home / "valid.jsonl", "-o", tmp_path / "a.jsonl", "--sel", 2)
    records = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text().splitlines()]
    turned = (r | {key: r[key][::-1] for key in ("indices", "score")} for r in records)
    (tmp_path / "b.jsonl").write_text("\n".join(map(json.dumps, turned)))
    weights = set()
    for name, data in (
        ("a", tmp_path / "a.jsonl"),
        ("b", tmp_path / "b.jsonl"),
        ("c", home / "valid.jsonl"),
    ):
        assert train("matcher", name, "--epochs", 1, data=data).code == 0
        weights.add((tmp_path / name / "weights.safetensors").read_bytes())
    assert len(weights) == 1
    assert "cannot resume" in train("matcher", "a", "--epochs", 1, "--resume").err


def test_another_process_gets_the_same_scores(home, texts):
    script = "import factsum, sys; print(factsum.summarize(sys.argv[2:], model=sys.argv[1]))"
    command = [sys.executable, "-c", script, home / "siamese", *texts[0]]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.strip() == str(factsum.summarize(texts[0], model=home / "siamese"))


def test_a_matcher_comes_whole_from_the_hub(home, texts, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda _, file: home / "siamese" / file)
    assert factsum.summarize(texts[0], model="some/model") == factsum.summarize(
        texts[0], model=home / "siamese"
    )


def test_a_sentence_encoder_keeps_its_pooling(tmp_path):
    (tiny_encoder(tmp_path) / "1_Pooling").mkdir()
    (tmp_path / "1_Pooling/config.json").write_text('{"pooling_mode_mean_tokens": true}')
    (tmp_path / "sentence_bert_config.json").write_text('{"max_seq_length": 20}')
    matcher = factsum.Summarizer.load(tmp_path)._model
    assert (matcher.pooling, matcher.backend.framer.window) == ("mean", 20)


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("tokenizer.json", lambda text: text[:50], "tokenizer is not valid"),
        (
            "config.json",
            lambda text: text.replace('"window": 48', '"window": 99'),
            "8 to 48 tokens",
        ),
        ("config.json", lambda text: text.replace('_size": 32', '_size": 8'), "has shape"),
        ("config.json", lambda text: text.replace('_layers": 1', '_layers": 2'), "1 layers, not 2"),
        (
            "config.json",
            lambda text: text.replace('"encoder": {', '"encoder": 1, "": {'),
            "must be",
        ),
        ("config.json", lambda text: text.replace('"first"', '"last"'), "pooling must be"),
        ("config.json", lambda text: text.replace('"ext": 5', '"ext": 1'), "sel must hold"),
        ("extractor/config.json", lambda text: "", "extractor/config.json, line 1"),
    ],
)
def test_damage_is_named(home, tmp_path, name, damage, message):
    path = shutil.copytree(home / "siamese", tmp_path / "copy") / name
    path.write_text(damage(path.read_text()))
    with pytest.raises(ModelError, match=message):
        factsum.Summarizer.load(tmp_path / "copy")


def test_an_encoder_that_cannot_be_had_says_what_to_do(train, monkeypatch):
    def offline(*_, **__):
        raise OSError("no route")

    monkeypatch.setattr(transformers.AutoModel, "from_pretrained", offline)
    code, _, err = train("extractor", "out")
    assert code == 2 and "(no route); check the name and the network" in err


@pytest.mark.parametrize("name", ["google-bert/bert-base-uncased", "FacebookAI/roberta-base"])
def test_one_real_training_step(name, tmp_path):
    """Only a failed download skips it. Any fault in loading what has arrived is a failure."""
    try:
        for file in ("config.json", "tokenizer.json", "model.safetensors"):
            huggingface_hub.hf_hub_download(name, file)
    except (LocalEntryNotFoundError, HfHubHTTPError) as error:
        pytest.skip(f"{name} cannot be downloaded: {error}")
    text = ["The mill opened in 1890.", "It closed after a flood.", "A museum uses it now."]
    (path := tmp_path / "one.jsonl").write_text(json.dumps({"text": text, "summary": text[:2]}))
    recipe = matchsum.Recipe([path], [path], name, Preset(3, (1, 2), 2), None, 0.0)
    run = Run(tmp_path / "out", 1, 0.002, 1, 0, 1, False, warm_up=10_000)
    tasks = [
        matchsum.ExtractorTask(recipe, run),
        matchsum.MatcherTask(recipe, run, "small", "first", None),
    ]
    while tasks:
        task = tasks.pop()
        optimizer = torch.optim.Adam(task.network.parameters(), 2e-6, fused=True)
        (before := task.loss([0], None)).backward()
        optimizer.step()
        assert task.network.encoder.framer.window == 512
        assert 0 < task.loss([0], None) < before


@pytest.mark.parametrize(
    ("family", "spare", "needed"),
    [("bert", "pooler.", "encoder.layer.0.output."), ("t5", "decoder.", "encoder.block.0.")],
)
def test_an_encoder_must_have_the_weights_that_are_used(tmp_path, family, spare, needed):
    path = tiny_encoder(tmp_path, family) / "model.safetensors"

    def load_without(prefix):
        tensors = safetensors.torch.load_file(path)
        kept = {name: own.clone() for name, own in tensors.items() if not name.startswith(prefix)}
        assert len(kept) < len(tensors)
        safetensors.torch.save_file(kept, path, {"format": "pt"})
        return Encoder.pretrained(tmp_path, 48)

    assert load_without(spare).width == 16
    with pytest.raises(factsum.FactsumError, match=f"lacks .* such as {needed}"):
        load_without(needed)
