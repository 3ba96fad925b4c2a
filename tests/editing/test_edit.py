import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import factsum
from factsum.checking.changes import apply_edits

LEEDS = ("Kestrel Labs", "headquarters", "Leeds")
BASED = "Kestrel Labs is based in Leeds."


def facts_of(subject, **values):
    return [(subject, predicate, value) for predicate, value in values.items()]


@pytest.mark.parametrize(
    ("draft", "facts"),
    [
        (
            "The Trail 2 weighs 1,250 g and costs $89.00.  You’ll love it!",
            facts_of("Trail 2", weight="1.25 kg", price=89),
        ),
        (
            "Ilse Varga was born on 3 March 1971.\r\nShe teaches.\r\n",
            facts_of("Ilse_Varga", birthDate="1971-03-03"),
        ),
        ("# Kestrel Labs\n\n**Kestrel Labs** is in [Leeds](https://example.org/Hull).", [LEEDS]),
        (
            "Both desks, Alder and Birch, are 120 cm wide.",
            [(desk, "width", "120 cm") for desk in ("Alder", "Birch")],
        ),
    ],
)
def test_right_text_stays_as_it_is(draft, facts):
    revision = factsum.edit(draft, facts)
    assert (revision.text, revision.edits, revision.unresolved) == (draft, [], [])


@pytest.mark.parametrize(
    ("marked", "values"),
    [
        ("Zed has {1,200|1,450} employees.", {"employees": 1450}),
        ("Zed has {twelve|fourteen} rooms and {30|34} beds.", {"beds": 34, "rooms": 14}),
        ("Zed has {34|14} rooms and {14|34} beds.", {"beds": 34, "rooms": 14}),
        ("Zed costs {$89.00|$95.50}.", {"price": "95.5"}),
        ("Zed has {1.2|1.5} million users.", {"users": 1456789}),
        ("Zed weighs {1.25|1.40} kg.", {"weight_g": 1400}),
        ("Zed was born on {March 3rd, 1971|April 22nd, 1972}.", {"birthDate": "1972-04-22"}),
        ("Zed was born on {23/03/1971|05/04/1972}.", {"birthDate": "1972-04-05"}),
        ("Zed opened in {1988|1990}.", {"opened": "1990-06-01"}),
        (
            "Zed is here. Its chief executive is {Omar Reyes|Dana Whitlock}.",
            {"CEO": "Dana_Whitlock"},
        ),
        ("Zed is {a red|an orange} coat.", {"colour": "orange"}),
        ("Zed is made of solid {oak|walnut}.", {"material": "Walnut"}),
        ("Zed has {a matt|an oiled} finish.", {"finish": "oiled"}),
        ("Zed contains sage and {thyme|dill}.", {"ingredient": ["sage", "dill"]}),
        ("{Garlic|Sorrel} is an ingredient in Zed.", {"ingredient": "sorrel"}),
        ("Zed is a firm in {the United States|Spain}.", {"country": "Spain"}),
        ("Zed is a firm in {Spain|the Netherlands}.", {"country": "Netherlands"}),
        ("Zed died in {Peoria, Illinois|Graz}.", {"deathPlace": "Graz"}),
        ("Zed is owned by {General Motors|Brio}.", {"owner": "Brio"}),
        ("Zed is led by Mayor {Ann van der Berg|Ivo Cole}.", {"leader": "Ivo Cole"}),
        ("Zed was succeeded by **{Ann Berg|Ivo Cole}**.", {"successor": "Ivo Cole"}),
        ("Zed was curated by {Ann Berg|Ivo Cole}.", {"curator": "Ivo Cole"}),
        (
            "Zed has {128|256} GB of storage and a {4000|4500} mAh cell.",
            {"storage": "256 GB", "battery": "4500 mAh"},
        ),
        ("Zed has {2|3} bedrooms.", {"size": "3 bedrooms"}),
        ("# Zed\n\n- Colour: {Silver|Graphite}\n", {"colour": "Graphite"}),
        ("Zed teaches at {Wexford College|Lumen College}.", {"employer": "Lumen College"}),
        ("Zed is {a French|an Italian} painter.", {"nationality": "Italian"}),
        ("Zed serves {Italian|Spanish} food.", {"cuisine": "Spanish"}),
        ("Zed wears number {1|5}.", {"shirt number": 5}),
        ("Zed had {7|9} rebounds.", {"rebounds": 9, "defensive rebounds": 7}),
    ],
)
def test_stale_values_are_replaced_in_the_draft_s_style(marked, values):
    draft, expected = (re.sub(r"\{(.*?)\|(.*?)\}", side, marked) for side in (r"\1", r"\2"))
    revision = factsum.edit(draft, {"Zed": values}, add=False)
    assert revision.text == expected
    assert {edit.op for edit in revision.edits} == {"update"}


def test_a_value_goes_to_the_fact_of_its_own_subject():
    facts = [("Tomas Lind", "points", 21), ("Ade Okafor", "points", 21)]
    revision = factsum.edit("Tomas Lind scored 21 points. Ade Okafor scored 14 points.", facts)
    assert [(edit.old, edit.new, edit.fact.subject) for edit in revision.edits] == [
        ("14", "21", "Ade Okafor")
    ]


@pytest.mark.parametrize(
    ("draft", "predicate"),
    [
        ("Zed is owned by Vantor Group.", "founder"),
        ("Zed was founded in Turin.", "founder"),
        ("Zed was founded by Ann Berg.", "foundation place"),
        ("Zed owns Vantor Group.", "owner"),
        ("Zed studied at Tessin College.", "city"),
        ("Zed is located in the heart of town.", "location"),
        ("The owner of Zed is friendly.", "owner"),
    ],
)
def test_another_relation_s_value_is_not_taken_for_a_stale_one(draft, predicate):
    assert factsum.check(draft, [("Zed", predicate, "Brio")]).ok


def test_a_column_s_other_values_show_what_is_stale():
    table = factsum.Facts({"Fell coat": {"fit": "slim"}, "Moor coat": {"fit": "relaxed"}})
    draft = "The Fell coat is relaxed."
    assert factsum.edit(draft, table.about(draft)).text == "The Fell coat is slim."
    both = "The Fell coat is {}. The Moor coat is {}."
    assert factsum.edit(both.format("relaxed", "slim"), table).text == both.format(
        "slim", "relaxed"
    )


def test_an_unrelated_number_is_not_taken_for_a_stale_one():
    revision = factsum.edit(
        "Zed has 40 vans.", facts_of("Zed", employees=90), add=False, remove=False
    )
    assert revision.text == "Zed has 40 vans."
    assert [finding.kind for finding in revision.unresolved] == ["unsupported", "missing"]


def test_a_long_draft_about_many_subjects():
    names = [
        f"{first}{last} Works"
        for first in ("Bal", "Cor", "Dun", "Fen")
        for last in ("by", "ton", "wick")
    ]
    draft = "\n\n".join(
        f"{name} has {100 + n} employees. Do visit." for n, name in enumerate(names)
    )
    facts = [(name, "employees", 100 + n + 50 * (n % 2)) for n, name in enumerate(names)]
    facts += [(name, "founder", f"Ann {name[::-1].split()[1].title()}") for name in names]
    revision = factsum.edit(draft, facts)
    assert not revision.unresolved
    for paragraph, name in zip(revision.text.split("\n\n"), names, strict=True):
        assert all(str(value) in paragraph for subject, _, value in facts if subject == name)


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ('A guest said, "It beats the Ritz any day."', "quotation"),
        ("It is not in Hull.", "negated"),
        ("Sales are up from 900.", "past value"),
        ("\n\n# News of Acme", "heading"),
        ("\n\n```\nrun Acme 3\n```", "code"),
    ],
)
def test_protected_values_are_reported_and_kept(sentence, reason):
    draft = f"{BASED} {sentence}"
    revision = factsum.edit(draft, [LEEDS])
    assert revision.text == draft
    assert revision.unresolved
    for finding in revision.unresolved:
        assert reason in finding.reason
        assert draft[finding.start : finding.end] == finding.text


@pytest.mark.parametrize(
    ("switch", "kind"), [("add", "missing"), ("remove", "unsupported"), ("update", "stale")]
)
def test_switches(examples, switch, kind):
    draft = (examples / "draft.txt").read_text()
    revision = factsum.edit(draft, factsum.read_facts(examples / "facts.csv"), **{switch: False})
    assert {edit.op for edit in revision.edits} == {"add", "remove", "update"} - {switch}
    (finding,) = revision.unresolved
    assert (finding.kind, finding.reason.endswith("switched off")) == (kind, True)


def test_a_table_about_something_else_removes_and_updates_nothing():
    draft = "Rebels left the Taftanaz base in 2013."
    revision = factsum.edit(draft, [LEEDS], add=False)
    assert revision.text == draft
    assert "names nothing in the facts" in revision.unresolved[0].reason


@pytest.mark.parametrize(
    ("draft", "format"),
    [
        ("Ann Lee has twelve employees.", None),
        ("Ann Lee has twelve employees", None),
        ("# News\n\nAnn Lee has twelve employees.\n", "markdown"),
        ("<p>Ann Lee has twelve employees.</p>", "html"),
    ],
)
def test_a_second_edit_spares_what_the_first_one_spared(draft, format):
    facts = [("Zed", "city", "Hull"), ("Zed", "rooms", 4), ("Brio", "city", "York")]
    once = factsum.edit(draft, facts, format=format).text
    assert all(words in once for words in ("Ann Lee has twelve employees", "Hull", "4", "York"))
    assert factsum.edit(once, facts, format=format).edits == []


def test_editing_twice_changes_nothing_more():
    """Drafts of clauses about two subjects, whose values are right, stale, unknown or absent."""
    clauses = {
        "founder": ("was founded by {}", ["Ivo Cole", "Mai Dunn", "Ada Berg"]),
        "city": ("is based in {}", ["Hull", "Graz", "Turku"]),
        "employees": ("has {} employees", [40, 275, 1300]),
        "owner": ("is owned by {}", ["Vantor Group", "Acme Works", "Corvo Holdings"]),
        "opened": ("opened in {}", [1987, 2004, 2019]),
    }
    forms = ["{} {}.", "{} {} and {}.", "{}, which {}, {}.", "{} {}. It {} and {}.", "{} {}"]
    chance, drafts, tables = random.Random(0), [], []
    for _ in range(80):
        sentences, facts = [], []
        for subject in chance.sample(["Zed", "Kestrel Labs", "Ann Lee"], 2):
            said = (w.format(chance.choice(v)) for w, v in chance.sample([*clauses.values()], 3))
            sentences.append(chance.choice(forms).format(subject, *said))
        for subject in chance.sample(["Zed", "Kestrel Labs"], chance.randint(1, 2)):
            predicates = chance.sample([*clauses], chance.randint(1, 3))
            facts += [(subject, name, chance.choice(clauses[name][1])) for name in predicates]
        drafts.append(chance.choice([" ", "\n\n"]).join(sentences))
        tables.append(facts)
    editor = factsum.Editor.load(reader="fast", threads=1)
    once = editor.edit_batch(drafts, tables)
    made = Counter(edit.op for revision in once for edit in revision.edits)
    assert min(made[op] for op in ("add", "remove", "update")) > 25
    texts = [revision.text for revision in once]
    assert [revision.text for revision in editor.edit_batch(texts, tables)] == texts


def test_no_facts_change_nothing():
    with pytest.warns(factsum.FactsumWarning, match="no facts"):
        assert factsum.edit(BASED, []).text == BASED
    assert factsum.edit("", []).text == ""


def test_another_language_gets_updates_only():
    draft = "Der Turm von Zed ist 40 m hoch und wurde von Otto Berg gebaut."
    with pytest.warns(factsum.FactsumWarning, match="English"):
        revision = factsum.edit(draft, facts_of("Zed", height="45 m", city="Ulm"))
    assert revision.text == draft.replace("40", "45")


def test_batches_backends_and_instruction_sets_agree(isa, examples):
    drafts = [(examples / "draft.txt").read_text(), "", BASED] * 3
    tables = [factsum.read_facts(examples / "facts.csv")] * len(drafts)
    expected = [factsum.edit(draft, tables[0]).text for draft in drafts]
    assert expected[0] != drafts[0]
    for backend in ("native", "int8", "torch"):
        revisions = factsum.Editor.load(backend=backend, threads=2).edit_batch(drafts, tables)
        assert [revision.text for revision in revisions] == expected


def test_the_int8_backend_is_for_the_cpu():
    with pytest.raises(factsum.FactsumError, match="'cuda:0' is not available for backend 'int8'"):
        factsum.Editor.load(backend="int8", device="cuda:0")


NAMES = ["Zed", "Acme Works", "Leeds", "Omar Reyes", "U.S.", "12", "3400", "1988"]
PIECES = [
    *NAMES,
    *',.."()*-',
    "\n",
    "\r\n\r\n",
    "is",
    "was founded by",
    "in",
    "and",
    "has",
    "It",
    "the",
    "rooms",
    "a",
    "'s",
]


@pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")
@settings(max_examples=400)
@given(
    st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join)),
    st.lists(
        st.tuples(
            st.sampled_from(NAMES[:2]),
            st.sampled_from(["location", "founder", "rooms", "?", "of"]),
            st.one_of(st.sampled_from(NAMES), st.text(max_size=6)),
        ),
        max_size=4,
    ),
)
def test_any_draft_gives_edits_that_account_for_the_result_and_keep_the_promise(draft, facts):
    revision = factsum.edit(draft, facts)
    assert apply_edits(draft, revision.edits) == revision.text
    assert all(draft[edit.start : edit.end] == edit.old for edit in revision.edits)
    assert all(f.start is None or draft[f.start : f.end] == f.text for f in revision.unresolved)
    sources = draft + " ".join(part for fact in facts for part in fact)
    assert all(name in sources for name in NAMES[:4] if name in revision.text)
    # Judged by plain search, and not by the linker, which the editor's own verifier relies on.
    stated = {value for _, _, value in facts if value in NAMES[:4] and f" {value} " in f" {draft} "}
    assert all(value in revision.text for value in stated)
    digits = re.sub(r"\D", "", sources)
    assert all(number in digits for number in re.findall(r"\d+", revision.text))
    for word in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", revision.text):
        assert word.casefold() in sources.casefold()
    assert "<un" not in revision.text or "<un" in sources


@pytest.mark.parametrize(
    ("draft", "facts", "message"),
    [
        (None, [], "draft must be a string"),
        ("a", None, "facts must be a list"),
        ("a", "facts.csv", r"read_facts\(\)"),
        ("a", [LEEDS, ("a", "b")], "fact 2: expected a subject, a predicate and an object"),
        ("a", ["abc"], "fact 1: expected"),
        ("a", [("", "b", "c")], "fact 1: the subject is empty"),
        ("a", [("a", "b", {"c"})], "fact 1: expected text, a number or a date"),
        ("a", [{"subject": "a", "object": "c"}], "has no 'predicate'"),
    ],
)
def test_bad_input(draft, facts, message):
    with pytest.raises(factsum.FactsumError, match=message):
        factsum.edit(draft, facts)


def test_a_town_is_not_updated_to_the_country_that_follows_it():
    draft = "The Turku Stone Memorial is located in Turku, Finland."
    facts = [("Turku Stone Memorial", "location", "Finland")]
    assert factsum.edit(draft, facts).text == draft
