import itertools
import re

import pytest

import factsum

LEEDS = ("Kestrel Labs", "headquarters", "Leeds")
BASED = "Kestrel Labs is based in Leeds."


@pytest.mark.parametrize(
    ("predicate", "value", "sentence"),
    [
        ("familyFriendly", "no", "Kestrel Labs is not family friendly."),
        ("has parking", True, "Kestrel Labs has parking."),
        ("lift", False, "Kestrel Labs has no lift."),
    ],
)
def test_a_fallback_sentence_says_so(predicate, value, sentence):
    revision = factsum.edit(BASED, [LEEDS, ("Kestrel Labs", predicate, value)])
    assert revision.text == f"{BASED} {sentence}"
    assert [(edit.fallback, edit.confidence) for edit in revision.edits] == [(True, None)]


@pytest.mark.parametrize(
    ("fact", "words"),
    [
        (("Kestrel Labs", "founder", "Dana_Whitlock"), ["founde", "Dana Whitlock"]),
        (("Kestrel Labs", "warranty period", "24 months"), ["warranty period", "24 months"]),
        (("Kestrel Labs", "zorblat quux", "Ixtl"), ["zorblat quux", "Ixtl"]),
        (("Mill Cottage", "location", "Whitby"), ["Mill Cottage", "Whitby"]),
    ],
)
def test_additions(fact, words):
    revision = factsum.edit(BASED, [LEEDS, fact])
    (edit,) = revision.edits
    assert (edit.op, edit.old, edit.fact) == ("add", "", fact)
    assert all(word in edit.new for word in words)
    assert 0 < edit.confidence <= 1


def test_an_empty_draft_is_written_without_guessing_a_gender():
    facts = {"Ilse Varga": {"birthPlace": "Graz", "occupation": "botanist", "spouse": "Ian Roe"}}
    text = factsum.edit("", facts).text
    assert all(value in text for value in ("Ilse Varga", "Graz", "botanist", "Ian Roe"))
    assert not re.search(r"(?i)\b(he|she|his|her|it|its)\b", text)


@pytest.mark.parametrize(
    "fact", [("food", "Italian"), ("priceRange", "less than £20"), ("customer rating", "average")]
)
def test_an_addition_makes_no_claim_beside_its_fact(fact):
    draft = "Zed is near Brio, which is in Hull, and the staff are kind to all who come there."
    facts = [("Zed", "near", "Brio"), ("Brio", "city", "Hull"), ("Zed", *fact)]
    text = factsum.edit(draft, facts, reader="fast").text
    assert fact[1] in text
    assert not re.search("family|friendly|@|£20 priced", text)


def test_nothing_is_added_to_a_title():
    draft = "More vans for Kestrel Labs\n\nBusiness is good."
    (edit,) = factsum.edit(draft, [LEEDS], reader="fast").edits
    assert edit.start == len(draft) and "Leeds" in edit.new


@pytest.mark.parametrize(
    ("predicate", "value", "sentence"),
    [
        ("accepts_cash", False, "Zed does not accept cash."),
        ("serves alcohol", True, "Zed serves alcohol."),
        ("employs", 40, "Zed employs 40."),
        ("plots left", 5, "Zed has 5 plots left."),
        ("opened", "December 2008", "Zed was opened in December 2008."),
        ("lifts", 3, "Zed has 3 lifts."),
        ("firstAired", "1983-10-03", "Zed was first aired on 1983-10-03."),
    ],
)
def test_a_predicate_that_is_a_verb_is_added_as_one(predicate, value, sentence):
    facts = [("Zed", "city", "Hull"), ("Zed", predicate, value)]
    text = factsum.edit("Zed is in Hull.", facts, reader="fast").text
    assert text == f"Zed is in Hull. {sentence}"


@pytest.mark.parametrize(
    ("draft", "predicate", "old"),
    [
        ("The leader of Zed is Ann Berg.", "leader", ["Ann Berg"]),
        ("Zed played for Acme Works and Corvo City.", "club", ["Acme Works", "Corvo City"]),
    ],
)
def test_a_list_is_not_extended_where_it_would_read_badly(draft, predicate, old):
    facts = [("Zed", predicate, value) for value in (*old, "Ivo Cole")]
    text = factsum.edit(draft, facts, reader="fast").text
    assert text.startswith(f"{draft} ")
    assert "Ivo Cole" in text


def test_very_many_facts_of_one_subject_are_all_added():
    names = map("".join, itertools.product("bdfgkl", ("aro", "emi", "ulo", "ona")))
    facts = [("Zed", f"{name} count", 7000 + n) for n, name in enumerate(names)]
    revision = factsum.edit("Zed is a hotel.", facts)
    assert {edit.fact for edit in revision.edits} == set(factsum.Facts(facts))
    assert all(revision.text.count(str(value)) == 1 for _, _, value in facts)


@pytest.mark.parametrize(
    ("predicate", "value", "sentence"),
    [
        ("closes", "20:00", "Zed closes at 20:00."),
        ("box_office_opens", "9 am", "The box office of Zed opens at 9 am."),
        ("cooling_period_days", "14", "The cooling period of Zed is 14 days."),
        ("tickets from", "£18", "Zed has tickets from £18."),
        ("price_from", "£18", "The price of Zed starts at £18."),
        ("ID required", "yes", "ID is required for Zed."),
        ("dogs allowed", "no", "Dogs are not allowed by Zed."),
    ],
)
def test_a_predicate_that_is_no_noun_is_not_worded_as_one(predicate, value, sentence):
    facts = [("Zed", "city", "Hull"), ("Zed", predicate, value)]
    assert factsum.edit("Zed is in Hull.", facts).text == f"Zed is in Hull. {sentence}"


def added(predicate, value, model="small", subject="Zed", draft="Zed is in Hull."):
    facts = [("Zed", "city", "Hull"), (subject, predicate, value)]
    revision = factsum.edit(draft, facts, model=model, reader="fast")
    assert factsum.edit(revision.text, facts, model=model, reader="fast").edits == []
    return revision.text.removeprefix(f"{draft} ")


@pytest.mark.parametrize(
    ("predicate", "value", "sentence"),
    [
        ("tuition_eur", "6400.5", "The tuition of Zed is €6400.50."),
        ("budget_aud_m", 186, "The budget of Zed is AUD 186 million."),
        ("Net Income ($000)", 412, "The net income of Zed is $412 thousand."),
        ("Coverage (m2/L)", 12, "The coverage of Zed is 12 m2/L."),
        ("Fare (adult)", 12, "The fare (adult) of Zed is 12."),
        ("Fee (first year)", "£12", "The fee (first year) of Zed is £12."),
        ("Fee (per month)", "£12", "The fee (per month) of Zed is £12."),
        ("Fee (per month)", 12, "The fee of Zed is 12 per month."),
        ("Fees (adult)", "£12", "The fees (adult) of Zed are £12."),
        ("lock_timeout_s", 30, "The lock timeout of Zed is 30 seconds."),
        ("term_months", 1, "The term of Zed is 1 month."),
        ("min_temp_f", 27, "The minimum temp of Zed is 27 °F."),
        ("nut_torque_Nm", 12, "The nut torque of Zed is 12 Nm."),
        ("dose_mg_kg", 5, "The dose of Zed is 5 mg/kg."),
        ("cocoa_pct", 72, "The cocoa percentage of Zed is 72%."),
        ("cocoa_pct", 0.72, "The cocoa percentage of Zed is 0.72."),
        ("vitamin_c", 30, "The vitamin C of Zed is 30."),
        ("wholesale_per_kg", 32, "The wholesale of Zed is 32 per kg."),
        ("rent_sqm", 32, "The rent of Zed is 32 per sqm."),
        ("Emails/day", 300, "Zed has 300 emails per day."),
        ("per_minute_usd", 0.18, "Zed costs $0.18 per minute."),
        ("n_contracts", 2000, "Zed has 2000 contracts."),
        ("max_players", 24, "Zed has a maximum of 24 players."),
        ("jobs_at_risk", 130, "Zed has 130 jobs at risk."),
        ("positions_cut", 420, "Zed has 420 positions cut."),
        ("spare_part_no", "AQ-3517", "The spare part number of Zed is AQ-3517."),
        ("valid_until", "2025-06-27", "Zed is valid until 2025-06-27."),
        ("legacy_rate_until", "2026-07-31", "Zed has a legacy rate until 2026-07-31."),
        ("saturday_close", "13:00", "Zed closes at 13:00 on Saturdays."),
        ("applications_close", "2027-02-28", "The applications of Zed close on 2027-02-28."),
        ("running_since", 2018, "Zed has been running since 2018."),
        ("print_run", 6000, "The print run of Zed is 6000."),
        ("generator_provided", "no", "No generator is provided by Zed."),
        ("buggies available", "yes", "Buggies are available for Zed."),
        ("card_only", "yes", "Zed is card only."),
        ("cctv", "yes", "Zed has cctv."),
        ("forced_update", "no", "For Zed, “forced update” is no."),
        ("policies.dogs", "yes", "For Zed, “policies dogs” is yes."),
        ("on_order", 60, "For Zed, “on order” is 60."),
        ("features.towelService", "no", "Zed has no towel service."),
    ],
)
def test_a_heading_is_said_as_people_say_it(predicate, value, sentence):
    assert added(predicate, value) == sentence


@pytest.mark.parametrize("model", ["small", "open"])
def test_the_network_s_sentence_keeps_to_its_heading(model):
    assert "no show fee" in added("no_show_fee", 40, model)
    assert "£26" in added("price_gbp", 26, model)
    assert "coach of Ivo Cole" not in added("head_coach", "Ivo Cole", model)
    assert "directed" not in added("director", "Ivo Cole", model)
    assert "s's" not in added("prime_broker", "Ivo Cole", model, subject="Rusk Metals")
    assert added("n_sites", 4, model, subject="Large firms") == "Large firms have 4 sites."


def test_an_acronym_is_written_as_the_draft_writes_it():
    text = added("sso_timeout_s", 30, draft="Zed is in Hull. Ask us about SSO.")
    assert "The SSO timeout of Zed is 30 seconds." in text


def test_a_length_is_not_taken_as_stated_by_a_duration():
    facts = [("Zed", "city", "Hull"), ("Zed", "slipway_length_m", 22)]
    revision = factsum.edit("Zed is in Hull and opens for 6 hours.", facts, remove=False)
    assert "22 m" in revision.text and "6 hours" in revision.text
