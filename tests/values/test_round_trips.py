"""What is respelled reads back as the fact."""

from hypothesis import given, settings
from hypothesis import strategies as st

from factsum.values.cells import read_cell
from factsum.values.scanning import find_values


def reads_back(style, value, predicate):
    cell, old = read_cell(value, predicate), find_values(style)[-1]
    new = style[: old.start] + old.respell(cell).text + style[old.end :]
    assert find_values(new)[-1].compare(cell).agrees, new


def decimals(least, most, places):
    return st.decimals(least, most, places=places).map("{:f}".format)


COUNTS = ["12", "1,200", "1 200", "1’200", "1.200.000", "1,20,000", "twelve", "Forty-two"]
SCALED = ["two hundred and six", "3M", "1.2 million", "40k", "2.5 lakh", "about 500", "over 1,000"]
MEASURES = {
    "weight_g": ["920 g", "1.25 kg", "3 lb", "12 oz", "2 tonnes", "5 kg (11 lb)"],
    "length (mm)": ["45 cm", "1.72 m", "6 feet", "14-inch", "3km"],
    "volume_ml": ["330 ml", "1.5 litres", "12 fl oz"],
    "timeout_ms": ["90 sec", "250ms", "two minutes", "1.5 hours", "1 day"],
    "size_bytes": ["64MiB", "8 KB", "1.5 GB"],
    "price_cents": ["$89", "$89.00", "1.199,00 €", "99p", "£2.1bn", "EUR 35,000"],
}


@settings(max_examples=600)
@given(st.sampled_from(COUNTS + SCALED), st.integers(0, 10**12) | st.integers(0, 1200))
def test_counts(style, number):
    reads_back(style, str(number), "staff")


@settings(max_examples=600)
@given(
    st.sampled_from([(style, name) for name, styles in MEASURES.items() for style in styles]),
    st.integers(1, 10**9) | st.integers(1, 5000),
)
def test_measures_and_money(pair, number):
    reads_back(pair[0], str(number), pair[1])


@given(
    st.sampled_from(["25 °C", "−3°C", "77 °F", "+4.5 °C", "25 °C (77 °F)"]), decimals(-80, 300, 1)
)
def test_temperatures(style, number):
    reads_back(style, f"{number} °C", "temperature")


@given(
    st.sampled_from(["45%", "84.3 %", "ten per cent", "25 bps", "a third"]), decimals("0.001", 1, 4)
)
def test_shares(style, number):
    reads_back(style, number, "share")


DATES = ["3 March 1971", "Mar. 23rd, 1971", "23/03/1971", "03/23/71", "1971-03-23", "14-Mar-09"]


@given(st.sampled_from([*DATES, "May 2030", "Monday, 7 July 2025", "1988", "Fri"]), st.dates())
def test_dates(style, day):
    reads_back(style, day.replace(year=1904 + day.year % 30 * 4).isoformat(), "opened")


@given(
    st.sampled_from(["7am", "7.30pm", "10:00 A.M.", "08:15", "5:45", "noon"]),
    st.times(),
    st.times(),
)
def test_times_and_hours(style, opens, closes):
    reads_back(style, f"{opens:%H:%M}", "opens")
    reads_back("9am–5.30pm", f"{opens:%H:%M}-{closes:%H:%M}", "hours")


@given(
    st.sampled_from(["3.9", "v2", "18.17.0"]), st.lists(st.integers(0, 30), min_size=2, max_size=3)
)
def test_versions(style, parts):
    reads_back(style, ">=" + ".".join(map(str, parts)), "requires")


@given(st.sampled_from(["(312) 555-0141", "+44 20 7946 0518"]), st.integers(2 * 10**6, 10**7 - 1))
def test_phones(style, number):
    reads_back(style, f"614-{number // 10**4}-{number % 10**4:04}", "phone")


PIECES = [
    *"0123456789.,:/-–+$€%()°*\n ",
    " ",
    "00",
    " to ",
    "May",
    "am",
    "m",
    "e9",
    "half",
    "v",
    "kg",
    "th",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=20)


@settings(max_examples=1500)
@given(
    TEXTS, TEXTS, st.sampled_from(["x", "price_cents", "version", "phone", "rev_m", "share_pct"])
)
def test_any_text_can_be_held_against_any_cell(text, value, predicate):
    cell = read_cell(value, predicate)
    for found in find_values(text):
        assert text[found.start : found.end] == found.text
        if (comparison := found.compare(cell)) and not comparison.agrees:
            new, doubt = found.respell(cell)
            assert new or doubt
