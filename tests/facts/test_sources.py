"""Several files, origins, aliases, the earlier table, and the commands' options."""

import json
import pickle
import subprocess
from pathlib import Path

import pytest

import factsum
from factsum.cli.fact_files import FactFiles
from factsum.cli.previous import previous_table
from factsum.facts.cells import UNNAMED

HOTELS = "Name,Aliases,Rooms\nZed Hotel,The Zed; ZH,14\nYew Inn,,6\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    Path("hotels.csv").write_text(HOTELS)


def test_origins_and_aliases_are_kept():
    Path("more.yaml").write_text("ZH: {stars: 3}")
    facts = factsum.read_facts(["hotels.csv", "more.yaml"], aliases={"Yew Inn": ["the Yew"]})
    assert facts.about("Stay at the Yew.") == [("Yew Inn", "Rooms", "6")]
    chosen = pickle.loads(pickle.dumps(factsum.Facts(facts).about("ZH is full.")))
    assert {fact: chosen.origin(fact) for fact in chosen} == {
        ("Zed Hotel", "Rooms", "14"): "hotels.csv, line 2, column 3",
        ("Zed Hotel", "stars", "3"): "more.yaml, key ZH.stars",
    }
    assert chosen.aliases == {"Zed Hotel": ("The Zed", "ZH")}
    assert chosen.origin(("Yew Inn", "Rooms", "6")) is None
    assert factsum.Facts({"Zed": {"rooms": 1}}).origin(("Zed", "rooms", "1")) is None


def test_a_conflict_between_sources_is_reported(run):
    Path("same.toml").write_text('name = "Yew Inn"\nrooms = 6.0')
    Path("other.toml").write_text('name = "yew inn"\nrooms = 7')
    Path("draft.txt").write_text("Zed Hotel has 12 rooms.")
    assert len(factsum.read_facts(["hotels.csv", "same.toml"])) == 3
    outcome = run("check", "draft.txt", "--facts", "hotels.csv", "--facts", "other.toml")
    assert outcome.code == 1
    assert (
        "disagree on 'Rooms' of Yew Inn: 6 in hotels.csv, line 3, column 3, "
        "but 7 in other.toml, key rooms"
    ) in outcome.err


def test_the_facts_command(run):
    Path("limits.yaml").write_text('motto: "a\\e[2J\\nb"')
    assert run("facts", "hotels.csv", "limits.yaml") == (
        0,
        "Zed Hotel (also The Zed, ZH)\n"
        "  Rooms  14       hotels.csv, line 2, column 3\n"
        "Yew Inn\n"
        "  Rooms  6        hotels.csv, line 3, column 3\n"
        "the subject (unnamed)\n"
        "  motto  a\\x1b[2J\\nb  limits.yaml, key motto\n",
        "3 facts about 3 subjects\n",
    )
    printed = json.loads(run("facts", "hotels.csv", "--columns", "rooms=beds", "--json").out)
    assert printed["facts"][1] == {
        "subject": "Yew Inn",
        "predicate": "beds",
        "object": "6",
        "origin": "hotels.csv, line 3, column 3",
    }


def test_a_corpus_s_own_columns_are_shaped(run):
    Path("shop.csv").write_text(
        "id,Make,Line,Grams,Cost,text\n1,Zed,Mug,140,3,Zed Mug weighs 120 g.\n"
    )
    job = ("edit", "shop.csv", "-o", "out.jsonl", "--subject", "{Make} {Line}", "--columns")
    assert "no column 'Gram'" in run(*job, "Gram").err
    assert run(*job, "Grams=weight (g)").code == 0
    assert "Zed Mug weighs 140 g." in json.loads(Path("out.jsonl").read_text()).values()


def earlier(paths, *, previous=None, since=None, previous_period=None, **shape):
    files = FactFiles.of(paths, **shape)
    return previous_table(files, files.table(), previous, since, previous_period)[0]


def git(*arguments):
    identity = ("-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=0")
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


def test_an_earlier_file_has_the_present_keys():
    assert earlier(["hotels.csv"]) is None
    Path("old.json").write_text('{"ZH": {"rooms": 12}}')
    assert earlier(["hotels.csv"], previous=["old.json"]) == [("Zed Hotel", "Rooms", "12")]
    Path("new.toml").write_text('[app]\nname = "Zed"\nport = 2\nhost = "a"\n[db]\nport = 9')
    Path("old.toml").write_text("[app]\nport = 1\n[db]\nport = 8")
    old = earlier(["new.toml:app"], previous=["old.toml"], columns=["port=Port no.", "host"])
    assert old == [("Zed", "Port no.", "1")]


def test_an_earlier_period():
    Path("kpis.csv").write_text("in $ millions\n,Q2 2026,Q3 2026\nRevenue,412.6,437.9\n")
    old = earlier(["kpis.csv"], period="Q3 2026", previous_period="Q2 2026")
    assert old == [(UNNAMED, "Revenue", "$412.6 million")]


def test_an_earlier_revision():
    with pytest.raises(factsum.FactsumError, match="is not in a git repository"):
        earlier(["hotels.csv"], since="HEAD")
    Path("data").mkdir()
    table = Path("hotels.csv").rename("data/hôtels 1.csv")
    for command in ("init", "add .", "commit -m first"):
        git(*command.split())
    table.write_text(HOTELS.replace("14", "20"))
    Path("new.yaml").write_text("port: 1")
    old = earlier([str(table)], since="HEAD")
    assert old[0] == ("Zed Hotel", "Rooms", "14")
    assert old.origin(old[0]) == f"{table} at HEAD, line 2, column 3"
    with pytest.warns(factsum.FactsumWarning, match="new.yaml did not exist at HEAD"):
        assert earlier([str(table), "new.yaml"], since="HEAD") == old
    with pytest.raises(factsum.FactsumError, match=r"new\.yaml did not exist at HEAD"):
        earlier(["new.yaml"], since="HEAD")
    for revision in ("v9", "--all"):
        with pytest.raises(factsum.FactsumError, match=f"git knows no revision '{revision}'"):
            earlier([str(table)], since=revision)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"previous": ["a.csv"], "since": "HEAD"}, "give only one"),
        ({"previous_period": "2024"}, "needs --period"),
        ({"previous": ["absent.csv"]}, "absent.csv: No such file"),
        ({"previous": ["other.csv"]}, "share no subject and predicate"),
    ],
)
def test_wrong_options_for_the_earlier_table(options, message):
    Path("other.csv").write_text("Acme,staff,4\n")
    with pytest.raises(factsum.FactsumError, match=message):
        earlier(["hotels.csv"], **options)
