import pytest

from factsum.checking.entities import entity_of, predicate_of
from factsum.checking.linking.document import Document
from factsum.facts.table import Facts


def link(text, *facts):
    return Document.of(text, Facts(facts))


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("Malmö", "MALMO"),
        ("A.S._Roma", "A S Roma"),
        ("Austin,_Texas", "Austin"),
        ("Alan_Martin_(footballer)", "Alan Martin"),
        ("United_States", "the U.S"),
        ("United_States", "American hands"),
        ("Massachusetts Institute of Technology", "MIT"),
        ("Spanish_language", "spanish"),
        ("Andalusia", "the Andalusian hills"),
        ("Dana Whitlock", "Whitlock"),
        ("Dana Whitlock", "Dana Whitlokc"),
        ("Lippincott_Williams_&_Wilkins", "Lippincott Williams and Wilkins"),
        ('"978-0-15-204770-2"', "978-0-15-204770-2"),
        ("007", "007"),
        ("https://example.org/a", "https://example.org/a"),
        ("1200", "1,200"),
        ("3800.0", "3800 metres"),
        ("12", "twelve"),
        ("24", "twenty-four"),
        ("1234567", "1.2 million"),
        ("1234", "about 1,200"),
        ("2400000", "£2.4m"),
        ("89", "$89.00"),
        ("-5", "−5"),
        ("1250 g", "1.25 kg"),
        ("0.21 (kilometrePerSeconds)", ".21 km per second"),
        ("1964", "1961-1964"),
        ("1971-03-03", "3 March 1971"),
        ("1971-03-23", "Mar. 23rd, 1971"),
        ("1971-03-23", "03/23/1971"),
        ("1971-03-04", "4/3/1971"),
        ("1971-03-03", "1971"),
    ],
)
def test_spellings_of_a_value(value, written):
    assert not link(f"Zed is known by {written}.", ("Zed", "mark", value)).missing


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("1234", "1,200"),
        ("1250 g", "1250 kg"),
        ("1250 g", "1250 m"),
        ("900", "over 1,000"),
        ("007", "7"),
        ("3", "3 March 1971"),
        ("1971-03-03", "4 March 1971"),
        ("Apollo 12", "Apollo 11"),
        ("Austria", "Australia"),
        ("Mark Sixma", "Mark Jones"),
        ("United States", "us"),
        ("Kent", "Kentucky"),
    ],
)
def test_other_values(value, written):
    assert link(f"Zed is known by {written}.", ("Zed", "mark", value)).missing


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("Zed won the Golden Key Award in 2015.", ["Golden Key Award", "2015"]),
        ("Zed joined the Bank of the West and Acme.", ["Bank of the West", "Acme"]),
        ("Zed has a V8 and the code 0-439-92550-9.", ["V8", "0-439-92550-9"]),
        ("Guests are welcome on Monday. Breakfast is one treat.", []),
        ("President Zed has an ISBN and an Italian car.", []),
        ("See [Zed](http://x.org/A1), `Foo 3` or www.Acme.com.", []),
        ("1. Zed is first\n2. Zed is second", []),
    ],
)
def test_values_that_no_fact_holds(text, unknown):
    document = link(text, ("Zed", "kind", "thing"))
    assert [document.text_of(mention) for mention in document.unknown] == unknown


def test_a_subject_may_be_left_to_a_pronoun_unless_the_object_is_another_s():
    assert not link("It is in Leeds.", ("Acme", "city", "Leeds")).missing
    document = link("Acme is in Leeds.", ("Acme", "city", "Leeds"), ("Brio", "city", "Leeds"))
    assert [claim.fact.subject for claim in document.missing] == ["Brio"]


@pytest.mark.parametrize(
    ("predicate", "words", "unit"),
    [
        ("birthPlace", "birth place", ""),
        ("BIRTH_PLACE", "birth place", ""),
        ("associatedBand/associatedArtist", "associated artist", ""),
        ("isbnNumber", "ISBN number", ""),
        ("Weight (kg)", "weight", "kg"),
        ("elevationInFeet", "elevation", "feet"),
        ("birth year", "birth year", ""),
    ],
)
def test_predicates(predicate, words, unit):
    assert (" ".join(predicate_of(predicate).words), predicate_of(predicate).unit) == (words, unit)


@pytest.mark.parametrize(
    ("cell", "surface", "kind"),
    [
        ('"Print"@en', "Print", "name"),
        ("Alan_Martin_(footballer)", "Alan Martin", "name"),
        ("Pro (2021)", "Pro (2021)", "name"),
        ("164.0 (squareKilometres)", "164.0 square kilometres", "quantity"),
        ("1988", "1988", "year"),
    ],
)
def test_cells(cell, surface, kind):
    assert (entity_of(cell).surface, entity_of(cell).kind) == (surface, kind)
