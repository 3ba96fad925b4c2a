"""Tables as people lay them out."""

import pytest

import factsum
from factsum.facts.cells import UNNAMED

JACKET = [("Fell jacket", "Colour", "blue"), ("Fell jacket", "Price", "95")]
KPIS = """Corvane plc,,
"in $ millions, except per-share data",,
,,
,Q2 2026,Q3 2026
Revenue,412.6,437.9
Free cash flow,33.7,(4.2)
Gross margin,41.5%,42.3%
Earnings per share,0.83,0.96
Headcount,"5,265","5,340"
,,
Source: accounts,,
"""


@pytest.mark.parametrize(
    "content",
    [
        "Product name,Colour,Price\nFell jacket,blue,95\n",
        "Garment,Colour,Price\nFell jacket,blue,95\n",
        "Product,Attribute,Value\nFell jacket,Colour,blue\nFell jacket,Price,95\n",
        "Garment,Field,Value,Notes\nFell jacket,Colour,blue,new\nFell jacket,Price,95,\n",
        "Field,Value\nProduct name,Fell jacket\nColour,blue\nPrice,95\n",
        "Name,Fell jacket\nColour,blue\nPrice,95\n",
        "Product:,Fell jacket\nColour:,blue\nPrice:,95\n",
        "Stock,,\nExported:,2024-03-01,\n,,\nGarment,Colour,Price\nFell jacket,blue,95\n",
        "Stock,,,\n,Garment,Colour,Price\n,Fell jacket,blue,95\n\nPrices include VAT,,,\n",
        "Company,Acme Ltd\nAs of,March 2024\n\nName,Colour,Price\nFell jacket,blue,95\n",
        "Unnamed: 0,Garment,Colour,Price\n0,Fell jacket,blue,95\n",
    ],
)
def test_layouts_of_one_table(read, content):
    assert read("f.csv", content) == JACKET


@pytest.mark.parametrize(
    ("content", "subject"),
    [
        ("product_id,product_name,price\n1001,Fell jacket,95", "Fell jacket"),
        ("Employee ID,First name,Last name,Office\nE1,Mei,Chen,Hull", "Mei Chen"),
        ("Surname,Forename,Office\nChen,Mei,Hull", "Mei Chen"),
        ("Name,Surname,Office\nMei,Chen,Hull", "Mei Chen"),
        ("Staff No.,Manager name,Staff name\n7,Tom,Mei", "Mei"),
        ("hotelId,city,hotel,rooms\nH7,Hull,Zed,14", "Zed"),
        ("id,hotel,rooms,stars\n1,Zed,14,3", "Zed"),
        ("Rank,Country,Population\n1,India,1428", "India"),
        ("Handle,Title,Option1 Name\nzed,Zed,Size", "Zed"),
        ("params,f1,model\n110,0.83,BERT", "BERT"),
        ("Artikel;Preis;Gewicht\nTasse;12,50 €;0,375 kg", "Tasse"),
        ("SKU,Colour,Price\nNF-1,blue,95", "NF-1"),
        ("Company,Contact name,Staff\nAcme,Ann,4", "Acme"),
        ("Hotels,\nAs of,March 2024\nname,rooms\nZed,14", "Zed"),
        ("model,wer\nbert_base,3.1", "bert_base"),
        ("Name,Value\nZed,3", "Zed"),
        ("Property,City,Value\nRose Cottage,Hull,90000", "Rose Cottage"),
        ("Zed,founded,2012\nZed,closed,2019", "Zed"),
        ("Founded,2012\nEmployees,640", UNNAMED),
        ("Headquarters,London\nFounded,2012\nEmployees,640", UNNAMED),
        ("Setting,Default,Notes\nmax_retries,5,per job", UNNAMED),
        ("Name,Value\nmax_retries,5\npool_kind,fixed", UNNAMED),
    ],
)
def test_the_subject(read, content, subject):
    assert {fact.subject for fact in read("f.csv", content)} == {subject}


def test_a_subject_from_a_template_or_a_given_name(read):
    cars = "Make,Model,Year,Range\nKia,EV6,2024,528\n"
    assert read("f.csv", cars, subject="{Year} {make} {Model}") == [
        ("2024 Kia EV6", "Range", "528")
    ]
    assert read("f.csv", "Field,Value\nrooms,14", subject="Zed") == [("Zed", "rooms", "14")]
    with pytest.raises(factsum.FactsumError, match="no column 'Brand', only Make, Model"):
        read("f.csv", cars, subject="{Brand} {Model}")


def test_unknown_headings_over_numbers(read):
    facts = read("f.csv", "ward,lead,beds\nelm,ann,12\noak,bo,14\n")
    assert [*facts[:2]] == [("elm", "lead", "ann"), ("elm", "beds", "12")]


def test_a_column_for_each_subject(read):
    assert read("f.csv", "Feature,Free,Team\nPrice,$0,$49\nStorage,,1 TB\n") == [
        ("Free", "Price", "$0"),
        ("Team", "Price", "$49"),
        ("Team", "Storage", "1 TB"),
    ]


def test_variants_take_their_product_s_name(read):
    facts = read("f.csv", "Handle,Title,Price\nmug,Mug,9\nmug,,12\n", columns=["price"])
    assert facts == [("Mug", "Price", "9"), ("Mug", "Price", "12")]


def test_a_unit_column_joins_the_predicate(read):
    facts = read("f.csv", "Parameter,Value,Unit\nWeight,860,g\nPockets,4,\n")
    assert facts == [(UNNAMED, "Weight (g)", "860"), (UNNAMED, "Pockets", "4")]
    facts = read("f.csv", "name,f1,latency\n,-,ms\nBERT,0.83,41\n")
    assert facts == [("BERT", "f1", "0.83"), ("BERT", "latency (ms)", "41")]


@pytest.mark.parametrize(
    ("label", "cell", "value"),
    [
        ("Net income (loss)", "4.2-", "-€4.2 thousand"),
        ("Earnings (EBITDA)", "４２", "€42 thousand"),
        ("Staff costs", "~42", "~€42 thousand"),
        ("Staff", "42", "42"),
        ("Shares outstanding", "42", "42 thousand"),
        ("Output (MWh)", "42", "42"),
        ("Dividend (€)", "0.42", "0.42"),
        ("Backlog", "42", "42"),
    ],
)
def test_which_rows_a_note_scales(read, label, cell, value):
    content = f"In thousands of euros except backlog\nMetric,2025\n{label},{cell}"
    assert read("f.csv", content, period=2025) == [(UNNAMED, label, value)]


@pytest.mark.parametrize(
    "columns",
    [
        ["Variant Grams=weight (g)", "Size, boxed"],
        ["name, variant_grams = weight (g), Empty", "Size, boxed"],
        {"Variant Grams": "weight (g)", "Size, boxed": ""},
    ],
)
def test_columns_are_picked_and_renamed(read, columns):
    content = 'Name,Variant Grams,Margin,"Size, boxed",Empty\nMug,140,#DIV/0!,9 cm,\n'
    facts = read("f.csv", content, columns=columns)
    assert facts == [("Mug", "weight (g)", "140"), ("Mug", "Size, boxed", "9 cm")]
    with pytest.raises(factsum.FactsumError, match="no column 'Grams', only Name, Variant Grams"):
        read("f.csv", content, columns=["Grams"])


@pytest.mark.parametrize("period", ["Q3 2026", "2026-q3", "3Q26", "Q3"])
def test_a_period_of_metrics_with_their_scale(read, period):
    assert [fact[1:] for fact in read("f.csv", KPIS, period=period)] == [
        ("Revenue", "$437.9 million"),
        ("Free cash flow", "-$4.2 million"),
        ("Gross margin", "42.3%"),
        ("Earnings per share", "0.96"),
        ("Headcount", "5,340"),
    ]


def test_without_a_period_each_is_named(read):
    assert read("f.csv", KPIS)[1] == (UNNAMED, "Revenue Q3 2026", "$437.9 million")
    years = "Country,2022,2023\nFrance,67,68\n"
    assert read("f.csv", years) == [("France", "2022", "67"), ("France", "2023", "68")]


@pytest.mark.parametrize(
    ("content", "period", "expected"),
    [
        ("Country,2022,2023\nFrance,67,68", 2023, ("France", "value", "68")),
        ("Country,2023\nFrance,68", 2023, ("France", "value", "68")),
        (
            "Population (millions)\nCountry,2022,2023\nFrance,67,68",
            2023,
            ("France", "Population", "68 million"),
        ),
        ("Firm,Metric,FY24,FY25\nAcme,Staff,4,5", 2025, ("Acme", "Staff", "5")),
        ("£m,2024,2025\nRevenue,4,5", 2025, (UNNAMED, "Revenue", "£5 million")),
        ("EUR '000,2024,2025\nRent,4,5", 2025, (UNNAMED, "Rent", "5 thousand EUR")),
        ("KPI,Jan-26,Feb-26\nChurn,4,5", "February 2026", (UNNAMED, "Churn", "5")),
        ("Name,Sales 2024,Sales (2025)\nAcme,4,5", 2025, ("Acme", "Sales", "5")),
        ("Name,Year,Staff\nAcme,2024,4\nAcme,2025,5", 2025, ("Acme", "Staff", "5")),
        ("Quarter,Revenue\nQ1 2026,4\nQ2 2026,5", "Q2 2026", (UNNAMED, "Revenue", "5")),
        ("Metric,Period,Value\nStaff,2024,4\nStaff,2025,5", 2025, (UNNAMED, "Staff", "5")),
        ("Metric,Budget,Actual\nRent,4,5", "actual", (UNNAMED, "Rent", "5")),
        ("Details,Values,\n,2024,2025\nRevenue,4,5", 2025, (UNNAMED, "Revenue", "5")),
        ("2025,2024,Metric\n5,4,Rent", 2025, (UNNAMED, "Rent", "5")),
        (",2025,,2026,\nKPI,H1,H2,H1,H2\nRent,1,2,3,4", "H1 2026", (UNNAMED, "Rent", "3")),
    ],
)
def test_forms_of_periods(read, content, period, expected):
    assert read("f.csv", content, period=period) == [expected]


def test_sections_and_tables_below_one_another(read):
    content = (
        ",2024,2025\nRevenue\nEurope,1,2\nProfit\nEurope,3,4\n\n"
        "Staff by office\nOffice,2024,2025\nHull,5,6\n"
    )
    assert read("f.csv", content, period=2025) == [
        (UNNAMED, "Revenue Europe", "2"),
        (UNNAMED, "Profit Europe", "4"),
        ("Hull", "Staff", "6"),
    ]


@pytest.mark.parametrize(
    ("content", "period", "message"),
    [
        (KPIS, "Q4 2026", "no period 'Q4 2026', only Q2 2026, Q3 2026"),
        (KPIS, "2026", "could be Q2 2026, Q3 2026"),
        ("Name,Rooms\nZed,4", "2026", "no period '2026', nor any other"),
    ],
)
def test_a_wrong_period(read, content, period, message):
    with pytest.raises(factsum.FactsumError, match=message):
        read("f.csv", content, period=period)


@pytest.mark.parametrize("delimiter", [";", "\t", ","])
@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0,375", "1,450"], ["0.375", "1.450"]),
        (["€ 12,50", "1.450 €", "-1.234,5"], ["€ 12.50", "1450 €", "-1234.5"]),
        (["7,5 %", "1 450", "1,5-2,5 kg"], ["7.5 %", "1450", "1.5-2.5 kg"]),
        (["7.5", "1.450", "2,450"], ["7.5", "1.450", "2,450"]),
        (
            ["1,5", "14.03.2009", "192.168.100.200", "3.10"],
            ["1.5", "14.03.2009", "192.168.100.200", "3.10"],
        ),
    ],
)
def test_a_column_decides_its_decimal_mark(read, delimiter, cells, values):
    rows = [f'n{at}{delimiter}"{cell}"' for at, cell in enumerate(cells)]
    facts = read("f.csv", "\n".join([f"name{delimiter}size", *rows]))
    assert [fact.object for fact in facts] == values


def test_an_unclear_column_follows_its_file_or_is_reported(read):
    def values(cells, **options):
        return [fact.object for fact in read("f.csv", f"name;a;b\nZed;{cells}", **options)]

    assert values("7,5;1.450") == ["7.5", "1450"]
    assert values("7.5;1.450") == ["7.5", "1.450"]
    assert values("7;1.450", decimal="point") == ["7", "1.450"]
    assert values("7;1,450", decimal="comma") == ["7", "1.450"]
    with pytest.warns(factsum.FactsumWarning, match=r"line 2: 1\.450 could be .* read as 1450"):
        assert values("7;1.450") == ["7", "1450"]
