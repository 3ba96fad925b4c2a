import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import factsum
from factsum.checking.changes import apply_edits


def sides(marked):
    return [re.sub(r"\{(.*?)\|(.*?)\}", side, marked) for side in (r"\1", r"\2")]


@pytest.mark.parametrize(
    ("marked", "values"),
    [
        ("Zed weighs {920|860} g. Weight: {920|860} g.", {"weight": "860 g"}),
        ("Zed costs $99. The price of Zed is {$89|$99}.", {"price": "$99"}),
        ("Zed requires Python {3.9|3.10}.", {"requires-python": ">=3.10"}),
        ("Zed was founded in 2014.", {"postal_code": 97204}),
        ("Zed handles 40 million jobs a day.", {"retention_days": 14}),
        ("Zed targets a gross margin of 45% by 2028.", {"gross_margin": "42.3%"}),
        (
            "Zed has 84M parameters and an accuracy of 84.3%.",
            {"parameters": 84000000, "accuracy": 0.8431},
        ),
        ("Zed has {2|5} bedrooms and {5|2} bathrooms.", {"bedrooms": 5, "bathrooms": 2}),
        ("Zed has over 500 members.", {"members": 640}),
        ("Zed has {an 8|a 12}-hour battery life.", {"battery_life_hours": 12}),
        ("Zed times out after {30|45} seconds.", {"timeout_ms": 45000}),
        ("| Name | Rooms |\n|---|---|\n| Zed | {12|14} |\n", {"rooms": 14}),
    ],
)
def test_only_what_is_stale_changes_and_only_once(marked, values):
    draft, expected = sides(marked)
    revision = factsum.fix(draft, {"Zed": values})
    assert revision.text == expected == apply_edits(draft, revision.edits)
    assert factsum.fix(expected, {"Zed": values}).edits == []


def test_another_currency_is_reported_and_never_written():
    for unsafe in (False, True):
        revision = factsum.fix("Zed costs €1,299.", [("Zed", "price", "$1,299")], unsafe=unsafe)
        (left,) = revision.unresolved
        assert (revision.edits, left.text, left.expected, left.safe) == ([], "€1,299", None, False)
        assert "currency" in left.reason


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ('"Zed listens on port {7430|7431}," she said.', "quotation"),
        ("Start Zed:\n\n```\nzed --port {7430|7431}\n```\n", "code"),
        ("Zed listens on its port at http://localhost:{7430|7431}/admin.", "URL"),
    ],
)
def test_what_is_not_the_writer_s_prose_needs_unsafe(marked, reason):
    (draft, expected), facts = sides(marked), [("Zed", "port", 7431)]
    revision = factsum.fix(draft, facts)
    assert (revision.text, reason in revision.unresolved[0].reason) == (draft, True)
    assert factsum.fix(draft, facts, unsafe=True).text == expected


def test_a_badge_that_repeats_a_stale_value_is_reported():
    draft = "![](https://example.org/zed-2.3.1-blue.svg)\n\nThe latest version of Zed is 2.3.1."
    facts = [("Zed", "version", "2.4.0")]
    revision = factsum.fix(draft, facts)
    assert revision.text == draft.replace("is 2.3.1", "is 2.4.0")
    assert [(left.start, left.expected) for left in revision.unresolved] == [(28, "2.4.0")]
    assert factsum.fix(draft, facts, unsafe=True).text == draft.replace("2.3.1", "2.4.0")


def test_a_heading_gives_the_subject_in_a_long_text_with_a_wide_table():
    names = [
        f"{a}{b}" for a in ("Bal", "Cor", "Dun", "Fen", "Gar") for b in ("by", "ton", "wick", "ley")
    ]
    facts = {
        name: {"rooms": 20 + n + n % 2 * 30, "floors": 3, "staff": 100 + n}
        for n, name in enumerate(names)
    }

    def page(rooms):
        return "".join(
            f"## {name}\n\nIt has {rooms(n, name)} rooms.\n\n" for n, name in enumerate(names)
        )

    revision = factsum.fix(page(lambda n, _: 20 + n), facts)
    assert revision.text == page(lambda _, name: facts[name]["rooms"])


def test_settings_with_no_name_belong_to_the_project_beside_them(tmp_path):
    (tmp_path / "a.toml").write_text('name = "Zed"\nlicense = "MIT"\n')
    (tmp_path / "b.yaml").write_text("default_port: 8420\n")
    facts = factsum.read_facts([tmp_path / "a.toml", tmp_path / "b.yaml"])
    assert factsum.fix("Zed listens on port 8400.", facts).text == "Zed listens on port 8420."


def test_another_model_of_a_product_is_not_the_subject():
    draft = "The Trail 3 weighs 900 g. The Trail 2 weighs 920 g."
    assert factsum.fix(draft, [("Trail 2", "weight", "860 g")]).text == draft.replace("920", "860")


def test_a_number_that_equals_a_fact_by_chance_does_not_support_it():
    result = factsum.check("Zed opened 14 years ago.", [("Zed", "parking_spaces", 14)])
    assert [len(result.supported), len(result.missing), len(result.unsupported)] == [0, 1, 1]


def test_a_place_inside_the_facts_place_is_true():
    draft = "The Turku Stone Memorial is located in Turku, Finland."
    facts = {"Turku Stone Memorial": {"location": "Finland"}}
    assert factsum.fix(draft, facts, unsafe=True).text == draft


@pytest.mark.parametrize(
    ("draft", "facts"),
    [
        ("Zed costs $99. Buy Zed today at a price of $89.", {"price": "$99"}),
        ("The price of Zed is $99, so the price of Zed is $89.", {"price": "$99"}),
    ],
)
def test_a_second_value_beside_the_right_one_is_only_reported(draft, facts):
    revision = factsum.fix(draft, {"Zed": facts})
    assert (revision.text, [own.text for own in revision.unresolved]) == (draft, ["$89"])


def test_the_previous_table_finds_what_the_words_do_not_show():
    draft = "Zed takes uploads of 25 MB, in 25 regions."
    now, then = ([("Zed", "max_size_mb", size)] for size in (40, 25))
    assert factsum.fix(draft, now, previous=then).text == draft.replace("25 MB", "40 MB")
    assert factsum.fix(draft, now, previous=now).text == draft


@pytest.mark.parametrize(
    "other", ["The health check runs every 30 seconds.", "Parking is free for 30 seconds."]
)
def test_another_number_that_equals_the_old_value_is_not_changed(other):
    now, then = ([("Zed", "timeout_s", seconds)] for seconds in (45, 30))
    revision = factsum.fix(f"Zed's timeout is 30 seconds. {other}", now, previous=then)
    assert revision.text == f"Zed's timeout is 45 seconds. {other}"
    assert all(finding.kind == "doubtful" for finding in revision.unresolved)


def test_an_old_value_that_is_only_recalled_stays():
    now, then = ([("Zed", "ceo", name)] for name in ("Ann Lee", "Tom Hale"))
    draft = "Ann Lee leads Zed. She took over from Tom Hale in May."
    assert factsum.fix(draft, now, previous=then).text == draft
    now, then = ([("Zed", "price", price)] for price in ("$99", "$89"))
    draft = "Zed costs $99. Its price is $89."
    assert factsum.fix(draft, now, previous=then).text == draft.replace("$89", "$99")


@pytest.mark.parametrize("with_previous", [False, True])
def test_a_fix_does_not_hide_what_it_leaves(with_previous):
    now, then = ([("Zed", "port", port)] for port in (9090, 8080))
    draft = "Zed listens on port 8080.\n\n```sh\ncurl http://localhost:8080/health\n```\n"
    options = {"previous": then if with_previous else None, "format": "markdown"}
    before, revision = factsum.check(draft, now, **options), factsum.fix(draft, now, **options)
    assert revision.text == draft.replace("port 8080", "port 9090")
    (left,), (_, found) = revision.unresolved, before.stale + before.doubtful
    assert (left.start, left.kind) == (draft.rindex("8080"), found.kind)
    if with_previous:
        assert [own.text for own in factsum.check(revision.text, now, **options).stale] == ["8080"]


@pytest.mark.parametrize(("now", "words"), [(10, ["rose"]), (15, [])])
def test_a_reversed_direction_is_reported(now, words):
    facts, previous = ([("Zed", "revenue_usd_m", value)] for value in (now, 12))
    revision = factsum.fix("Zed's revenue rose to $12 million.", facts, previous=previous)
    assert revision.text == f"Zed's revenue rose to ${now} million."
    assert [finding.text for finding in revision.unresolved] == words


def test_a_table_whose_subjects_go_unnamed_is_no_clean_pass():
    with pytest.warns(factsum.FactsumWarning, match="none of the table's 2 subjects"):
        factsum.check("It has 12 rooms.", {"Alder": {"rooms": 12}, "Birch": {"rooms": 9}})


def test_batches_threads_and_instruction_sets_agree(isa, examples):
    texts = [(examples / "pricing.md").read_text(), "", "Solo costs $7."]
    facts = factsum.read_facts(examples / "plans.csv")
    alone = [factsum.Checker.load(threads=1).check_batch([text], [facts])[0] for text in texts]
    assert factsum.Checker.load(threads=2).check_batch(texts, [facts] * 3) == alone
    assert [finding.text for finding in alone[0].stale] == [
        "$8",
        "thirty days",
        "2 TB",
        "$8",
        "2 TB",
    ]


PIECES = ["Zed", "Acme Works", "has", "rooms", "costs", "12", "$9", "3.9", "May", "a", "in", "Hull"]
PIECES += [*'|#`".,-', "\n", "\r\n\r\n", "\ud800", "[SEP]", "9" * 30]


@pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")
@settings(max_examples=300)
@given(
    st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join),
    st.lists(
        st.tuples(
            st.sampled_from(PIECES[:2]),
            st.sampled_from(["rooms", "price", "city", "version", "?"]),
            st.sampled_from(["14", "$12", "3.10", "Leeds", "no", "2027-06-01"])
            | st.text(max_size=5),
        ),
        max_size=4,
    ),
    st.booleans(),
)
def test_any_text_gives_edits_that_account_for_a_result_that_stays(draft, facts, unsafe):
    revision = factsum.fix(draft, facts, unsafe=unsafe, reader="fast")
    assert apply_edits(draft, revision.edits) == revision.text
    assert all(draft[edit.start : edit.end] == edit.old for edit in revision.edits)
    assert all(draft[f.start : f.end] == f.text for f in revision.unresolved)
    assert factsum.fix(revision.text, facts, unsafe=unsafe, reader="fast").text == revision.text


def test_a_sentence_longer_than_the_encoder_s_window_is_read():
    noise = "·".join("q" * 300)
    assert factsum.fix(
        f"{noise} Zed has 12 rooms {noise}", [("Zed", "rooms", 14)], unsafe=True
    ).edits


def test_an_unknown_reader_is_named():
    with pytest.raises(factsum.FactsumError, match=r"no reader model 'tiny'.*fast, large, small"):
        factsum.fix("a", [], reader="tiny")
