import datetime
import io
import zipfile

import openpyxl
import pytest

import factsum
from factsum.io.cell_formats import shown

MOMENT = datetime.datetime(2024, 3, 1, 14, 5)


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (0.125, "0.0%_);(0.0%)", "12.5%"),
        (-0.125, "0.0%_);[Red](0.0%)", "-12.5%"),
        (12.5, "0.0\\%", "12.5%"),
        (12.5, '0.0" %"', "12.5 %"),
        (10 / 3, '"$"0.00', "$3.33"),
        (2.675, "0.00", "2.68"),
        (1450, "#,##0.00\\ [$€-407]", "1,450.00 €"),
        (-1450, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "-$1,450"),
        (0, '#,##0;(#,##0);"-"', "0"),
        (12_345_678, '0.0,,"M"', "12.3M"),
        (12_345, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0', "12.3K"),
        (12_345, "0.00E+00", "12300"),
        (1.5, "# ?/?", "1.5"),
        (2.5, "0.0#", "2.5"),
        (0.5, "#.00", "0.50"),
        (-0.001, "0.0", "0.0"),
        (3, "+0;-0", "+3"),
        (860, 'General" g"', "860 g"),
        (0.1 + 0.2, "General", "0.3"),
        (1200, "@", "1200"),
        (21340001, "00000-0000", "02134-0001"),
        (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567"),
        (0, '"Yes";;"No"', "No"),
        (MOMENT, "mmm-yy", "2024-03"),
        (MOMENT, "[$-409]d\\-mmm\\-yy;@", "2024-03-01"),
        (MOMENT, "yyyy", "2024"),
        (MOMENT, "d-mmm", "1 March"),
        (MOMENT, "m/d/yy h:mm", "2024-03-01 14:05"),
        (MOMENT, "h:mm AM/PM", "2:05 PM"),
        (datetime.time(9, 30), "h:mm", "9:30"),
        (datetime.timedelta(hours=37, minutes=30), "[h]:mm", "37:30"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(value, style, text):
    assert shown(value, style) == text


def test_merged_and_hidden_cells(read):
    book = book_of(
        ["Hotels"],
        ["name", "city", "cost", "price", None],
        [None, None, None, "low", "high"],
        ["Zed", "Hull", 1, 80, 95],
        ["Old", None, 2, "#REF!"],
        ["Yew", None, 3, 60],
    )
    for cells in ("A1:E1", "A2:A3", "B2:B3", "D2:E2", "B4:B6", "D6:E6"):
        book.active.merge_cells(cells)
    book.active.row_dimensions[5].hidden = book.active.column_dimensions["C"].hidden = True
    book.create_sheet("Notes").append(["Exported by Ann"])
    facts = read("f.xlsx", saved(book))
    assert facts == [
        ("Zed", "city", "Hull"),
        ("Zed", "price low", "80"),
        ("Zed", "price high", "95"),
        ("Yew", "city", "Hull"),
        ("Yew", "price low", "60"),
        ("Yew", "price high", "60"),
    ]
    assert facts.origin(facts[2]) == "f.xlsx, sheet 'Sheet', cell E4"


def test_one_sheet_can_be_picked(read):
    book = book_of(["Zed", "rooms", 14])
    book.create_sheet("Old").append(["Zed", "rooms", 12])
    assert read("f.xlsx:old", saved(book)) == [("Zed", "rooms", "12")]
    with pytest.raises(factsum.FactsumError, match="no sheet 'New', only Sheet, Old"):
        read("f.xlsx:New", saved(book))


def test_a_failed_cell_is_named(read):
    content = saved(book_of(["name", "rooms", "share"], ["Zed", "#N/A", "#DIV/0!"]))
    with pytest.raises(factsum.FactsumError, match="cell C2: #DIV/0! is a failed calculation"):
        read("f.xlsx", content)


def test_a_stored_nought_counts_only_if_it_was_calculated(read):
    def with_nought(calculated):
        source = zipfile.ZipFile(io.BytesIO(saved(book_of(["Zed", "staff", "=1-1"]))))
        with zipfile.ZipFile(content := io.BytesIO(), "w") as target:
            for name in source.namelist():
                xml = source.read(name).replace(b"<v></v>", b"<v />").replace(b"<v />", b"<v>0</v>")
                target.writestr(
                    name, xml.replace(b'fullCalcOnLoad="1"', b"") if calculated else xml
                )
        return content.getvalue()

    assert read("f.xlsx", with_nought(True)) == [("Zed", "staff", "0")]
    with pytest.raises(factsum.FactsumError, match="C1 holds a formula with no saved result"):
        read("f.xlsx", with_nought(False))
