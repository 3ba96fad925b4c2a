import re

import pytest

import factsum
from factsum.checking.changes import apply_edits

LEEDS = ("Kestrel Labs", "headquarters", "Leeds")
BASED = "Kestrel Labs is based in Leeds."


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("Kestrel Labs, founded in 2009, is based in Leeds.", BASED),
        ("Kestrel Labs is based in Leeds and was founded by Omar Reyes.", BASED),
        ("Kestrel Labs was founded by Omar Reyes. It is based in Leeds.", BASED),
        (f"{BASED} It has 40 vans. It won the Golden Key.\n", f"{BASED}\n"),
        (f"{BASED} It won the Golden Key in 2015. Do visit.", f"{BASED} Do visit."),
    ],
)
def test_removals(draft, expected):
    revision = factsum.edit(draft, [LEEDS])
    assert revision.text == expected
    assert {edit.op for edit in revision.edits} == {"remove"}
    assert apply_edits(draft, revision.edits) == expected


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("He has 4 dogs and two children.", "He has two children."),
        ("Ivo Cole and Ann Lee are leaders in Leeds.", "Ann Lee is a leader in Leeds."),
        ("Ivo Cole takes questions at 5 p.m. Eastern.", None),
    ],
)
def test_a_removal_leaves_whole_sentences(draft, expected):
    facts = [LEEDS, ("Leeds", "leader", "Ann Lee")]
    revision = factsum.edit(f"{BASED} {draft}", facts, add=False, update=False, reader="fast")
    assert revision.text == f"{BASED} {expected or draft}"


def test_removing_over_a_third_warns():
    with pytest.warns(factsum.FactsumWarning, match=r"third of the draft .*\(35%\).*`fix`") as one:
        assert factsum.edit(f"{BASED} It has 400 vans.", [LEEDS]).text == BASED
    drafts = [f"{BASED} It has 4 vans.", f"{BASED} It has 400 vans."]
    with pytest.warns(factsum.FactsumWarning) as caught:
        revisions = factsum.Editor.load(reader="fast").edit_batch(drafts, [[LEEDS]] * 2)
    assert [revision.text for revision in revisions] == [BASED] * 2
    assert [str(warning.message)[:25] for warning in caught] == ["over a third of drafts[1]"]
    assert one[0].filename == caught[0].filename == __file__


def test_the_command_warns_of_a_large_removal_and_names_its_record(run, tmp_path):
    (facts := tmp_path / "f.csv").write_text("name,headquarters\nKestrel Labs,Leeds\n")
    long, options = f"{BASED} It has 400 vans.", ("--facts", facts, "--reader", "fast")
    assert "warning: over a third" in run("edit", "-", *options, stdin=long.encode()).err
    (texts := tmp_path / "t.jsonl").write_text(f'{{"text": "{BASED}"}}\n{{"text": "{long}"}}\n')
    err = run("edit", texts, *options, "-o", tmp_path / "o.jsonl").err
    assert re.findall(r"line (\d): over a third", err) == ["2"]
    assert "warning" not in (tmp_path / "o.jsonl").read_text()


@pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")
def test_a_side_clause_does_not_hand_its_verb_to_the_subject():
    draft = "The first step is a visit to Farah Mistry, which takes 50 minutes and costs £75."
    revision = factsum.edit(draft, {"Eye test": {"price": "£75", "optician": "Farah Mistry"}})
    assert revision.text == "The first step is a visit to Farah Mistry, which costs £75."


@pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")
@pytest.mark.parametrize("model", ["small", "open"])
@pytest.mark.parametrize(
    ("draft", "values", "broken"),
    [
        (
            "Zed costs £449; its big sister measures 190 cm and costs £629.",
            [("Zed", "price", "£449"), ("Brio", "price", "£629")],
            "£449 and costs",
        ),
        (
            "Zed starts on 24 October, and you can come in a group of five.",
            [("Zed", "group size", 5)],
            "Zed can come",
        ),
        (
            "A week at Zed is 37 hours, and you can arrange them from 10am.",
            [("Zed", "start", "10:00")],
            "You can arrange them",
        ),
        (
            "Zed is dearer at $2.12, but will accept 1,500 pieces and deliver in three weeks.",
            [("Zed", "price", "$2.12"), ("Zed", "pieces", 1500)],
            "and but",
        ),
        (
            "Zed Buds are small. They play for nine hours and are rated IPX5 against sweat.",
            [("Zed Buds", "rating", "IPX5")],
            "They is",
        ),
        (
            "Ten Acre Press, Inc. printed Cooking with Embers, a cookbook by the chef Ann Lee.",
            [("Cooking with Embers", "author", "Ann Lee")],
            "Printed",
        ),
        (
            "The Zed group is limited to six, and there are 4 places left.",
            [("Zed", "places left", 4)],
            "Zed are",
        ),
    ],
)
def test_a_removal_does_not_break_what_follows(model, draft, values, broken):
    assert broken not in factsum.edit(draft, values, model=model, add=False, reader="fast").text
