"""Editors of format 1 were trained on these slots and predicate words. They must never change."""

import pytest

from factsum.checking.entities import predicate_of
from factsum.editing.masking import plain_slots

KINDS = {
    "number": """12 1,200 3.10 -5 .5 1e3 twelve twenty-four 1.2_million 40k 2bn 1499 2101 1,988
        17.0_(furlongs)""",
    "year": '1988 1500 2100 "1988"',
    "quantity": """1250_g 1.25kg $89 £2.4m €_5 42% 5_per_cent 24_months 30_°C 128_GB 90_km/h
        164.0_(squareKilometres) 300_watts 3M 7_euros""",
    "date": """1971-03-03 3_March_1971 Mar._3rd,_1971 March_1971 03/23/1971
        3_March 4.3.1971""",
    "name": """Leeds 007 3_bedrooms 4000_mAh 60_Hz 12_volts 50_kWh 200_kcal 900_rpm 60_dB 2.8.1
        1.2.10 1_200 1.199,00 ₹500 20_s 5_ms 4_MiB 10:30 5pm Monday March 3rd one_hundred_and_ten
        10-20 true a@b.example >=3.10 2009-03-14T10:00:00Z 14-Mar-09 may_3 5_lakh
        1971-03-03T00:00:00Z""",
}


@pytest.mark.parametrize(
    ("token", "kind"), [(token, kind) for kind, tokens in KINDS.items() for token in tokens.split()]
)
def test_a_slot_s_kind(token, kind):
    assert plain_slots([token]) == {token: f"<{kind}:0>"}


@pytest.mark.parametrize(
    ("predicate", "words"),
    [
        ("elevationAboveTheSeaLevelInMetres", "elevation above the sea level"),
        ("weight_kg", "weight"),
        ("price (USD)", "price"),
        ("timeout_ms", "timeout ms"),
        ("retention_days", "retention days"),
        ("price_cents", "price cents"),
        ("aum_gbp_m", "aum gbp"),
    ],
)
def test_a_predicate_s_words(predicate, words):
    assert predicate_of(predicate).words == tuple(words.split())
