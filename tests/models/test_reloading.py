"""Loaded models go to other processes."""

import multiprocessing
import os
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

import factsum
from factsum.models.folder import load_model

TEXTS, FACTS = ["Zed has 12 rooms. It is by the sea."], [[("Zed", "rooms", 14)]]


def test_a_process_pool_gives_the_same_results():
    calls = [
        (factsum.Editor.load().edit_batch, TEXTS, FACTS),
        (factsum.Checker.load().check_batch, TEXTS, FACTS),
        (factsum.Checker.load("fast").fix_batch, TEXTS, FACTS),
        (factsum.Summarizer.load().summarize_batch, TEXTS),
    ]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        results = [pool.submit(*call).result() for call in calls]
    assert results == [method(*arguments) for method, *arguments in calls]


def test_a_folder_is_found_from_anywhere_loaded_once_and_refused_if_changed(tmp_path, monkeypatch):
    load_model("small", "summarizer").save(tmp_path / "own")
    monkeypatch.chdir(tmp_path)
    sent = pickle.dumps(factsum.Summarizer.load("own"))
    later = pickle.dumps(factsum.Summarizer.load("own", threads=1))
    monkeypatch.chdir(tmp_path / "own")
    assert len(sent) < 1000 and pickle.loads(sent) is pickle.loads(sent)
    os.utime("config.json", (1, 1))
    with pytest.raises(factsum.FactsumError, match="has changed"):
        pickle.loads(later)
