import re

import pytest

from factsum.checking.changes import apply_edits
from factsum.checking.linking.document import Document
from factsum.editing.cuts import plain_cuts, sound_cuts
from factsum.editing.units import flatten, sentence_units
from factsum.editing.unmasking import Hunk, Window
from factsum.facts.table import Facts


def cut(marked):
    """What is left when the network drops the words in brackets; None if that is refused."""
    text, facts = re.sub(r"[][]", "", marked), [("Zed", "owner", "Ann Lee")]
    units, hunks = flatten(sentence_units(Document.of(text, Facts(facts)))), []
    for before, match in enumerate(re.finditer(r"\[.*?\]", marked)):
        start, end = match.start() - 2 * before, match.end() - 2 * before - 2
        inside = [at for at, unit in enumerate(units) if start <= unit.start < end]
        hunks.append(Hunk(inside[0], inside[-1] + 1))
    hunks = sound_cuts(units, hunks)
    return hunks and apply_edits(text, Window(text, units).edits(hunks, "remove", None))


@pytest.mark.parametrize(
    "marked",
    [
        "Zed is a hotel.[ It has 40 rooms.]",
        "Zed[ (opened in 1990)] is a hotel.",
        "Zed[, which Ivo Cole built,] is a hotel.",
        "Zed[ in Hull] serves tea.",
        "Zed is a hotel[ and has 40 rooms].",
        "Zed costs £22 a month[ with a £15 joining fee], and ties you in.",
        "Zed[ weighs 2 kg and] sells for $99.",
        "Zed was[ designed by Ivo Cole and] made in Hull.",
        "Zed offers[ 90 square metres and] three bedrooms.",
        "Zed is in[ Otley,] Leeds.",
        "Zed[ folds in 3 seconds and] weighs 2 kg.",
        "Zed[, which] is a hotel[, was built by Ivo Cole].",
        "Zed is in Hull, where the[ mayor is Ivo Cole and the] river is wide.",
    ],
)
def test_sound_cuts_are_made_as_they_are(marked):
    assert cut(marked) == re.sub(r"\[.*?\]", "", marked)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("He[ has 4 dogs and] two children.", "He has two children."),
        ("Zed was[ published by Brio Press] in Spain.", "Zed was published in Spain."),
        ("She is taught by[ Ivo Cole in] Hull.", "She is taught in Hull."),
        ("[Built by ]the[ Brio Works, the] Zed is red.", "The Zed is red."),
        ("Zed comes from the[ Alps in] Italy.", "Zed comes from Italy."),
        ("The screen[ measures 6 inches, and] the price is $549.", "The price is $549."),
        ("Ann Lee[ was born in Hull and her] party is Brio.", "Ann Lee's party is Brio."),
        ("Zed[ would begin in 2030 and] run for a year.", "Zed would run for a year."),
        ("Zed is shut[ for repairs, and the fee is £4].", "Zed is shut for repairs."),
        ("[We bake bread daily, and a loaf costs £3.]", "We bake bread daily."),
        ("[If you like space, ]the Zed[ (£339)] is big.", "If you like space, the Zed is big."),
        ("The planet, Zed[, is 9 km wide and] has air.", "The planet, Zed, has air."),
        (
            "Our guide, Ann Lee[, surveyed 52 sites and] found fry.",
            "Our guide, Ann Lee, found fry.",
        ),
        (
            "Ann Lee, a painter[ at Brio,] teaches on Monday.",
            "Ann Lee, a painter, teaches on Monday.",
        ),
    ],
)
def test_a_cut_is_moved_to_keep_the_sentence_whole(marked, expected):
    assert cut(marked) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "The code of Zed[ is 12].",
        "Born in Hull, Ann Lee[ fought in Spain].",
        "With 1500 members, Zed[ plays in the Premier League].",
        "Zed[ comprises 48,200 questions] on law.",
        "It[ goes on sale on 16 October,] guided at £185,000.",
        "Zed, built in Hull[, and the Brio are cars].",
        "[Ivo Cole wrote ]Zed in a week.",
        "Zed[, which] served in Spain died[ in Hull].",
        "The price of Zed[, which] is in Hull[, is $40].",
        "[Provider warrants 99.95%, ]excluding maintenance.",
        "Orders attract a small[-cart fee of $25].",
        "Keep Zed between 2[ and 8 degrees].",
        "Pay runs[ from $145,000] to $178,000.",
        "They were described in[ 1834 and] 1902 respectively.",
        "It brought in 1,320[ and 2,875 members].",
        "Zed[ passes cost £110 and] cover a week.",
        "Zed employs[ 85 cooks and] waiters.",
        "Zed is a hotel[ that has 40 rooms] and a spa.",
        "Ann Lee[, who] taught here, died in Hull[, aged 89].",
        "Ann Lee, who taught here, [died at home on 4 August, ]aged 89.",
        "Surgery is[ done by Ivo Cole and] therapy by Ann Lee.",
        "The hall is[ ready from 5 January and] the bar from 24 June.",
        "Zed is[ a model with 28 layers and] a context of 900 tokens.",
        "The score is 87[, with a recall of 74%] and a precision of 89%.",
        "[The sequel, which arrived in 2024, ]sprawls, and although it is long, it is good.",
        "The chair, Ann Lee[, received a fee of £900].",
        "Book by May[ and you will pay the low rate of £495], which includes lunch.",
        "Zed is dear[, but will accept 1,500 pieces] and deliver in a week.",
        "We may[ suggest a wash at £55, or] a course of four sessions.",
        "A ride is $2.75[, or $1.35 for seniors] and riders with passes.",
        "Its slots accommodate[ up to 8 TB], and the panel takes 24 drives.",
        "[We confirm the order in seven days and ]give you feedback in May.",
        "Although it is light[, it has been tested to carry 145 kg].",
        "A day pass is[ $22, and] skis, boots and poles rent for $26.",
        "We offer £32,400[ to £36,100] for a full week.",
        "Ann Lee has been our dentist[ since 2017].",
        "The club runs until 6pm[ and is £13 a session], including a light tea.",
        "The site lies[ 21 km offshore, and] its developer, Brio, expects a profit.",
        "It is the most direct album[ that Ivo Cole has made].",
        "Crowds are expected when it takes[ over Ottery Park] on 24 July.",
        "Zed[ owns 63 warehouses and] retail parks.",
        "Zed ran well, putting[ out 68 pallets] at noon.",
        "Zed and Brio closed[ at £4] and £2 respectively.",
        "It then has one week[, 30 days] and 90 days respectively.",
        "It stays between the floor of the range[ and 40].",
    ],
)
def test_a_cut_that_takes_the_verb_or_splits_a_phrase_is_refused(marked):
    assert cut(marked) is None


@pytest.mark.parametrize(
    "marked",
    [
        "Zed[ (Brio)] is a hotel.",
        "Zed is a hotel[ and the owner is Brio].",
        "Zed[ belongs to Brio and] is a hotel.",
        "[It has a branch in Brio and ]the owner is Ann Lee.",
        "Zed works for[ Brio and] Ann Lee.",
        "Zed is a hotel[ built by Brio] that Ann Lee owns.",
        "The code of Zed is Brio.",
        "Zed is run by the office of Brio and Ann Lee.",
        "Zed is a hotel and Ann Lee owns Brio.",
    ],
)
def test_the_plain_cut_of_a_value_if_it_has_one(marked):
    text = re.sub(r"[][]", "", marked)
    units = flatten(sentence_units(Document.of(text, Facts([("Zed", "owner", "Ann Lee")]))))
    hunk = next(plain_cuts(units, [unit.token for unit in units].index("Brio")), None)
    edits = Window(text, units).edits([hunk], "remove", None) if hunk else []
    assert apply_edits(text, edits).lower() == re.sub(r"\[.*?\]", "", marked).lower()
