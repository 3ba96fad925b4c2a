"""Tiny random encoders, and a corpus in which a word gives the summary's sentences away."""

import json
import random

import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

WORDS = [f"w{n}" for n in range(40)]
_SMALL = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
_CONFIGS = {
    "bert": _SMALL | {"intermediate_size": 32, "max_position_embeddings": 48},
    "roberta": _SMALL | {"intermediate_size": 32, "max_position_embeddings": 50},
    "distilbert": _SMALL | {"hidden_dim": 32, "max_position_embeddings": 48},
    "t5": {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2},
}


def tiny_encoder(folder, family="bert", width=None):
    vocabulary = {
        w: i for i, w in enumerate(["[CLS]", "[PAD]", "[SEP]", "[UNK]", ".", "key", *WORDS])
    }
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.add_special_tokens(["[CLS]", "[PAD]", "[SEP]"])
    tokenizer.post_processor = processors.TemplateProcessing(
        "$A [SEP]" if family == "t5" else "[CLS] $A [SEP]",
        special_tokens=[("[CLS]", 0), ("[SEP]", 2)],
    )
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(vocabulary),
        pad_token_id=1,
        initializer_range=0.2,
        **_CONFIGS[family],
    )
    if width:
        config.hidden_size = width
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return folder


def keyed_corpus(path, count, seed=0, sentences=5):
    chance, records = random.Random(seed), []
    for number in range(count):
        keyed = sorted(chance.sample(range(sentences), 2))
        text = [
            " ".join(["key"] * 2 * (i in keyed) + chance.choices(WORDS, k=4 - 2 * (i in keyed)))
            + " ."
            for i in range(sentences)
        ]
        records.append({"id": number, "text": text, "summary": [text[i] for i in keyed]})
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path
