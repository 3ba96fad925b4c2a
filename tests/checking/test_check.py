import json

import pytest

import factsum

TEXT = "Zed is based in Hull.\r\nIt has 12 rooms and 3 vans."
FACTS = {"Zed": {"city": "Hull", "rooms": 14, "owner": "Ann Berg"}}


def test_the_four_kinds():
    result = factsum.check(TEXT, FACTS)
    found = (result.supported, result.missing, result.stale, result.unsupported)
    assert [[(f.text, f.fact and f.fact.predicate) for f in kind] for kind in found] == [
        [("Hull", "city")],
        [("", "owner")],
        [("12", "rooms")],
        [("3", None)],
    ]
    assert (result.ok, result.stale[0].expected) == (False, "14")


@pytest.mark.parametrize(
    ("text", "ok"),
    [
        ("Zed has 14 rooms, up from 12 rooms.", True),
        ("Zed does not have 12 rooms.", True),
        ('A guest wrote, "Zed has 12 rooms and I tried them all."', False),
    ],
)
def test_past_and_negated_values_are_not_stale(text, ok):
    assert factsum.check(text, [("Zed", "rooms", 14)]).ok is ok


def test_one_number_supports_only_the_fact_that_it_states():
    facts = {"Tom Lind": {"points": 7, "rebounds": 7}, "Ade Okafor": {"points": 7}}
    result = factsum.check("Tom Lind scored 7 points. Ade Okafor sat out.", facts)
    assert [finding.fact[:2] for finding in result.supported] == [("Tom Lind", "points")]
    assert len(result.missing) == 2


@pytest.mark.parametrize(
    ("text", "value"), [("Zed is waterproof.", "no"), ("Zed isn't waterproof.", "yes")]
)
def test_a_contradicted_yes_or_no_is_stale_and_left_alone(text, value):
    facts = [("Zed", "waterproof", value)]
    assert not factsum.check(text, facts).ok
    assert factsum.edit(text, facts).text == text


TWO_SUBJECTS = [
    "Tom Lind had 7 points as the Owls scored 80 points.",
    "Tom Lind led the way for the Owls with 7 points.",
    "Tom Lind starred. He led the Owls with 7 points.",
    "The Owls were led by Tom Lind, who had 7 points.",
]


@pytest.mark.parametrize("text", TWO_SUBJECTS)
def test_one_subject_s_value_is_not_held_against_another(text):
    assert factsum.check(text, {"Tom Lind": {"points": 7}, "Owls": {"points": 80}}).ok


@pytest.mark.parametrize("text", TWO_SUBJECTS)
def test_a_value_is_of_the_subject_that_heads_its_clause(text):
    stale = factsum.check(text, {"Tom Lind": {"points": 9}, "Owls": {"points": 80}}).stale
    assert [finding.fact.subject for finding in stale] == ["Tom Lind"]


@pytest.mark.parametrize(
    "text",
    [
        "The Alder, unlike the Birch, is 120 cm wide.",
        "The Alder and the Birch are 120 cm and 140 cm wide.",
        "Compared with the Birch, the Alder is 120 cm wide.",
        "The Alder is narrower than the Birch at 120 cm.",
        "The Alder and the Birch are 120 cm wide.",  # no update can make this true
    ],
)
def test_a_comparison_is_not_updated(text):
    facts = {"Alder": {"width": "120 cm"}, "Birch": {"width": "140 cm"}}
    assert factsum.edit(text, facts, add=False).text == text


def test_the_command(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_bytes(TEXT.encode())
    (tmp_path / "f.json").write_text(json.dumps(FACTS))
    command = ["check", "a.txt", "--facts", "f.json"]
    outcome = run(*command)
    assert outcome.code == 1
    assert "a.txt:2:8: stale: '12' should be '14' (Zed | rooms | 14)\n" in outcome.out
    assert outcome.err == "1 supported, 1 missing, 1 stale, 1 unsupported\n"
    (unsupported,) = json.loads(run(*command, "--json").out)["unsupported"]
    assert (unsupported["line"], unsupported["column"]) == (2, 21)
    (tmp_path / "a.txt").write_text("Zed has 14 rooms.")
    codes = [run(*command, "--fail-on", kind).code for kind in ("unsupported", "missing", "x")]
    assert (run(*command).code, codes) == (0, [0, 1, 2])


@pytest.mark.parametrize(
    ("draft", "subjects"),
    [
        ("The TRAIL 2 Pro beats café zoe.", ["Trail 2 Pro", "Café_Zoë"]),
        ("Varga's firm is Brio.", ["Ilse Varga", "Brio, Inc."]),
        ("Ann Varga is next. Lind agrees.", []),
        ("Next sells the Trail 2.", ["Trail 2", "Next"]),
    ],
)
def test_about(draft, subjects):
    names = [
        "Trail 2",
        "Trail 2 Pro",
        "Café_Zoë",
        "Ilse Varga",
        "Brio, Inc.",
        "Next",
        "Tom Lind",
        "Eva Lind",
    ]
    facts = factsum.Facts((name, "size", 1) for name in names)
    assert [fact.subject for fact in facts.about(draft)] == subjects


def test_a_large_table_needs_its_subjects_matched(run, tmp_path):
    rows = "".join(f"Desk {n},{n + 5}\n" for n in range(10_001))
    (tmp_path / "f.csv").write_text(f"name,width\n{rows}")
    command, draft = ["edit", "-", "--facts", tmp_path / "f.csv"], b"Desk 700 is 12 wide."
    assert "10,001 facts are too many" in (refusal := run(*command, stdin=draft).err)
    assert "--match-subjects" in refusal
    assert run(*command, "--match-subjects", stdin=draft).out == "Desk 700 is 705 wide."
