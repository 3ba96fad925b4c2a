import re

import pytest

import factsum
from factsum.facts.period_labels import labels_in, period_of

ROWS = (
    "Revenue,$371.5m,$389.4m,$401.7m,$398.2m,$412.6m,$437.9m",
    "Gross margin,40.2%,41.0%,41.4%,41.1%,41.5%,42.3%",
    "Net debt,$940m,$931m,$927m,$912m,$925m,$871m",
    "Stores,9,10,11,12,14,17",
    "Plants,3,3,4,4,5,5",
)
QUARTERS = "Q2 2025,Q3 2025,Q4 2025,Q1 2026,Q2 2026,Q3 2026"


@pytest.fixture
def roll(tmp_path):
    def roll(text, periods=QUARTERS, start=-2, backwards=False, unsafe=False):
        rows = [line.split(",") for line in (f"Metric,{periods}", *ROWS)]
        lines = (",".join([row[0], *row[1:][:: -1 if backwards else 1]]) for row in rows)
        (path := tmp_path / "kpis.csv").write_text("\n".join(lines), "utf-8")
        old, new = (factsum.read_facts(path, period=rows[0][at]) for at in (start, -1))
        first = factsum.fix(text, new, previous=old, reader="fast", unsafe=unsafe)
        assert not factsum.fix(first.text, new, previous=old, reader="fast", unsafe=unsafe).edits
        return first

    return roll


@pytest.mark.parametrize("unsafe", [False, True])
@pytest.mark.parametrize(
    "marked",
    [
        "Gross margin was 41.5>42.3%, compared with 41.1>41.5% in Q1>Q2 2026.",
        "Revenue was $412.6>437.9m, up from $398.2>412.6m.",
        "Revenue rose from $398.2>412.6m to $412.6>437.9m.",
        "Revenue was $412.6>437.9m (Q2>Q3 2025: $371.5>389.4m).",
        "Revenue was $412.6>437.9m, against $371.5>389.4m a year earlier.",
        "In the second>third quarter, revenue was $412.6>437.9m. In Q1>Q2 it was $398.2>412.6m.",
        "Revenue for 2Q26>3Q26 was $412.6>437.9m, well ahead compared with 2Q25>3Q25.",
        "Revenue was $412.6>437.9m, against $401.7>398.2m in Q4>Q1 2025>2026.",
        "We had 14>17 stores in Q2>Q3 2026, up from 12>14 in Q1>Q2 2026.",
        "Revenue was $412.6>437.9m.\n\nWe ran 5 plants, against 3 in Q2>Q3 2025.",
        "# Q2>Q3 2026 report\n\nSales were $412.6>437.9m.\n\n## Q3 2026 outlook\n\nIt is good.",
        "| | Revenue |\n|---|---|\n| Q1>Q2 2026 | 398.2>412.6 |\n| Q2>Q3 2026 | 412.6>437.9 |",
        "| | Q2>Q3 | Q1>Q2 |\n|---|---|---|\n| Stores | 14>17 | 12>14 |\n| Plants | 5 | 4>5 |",
        "Revenue was $412.6>437.9m. The plant opened in Q1 2026. The depot opened in Q2 2026.",
        "The plant that opened in Q2 2026 lifted revenue to $412.6>437.9m.",
        "Revenue was $412.6>437.9m, helped by the plant that opened in Q2 2026.",
        "Revenue was $412.6>437.9m.\n\nOur best gross margin in 2025 was 41.4% in Q4 2025.",
        "Revenue was $412.6>437.9m, against $301.2m in Q2 2019.",
        "Revenue was $412.6>437.9m. We expect revenue of $412.6m again.",
        "# Q2 2026 report\n\nNothing here is a figure.",
    ],
)
def test_a_report_moves_on_by_a_period(roll, marked, unsafe):
    old, new = (re.sub(r"(\w+(?:\.\d+)?)>(\w+(?:\.\d+)?)", n, marked) for n in (r"\1", r"\2"))
    assert roll(old, unsafe=unsafe).text == new


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(
    ("periods", "labels"),
    [
        ("2021,2022,2023,2024,2025,2026", "2024|2025|2026"),
        ("FY21,FY22,FY23,FY24,FY25,FY26", "fiscal 2024|fiscal 2025|fiscal 2026"),
        ("2020/21,2021/22,2022/23,2023/24,2024/25,2025/26", "2023/24|2024/25|2025/26"),
        ("Aug-25,Sep-25,Oct-25,Nov-25,Dec-25,Jan-26", "November 2025|December 2025|January 2026"),
        ("2026-01,2026-02,2026-03,2026-04,2026-05,2026-06", "April|May|June"),
        ("Aug,Sep,Oct,Nov,Dec,Jan", "Nov 2025|Dec 2025|Jan 2026"),
        ("H1 2024,H2 2024,H1 2025,H2 2025,H1 2026,H2 2026", "H2 FY25|H1 FY26|H2 FY26"),
        (
            "2025-06-30,2025-09-30,2025-12-31,2026-03-31,2026-06-30,2026-09-30",
            "31 March 2026|30 June 2026|30 September 2026",
        ),
    ],
)
def test_the_periods_are_the_tables_own(roll, periods, labels, backwards):
    text = "Revenue for {} was ${}m, against ${}m for {}."
    first, second, third = labels.split("|")
    moved = roll(text.format(second, 412.6, 398.2, first), periods, backwards=backwards)
    assert moved.text == text.format(third, 437.9, 412.6, second)


def test_a_report_moves_by_several_periods(roll):
    moved = roll("Revenue in Q1 2026 was $398.2m, against $401.7m in Q4 2025.", start=-3)
    assert moved.text == "Revenue in Q3 2026 was $437.9m, against $412.6m in Q2 2026."


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Net debt was $925m, up from $912m.", ["up"]),
        ("Gross margin was unchanged at 41.5%.", ["unchanged"]),
        ("Net debt rose from $912m to $925m.", ["rose"]),
        ("Revenue was $412.6m. Q2 2026 was a good quarter.", ["Q2 2026"]),
        ("Revenue was $412.6m in the quarter ended 30 June 2026.", ["30 June 2026"]),
        ("In Q2 2026, revenue was $412.6m and churn was 41.6 points.", ["41.6"]),
        ("| | Q2 |\n|---|---|\n| Revenue | 412.6 |\n| Travel | 3.75 |", ["3.75"]),
        ('He said: "Revenue in Q2 2026 came to $412.6m in all."', ["Q2 2026", "$412.6m"]),
    ],
)
def test_what_may_no_longer_hold_is_reported(roll, text, left):
    moved = roll(text)
    assert [finding.text for finding in moved.unresolved] == left
    assert all(own in moved.text for own in left)


def test_check_shows_where_a_comparison_comes_from(tmp_path, run):
    (facts := tmp_path / "kpis.csv").write_text("\n".join((f"Metric,{QUARTERS}", *ROWS)))
    (text := tmp_path / "a.md").write_text("Revenue was $412.6m, against $398.2m in Q1.")
    options = "--facts", facts, "--period", "Q3 2026", "--previous-period", "Q2 2026", "--quiet"
    outcome = run("check", text, *options, "--reader", "fast")
    assert outcome.code == 1
    assert f"Revenue in Q2 2026 is $412.6m ({facts}, line 2, column 6)" in outcome.out
    assert "'Q1' should be 'Q2'" in outcome.out


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Q4'25", "Q1'26"),
        ("2025-Q4", "2026-Q1"),
        ("2025Q4", "2026Q1"),
        ("4Q2025", "1Q2026"),
        ("FY25 Q4", "FY26 Q1"),
        ("Q4\xa02025", "Q1\xa02026"),
        ("Fourth-Quarter 2025", "First-Quarter 2026"),
        ("4th quarter of fiscal 2025", "1st quarter of fiscal 2026"),
    ],
)
def test_a_label_keeps_its_spelling(old, new):
    (label,) = labels_in(f"As of {old}, it may be so.")
    assert label.period == period_of("Q4 2025")
    assert label.respelled(label.period, period_of("Q1 2026")) == new
