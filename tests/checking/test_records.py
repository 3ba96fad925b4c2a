"""What a JSON record says besides numbers and names: yes or no, and hours by day."""

import pytest

import factsum

INN = {
    "name": "Moss Inn",
    "attributes": {"reservations": False, "OutdoorSeating": True, "parking": {"garage": False}},
}


@pytest.mark.parametrize("reader", ["small", "fast"])
@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Moss Inn takes reservations.", ["reservations"]),
        ("Moss Inn does not take reservations.", []),
        ("Moss Inn has outdoor seating, but no garage.", []),
        ("Moss Inn has no outdoor seating or garage.", ["OutdoorSeating"]),
        ("Moss Inn has a garage, but reservations are not accepted.", ["garage"]),
    ],
)
def test_yes_or_no_at_any_depth(reader, text, wrong):
    found = factsum.check(text, INN, reader=reader)
    flagged = found.stale + found.doubtful
    assert [finding.fact.predicate.split()[-1] for finding in flagged] == wrong
    assert factsum.fix(text, INN, unsafe=True, reader=reader).text == text


@pytest.mark.parametrize("reader", ["small", "fast"])
@pytest.mark.parametrize(
    ("predicate", "text"),
    [("step_free", "Moss Inn is step-free."), ("non_smoking", "Moss Inn is a non-smoking hotel.")],
)
def test_a_predicate_s_own_negation_is_no_denial(reader, predicate, text):
    found = factsum.check(text, [("Moss Inn", predicate, "yes")], reader=reader)
    assert found.stale + found.doubtful == []


@pytest.mark.parametrize("reader", ["small", "fast"])
def test_a_word_that_names_one_fact_says_nothing_of_its_neighbours(reader):
    facts = {"name": "Moss Inn", "take_out": True, "reservations": False}
    facts["mood"] = {"casual": True, "intimate": False, "formal": False}
    found = factsum.check(
        "Moss Inn is casual. It does not take reservations.", facts, reader=reader
    )
    assert found.stale + found.doubtful == []


def test_a_denial_supports_a_no():
    (found,) = factsum.check("Moss Inn has no garage.", [("Moss Inn", "garage", "no")]).supported
    assert found.text == "garage" and found.confidence > 0.5


def week(*hours):
    days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    return {"name": "Moss Inn", "hours": dict(zip(days, hours, strict=False))}


@pytest.mark.parametrize(
    ("days", "right"),
    [
        ("Monday to Friday from {} and Saturday from 10 am to 2 pm", "9 am to 6 pm"),
        ("from {} on weekdays, and from 10 am to 2 pm on Saturdays", "9 am to 6 pm"),
        ("Tuesday, Wednesday and Friday from {}", "9 am to 6 pm"),
        ("Mon–Fri, {}", "9 am to 6 pm"),
    ],
)
def test_hours_are_held_against_the_days_that_they_cover(days, right):
    facts, text = week(*["9:0-18:0"] * 5, "10:0-14:0"), f"Moss Inn is open {days}."
    assert factsum.fix(text.format("9 am to 5 pm"), facts, unsafe=True).text == text.format(right)
    found = factsum.check(text.format(right), facts)
    assert found.stale + found.doubtful == []


def test_hours_that_are_wrong_for_one_day_inside_a_range_are_reported_and_kept():
    facts = week("9:00-17:00", "9:00-17:00", "9:00-13:00", "9:00-17:00", "9:00-17:00")
    text = "Moss Inn is open Monday to Friday from 9 am to 5 pm."
    revision = factsum.fix(text, facts, unsafe=True)
    (left,) = revision.unresolved
    assert (revision.text, left.fact.predicate, left.expected) == (text, "hours Wednesday", None)


@pytest.mark.parametrize("days", ["Mon–Fri,", "Monday to Friday from"])
def test_the_hours_of_something_else_are_not_changed(days):
    text = f"Moss Inn serves lunch {days} 12 pm to 2 pm."
    assert factsum.fix(text, week(*["9:00-18:00"] * 5)).text == text


def test_hours_with_one_wrong_end_are_fixed():
    facts = [("Moss Inn", "opening_hours", "09:00-18:00")]
    fixed = factsum.fix("Moss Inn is open from 10 am to 6 pm.", facts).text
    assert fixed == "Moss Inn is open from 9 am to 6 pm."


def test_a_closing_time_alone_is_held_against_the_end_of_the_hours():
    facts = [("Moss Inn", "opening_hours", "09:00-23:00")]
    fixed = factsum.fix("Moss Inn is open until 10 pm.", facts, unsafe=True).text
    assert fixed == "Moss Inn is open until 11 pm."


def test_an_article_in_a_list_of_counts_is_a_count():
    text = "Ann Lee had 12 points, four assists and a steal."
    facts = {"Ann Lee": {"points": 12, "assists": 4, "steals": 3}}
    found = factsum.check(text, facts)
    assert [(f.text, f.expected) for f in found.stale + found.doubtful] == [("a", None)]
    facts["Ann Lee"]["steals"] = 1
    assert factsum.fix(text, facts, unsafe=True).unresolved == []


def test_a_spelled_decimal_is_one_number():
    text = "Moss Inn has a rating of four point five stars."
    assert factsum.check(text, [("Moss Inn", "rating_stars", 4.5)]).supported
    fixed = factsum.fix(text, [("Moss Inn", "rating_stars", 4.2)], unsafe=True).text
    assert fixed == "Moss Inn has a rating of 4.2 stars."


def test_a_value_that_is_spelled_as_its_fact_is_never_stale():
    found = factsum.check("Zed records video at 1080p@30fps.", [("Zed", "video", "1080p@30fps")])
    assert found.stale + found.doubtful == []
