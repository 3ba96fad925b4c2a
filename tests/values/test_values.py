import re

import pytest

from factsum.values.cells import read_cell
from factsum.values.scanning import find_values


def judged(text, cell):
    """The longest value of the text that can be held against the cell, and the comparison."""
    pairs = [(value, value.compare(cell)) for value in find_values(text)]
    return max((p for p in pairs if p[1]), key=lambda p: len(p[0].text), default=(None, None))


@pytest.mark.parametrize(
    ("text", "value", "predicate"),
    [
        ("three hundred and ten", "310", "staff"),
        ("two thousand five hundred", "2500", "staff"),
        ("a dozen", "12", "eggs"),
        ("the fifth floor", "5", "floor"),
        ("64K", "65536", "context_tokens"),
        ("$41.8 million", "41800", "Net income ($000)"),
        ("3M", "3000000", "tokens"),
        ("£2.1bn", "2140", "aum_gbp_m"),
        ("**$6.5** million", "6500000", "revenue"),
        ("$6.5\nmillion", "$6.5 million", "revenue"),
        ("1 450", "1450", "staff"),
        ("1'450", "1 450", "staff"),
        ("1.450,50 €", "1450.5", "price"),
        ("₹1,00,000", "100000", "limit_inr"),
        ("−86 m", "-86", "elevation (m)"),
        ("over 500", "640", "members"),
        ("500+", "640", "members"),
        ("under 2 kg", "1850", "weight_g"),
        ("about 1,200", "1234", "members"),
        ("10–20 minutes", "15", "wait_minutes"),
        ("$19.99", "1999", "price_cents"),
        ("A$79", "$79", "price"),
        ("84.3%", "0.8431", "accuracy"),
        ("two-thirds", "0.66", "share"),
        ("25 bps", "0.25%", "fee"),
        ("30 seconds", "30000", "timeout_ms"),
        ("30 seconds", "30000", "timeout"),
        ("half an hour", "1800", "ttl_s"),
        ("three months", "90", "warranty_days"),
        ("64 KiB", "65536", "buffer size (bytes)"),
        ("2 GB", "2048", "ram_mb"),
        ("6 ft", "183 cm", "height"),
        ("1.5 litres", "1500", "volume_ml"),
        ("86 °F", "30 °C", "temperature"),
        ("5 kg (11 lb)", "5000", "weight_g"),
        ("14 March 2009", "2009-03-14T00:00:00Z", "opened"),
        ("March 2009", "14-Mar-09", "opened"),
        ("2009", "2009-03-14", "opened"),
        ("Saturday", "2009-03-14", "opened"),
        ("2 pm", "2025-05-17T14:00", "starts"),
        ("noon", "12:00", "opens"),
        ("7–11 a.m.", "07:00-11:00", "hours"),
        ("9am", "09:00-17:00", "hours"),
        ("Fridays", "FRI", "closed"),
        ("Python 3.10", ">=3.10,<4", "requires-python"),
        ("v2.8", "2.8.1", "release"),
        ("Help@Zed.example", "help@zed.example", "contact"),
        ("020 7946 0518", "+44 20 7946 0518", "contact"),
        ("| yes |", "true", "enabled"),
    ],
)
def test_a_true_statement_agrees(text, value, predicate):
    assert judged(text, read_cell(value, predicate))[1].agrees


@pytest.mark.parametrize(
    ("marked", "value", "predicate"),
    [
        ("{Twenty-eight|Thirty-four} singers", "34", "singers"),
        ("{one hundred and ten|one hundred and forty} seats", "140", "seats"),
        ("{nine hundred|1,200} seats", "1200", "seats"),
        ("the {2nd|11th} floor", "11", "floor"),
        ("{$5.18M|$7.34M}", "7342918", "revenue (USD)"),
        ("{$950k|$1.2m}", "1200000", "revenue"),
        ("{$1.2 million|$98 thousand}", "98000", "revenue"),
        ("**${6.5|7.2}** million", "$7.2 million", "revenue"),
        ("{655 000|742 000} t", "742000", "output (t)"),
        ("{1.199,00|1.349,50} €", "1349.5", "price (EUR)"),
        ("{12.500|11.900} €", "11900", "price_eur"),
        ("{$89|$95.50}", "95.5", "price"),
        ("{99¢|89¢}", "0.89", "price_usd"),
        ("{−68|−86} m", "-86", "elevation (m)"),
        ("{-£5|£7}", "7", "balance"),
        ("port {443|8443}", "8443", "port"),
        ("more than {1,500|1,200}", "1240", "residents"),
        ("over {$50|$75}", "75", "free_shipping_threshold"),
        ("{83.6|84.3}%", "0.8431", "accuracy"),
        ("{99.9|99.95}%", "0.9995", "uptime"),
        ("{8|3} hours", "10800", "lifetime (s)"),
        ("{2 hours|1 hour}", "60", "lifetime_minutes"),
        ("{2 hours 15 minutes|1 hour 30 minutes}", "90", "running_time_min"),
        ("{5 ft 11 in|6 ft} tall", "183 cm", "height"),
        ("{1,300|1,450}m", "1450", "ascent_m"),
        ("fell {1.2|3.4}%", "-0.034", "growth"),
        ("in {2:44:05|2:41:18}", "2:41:18", "record"),
        ("{2e-4|3e-4}", "0.0003", "learning_rate"),
        ("below {99.9|99.95}%", "0.9995", "min_uptime"),
        ("| {41.5|48.3} |", "$48.3 million", "Net income"),
        ("{$371.5m|$389.0m}", "389000000", "revenue"),
        ("port {8400|8420}.", "8420", "port"),
        ("a {12|24}-month term", "2", "term_years"),
        ("{8|16} GB", "16", "memory_gb"),
        ("{64|4}MiB", "4194304", "max_size_bytes"),
        ("{25|30} °C ({77|86} °F)", "30 °C", "temperature"),
        ("{ten (10)|twenty (20)} days", "20", "notice_days"),
        ("{10–20|15–30} kg", "15-30 kg", "load"),
        ("{Sept. 20|Oct. 4}, 2027", "2027-10-04", "deadline"),
        ("{Monday 7|Tuesday 15} July", "2025-07-15", "opens"),
        ("{23/03/1971|05/04/1972}", "1972-04-05", "born"),
        ("{03/23/1971|04/05/1972}", "1972-04-05", "born"),
        ("in {April|June}", "June", "month"),
        ("{7.30pm|8pm}", "20:00", "starts"),
        ("{11:40|08:15}", "08:15", "departure"),
        ("{8am to 8pm|7am to 10pm}", "07:00-22:00", "hours"),
        ("on {Fridays|Saturdays}", "Saturday", "market day"),
        ("Python {3.1|3.10}", ">=3.10", "requires-python"),
        ("Rust {1.70|1.8}", "1.8", "toolchain"),
        ("{v0.4.2|v0.5.0}", "0.5.0", "release"),
        ("{a@zed.example|b@zed.example}", "b@zed.example", "contact"),
        ("{(614) 555-0171|(614) 555-0177}", "614-555-0177", "phone"),
        ("`{True|False}`", "no", "enabled"),
    ],
)
def test_a_new_value_takes_the_old_one_s_style(marked, value, predicate):
    text, expected = (re.sub(r"\{(.*?)\|(.*?)\}", side, marked) for side in (r"\1", r"\2"))
    old, comparison = judged(text, cell := read_cell(value, predicate))
    new, doubt = old.respell(cell)
    assert (comparison.agrees, doubt) == (False, "")
    assert text[: old.start] + new + text[old.end :] == expected


@pytest.mark.parametrize(
    ("text", "value", "predicate", "cause"),
    [
        ("€1,299", "$1,299", "price", "currency"),
        ("48,000", "48200", "readers", "rounded"),
        ("was 1.2%", "-0.012", "growth", "sign"),
        ("03/04/2027", "2027-05-06", "opens", "order"),
        ("3 March 1971", "1988", "born", "less exact"),
        ("3 rooms", "1", "rooms", "words after it"),
        ("3 kg", "70000", "weight", "unit or scale"),
    ],
)
def test_a_spelling_in_doubt_says_why(text, value, predicate, cause):
    old, comparison = judged(text, cell := read_cell(value, predicate))
    assert not comparison.agrees
    assert cause in old.respell(cell).doubt


@pytest.mark.parametrize(
    ("text", "value", "predicate"),
    [
        ("12 kg", "12 m", "length"),
        ("$14", "14", "retention_days"),
        ("$108 a year", "9", "monthly_price"),
        ("4 May", "45", "rooms"),
        ("model HD-4160", "4170", "units"),
        ("agent 007", "7", "rank"),
        ("£9 a month", "2", "term_months"),
        ("one in five", "0.2", "share"),
        ("https://example.org/18-rooms?beds=8", "22", "rooms"),
        ("no rooms", "yes", "rooms"),
        ("it may march on", "2027-03-01", "opens"),
    ],
)
def test_another_kind_of_value_is_not_compared(text, value, predicate):
    assert judged(text, read_cell(value, predicate)) == (None, None)


def test_one_date_shows_the_order_of_the_others():
    cell = read_cell("2027-08-07")
    agree = (
        find_values(f"{other} and 08/07/2027")[1].compare(cell).agrees
        for other in ("18/06/2027", "06/18/2027")
    )
    assert list(agree) == [False, True]
