import datetime
import gzip

import openpyxl
import pandas
import pytest

import factsum

EXPECTED = [("Café Zoë", "code", "007"), ("Café Zoë", "price", "89.50")]
CSV = "subject,predicate,object\nCafé Zoë,code,007\nCafé Zoë,price,89.50\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("f.csv", CSV),
        ("f.csv", CSV.partition("\n")[2]),
        ("f.csv", CSV.replace("\n", "\r\n").encode("utf-8-sig")),
        ("f.csv", CSV.replace("\n", "\r")),
        ("f.tsv", CSV.replace(",", "\t").encode("utf-16")),
        ("f.csv", CSV.replace(",", ";").replace(".", ",")),
        ("f.csv", f"Our cafés,,\n\n{CSV},,\nCafé Zoë,owner,\n{CSV}"),
        ("f.csv", 'Object, Note ,SUBJECT,Predicate\n007,x,Café Zoë,code\n89.50,, "Café Zoë",price'),
        ("f.csv", "Name,code,price,owner\nCafé Zoë,007,89.50,\n"),
        ("f.csv", "Café,code,price,owner\nCafé Zoë,007,89.50,\n"),
        ("f.csv", "name,code,price,owner\nCafé Zoë,007,８９．５０,n/a\nTotal,,89.50,\n"),
        ("f.csv", "Café,code,price\nCafé Zoë,007,89.50\n"),
        ("f.csv", "sep=;\nPrices\n\ncode;price;NAME\n007;89,50;Café Zoë\n;;\n"),
        ("f.csv", ",name,code,price\n0,Café Zoë,007,89.50\n"),
        ("f.json", '{"Café Zoë": {"code": "007", "price": [89.50], "owner": null}}'),
        ("f.json", '{"cafes": [{"code": "007", "name": "Café Zoë", "price": 89.50}]}'),
        ("f.jsonl", '{"name": "Café Zoë", "code": "007", "price": 89.50}'),
        (
            "f.ttl",
            '@prefix : <http://example.org/> . :c :code "007" ; :price 89.50 ;\n'
            '  <http://www.w3.org/2000/01/rdf-schema#label> "Kafé"@sv, "Café Zoë"@en .',
        ),
        (
            "f.nt",
            '<http://example.org/Caf%C3%A9%20Zo%C3%AB> <http://example.org/p#code> "007" .\n'
            '<http://example.org/Caf%C3%A9%20Zo%C3%AB> <http://example.org/p#price> "89.50" .\n',
        ),
        ("f.csv.gz", gzip.compress(CSV.encode(), mtime=0)),
        ("f.json", '[["Café Zoë", "code", "007"], ["Café Zoë", "price", 89.50]]'),
        ("f.txt", '{"facts": [["Café Zoë", "code", "007"], ["Café Zoë", "price", "89.50"]]}'),
        (
            "f.jsonl",
            '["Café Zoë", "code", "007"]\n\n'
            '{"subject": "Café Zoë", "predicate": "price", "object": 89.50}',
        ),
    ],
)
def test_forms_of_one_table(read, name, content):
    assert read(name, content) == EXPECTED


def test_windows_1252_is_read_with_a_warning(read):
    with pytest.warns(factsum.FactsumWarning, match="line 2: not valid UTF-8"):
        assert read("f.csv", CSV.encode("cp1252")) == EXPECTED
    assert read("f.csv", CSV.encode("mac-roman"), encoding="mac-roman") == EXPECTED


@pytest.mark.parametrize("name", ["f.csv", "f.json", "f.jsonl"])
def test_an_empty_file_holds_no_facts(read, name):
    assert len(read(name, "")) == 0


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("f.csv", CSV + "a,b\n", "f.csv, line 4: expected 3 columns, found 2"),
        ("f.csv", "a,staff,1,450\n", "line 1: expected 3 columns .* quote a value that holds ','"),
        ("f.csv", 'a,b,"c\nd,e,f\n', "line 1: not valid CSV"),
        ("f.csv", "Name,City\nAcme,Hull,1990\n", "line 2: expected 2 columns, found 3"),
        ("f.csv", "Name,City,Staff\n,Hull,4\n", "line 2: the subject is empty"),
        ("f.csv", "Name,Price\nAcme,#DIV/0!\n", "line 2: #DIV/0! is a failed calculation"),
        ("f.csv", "predicate,object\ncity,Hull\n", "line 1: the fact has no 'subject'"),
        ("f.json", '[{"price": 8, "city": "Hull"}]', "fact 1: it has no name"),
        ("f.xlsx", b"PK not a workbook", "cut off, encrypted or misnamed"),
        ("f.xls", b"old", "save the sheet as xlsx"),
        ("f.parquet", b"PAR1", "not a readable Parquet file"),
        ("f.ttl", "<a> <b> <c> .\n<a> <b>", "f.ttl, line 2: not valid Turtle"),
        ("f.json", '{"box_score": {}}', "not a RotoWire game: it has no 'home_line'"),
        ("f.csv", CSV + ",b,c\n", "line 4: the subject is empty"),
        ("f.csv", CSV.encode("utf-16-le"), "NUL bytes"),
        ("f.csv.gz", b"not gzip", "f.csv.gz: "),
        ("f.json", '[\n["a", "b",', "f.json, line 2: not valid JSON"),
        ("f.json", '[["a", "b", "c"], ["a"]]', "f.json, fact 2: expected"),
        ("f.json", "[" * 100_000, "cannot read this JSON"),
        ("f.json", "7", "expected a list of facts"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_malformed_files(read, name, content, message):
    with pytest.raises(factsum.FactsumError, match=message):
        read(name, content)


def test_the_subject_column_can_be_named(read):
    content = "Town,Hotel,Owner\nHull,Ritz,Ann\n"
    facts = read("f.csv", content, subject_column="hotel")
    assert facts == [("Ritz", "Town", "Hull"), ("Ritz", "Owner", "Ann")]
    with pytest.warns(factsum.FactsumWarning, match="if line 1 is a header, pass --subject-column"):
        read("f.csv", content)
    with pytest.raises(factsum.FactsumError, match="no column 'x', only Town, Hotel, Owner"):
        read("f.csv", content, subject_column="x")


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Stock"], [], ["name", "code", "share", "opened", "tag", "tag"]):
        book.active.append([None, *row])
    book.active.append([None, "Zed", 7, 0.125, datetime.datetime(1988, 5, 1), "new", "hot"])
    book.active["C4"].number_format, book.active["D4"].number_format = "000", "0.0%"
    book.create_sheet().append(["Zed", "rooms", 12.0])
    book.save(tmp_path / "f.xlsx")
    values = ["007", "12.5%", "1988-05-01", "new", "hot", "12"]
    assert [fact.object for fact in factsum.read_facts(tmp_path / "f.xlsx")] == values
    book.active["C4"] = "=1+2"
    book.save(tmp_path / "f.xlsx")
    with pytest.raises(factsum.FactsumError, match="C4 holds a formula with no saved result"):
        factsum.read_facts(tmp_path / "f.xlsx")


def test_frames_dicts_and_parquet(tmp_path):
    frame = pandas.DataFrame({"name": ["Zed", "Brio"], "rooms": [12, None], "code": [None, "007"]})
    frame.to_parquet(tmp_path / "f.parquet")
    expected = [("Zed", "rooms", "12"), ("Brio", "code", "007")]
    assert factsum.Facts(frame) == factsum.Facts(frame.set_index("name")) == expected
    assert factsum.Facts(pandas.DataFrame(expected)) == expected
    assert factsum.read_facts(tmp_path / "f.parquet")[1] == expected[1]
    assert factsum.Facts({"Zed": {"size": {"width": 3}}}) == [("Zed", "size width", "3")]


def test_a_blank_node_passes_its_facts_up(read):
    facts = read("f.ttl", '<Zed> <address> [ <city> <Hull> ] ; <tag> ("a" "b") .')
    assert set(facts) == {("Zed", "address city", "Hull"), ("Zed", "tag", "a"), ("Zed", "tag", "b")}


def test_rdf_names_are_whole(read):
    facts = read(
        "f.ttl",
        "@prefix : <http://e.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
        "<http://dbpedia.org/resource/AC/DC> :album <http://e.org/films/Star_Wars:_A_New_Hope> ;\n"
        '  :singer <http://e.org/people/Bon> ; :first "1973" ; skos:altLabel "Acca Dacca" .',
    )
    assert facts == [
        ("AC/DC", "album", "Star_Wars:_A_New_Hope"),
        ("AC/DC", "singer", "Bon"),
        ("AC/DC", "first", "1973"),
    ]
    assert facts.aliases == {"AC/DC": ("Acca Dacca",)}


def test_a_long_rdf_list(read):
    members = [f"m{number}" for number in range(20_000)]  # minutes, if each walked back to its head
    facts = read("f.ttl", f"<A> <member> ({' '.join(f'<{name}>' for name in members)}) .")
    assert facts == [("A", "member", name) for name in members]


@pytest.mark.parametrize("index", [None, "name", "unnamed", "shuffled"])
@pytest.mark.parametrize("saved", ["frame", "parquet", "csv", "columns", "index", "split", "table"])
def test_what_pandas_saves(read, index, saved):
    frame = pandas.DataFrame({"name": ["Zed", "Yew"], "rooms": [3, None], "price": [19.99, 5.5]})
    if saved in ("frame", "parquet"):
        frame = frame.astype({"price": "float32"})
    if index == "shuffled":
        frame.index = [7, 3]
    elif index:
        frame = frame.set_index("name").rename_axis("name" if index == "name" else None)
    if saved == "frame":
        facts = factsum.Facts(frame)
    elif saved in ("parquet", "csv"):
        facts = read(f"f.{saved}", getattr(frame, f"to_{saved}")())
    else:
        facts = read("f.json", frame.to_json(orient=saved))
    values = [(subject, key, value.removesuffix(".0")) for subject, key, value in facts]
    assert values == [("Zed", "rooms", "3"), ("Zed", "price", "19.99"), ("Yew", "price", "5.5")]
    assert facts[0].object == "3" or (saved, index) in [("index", "name"), ("index", "unnamed")]


def test_a_date_that_pandas_wrote_in_milliseconds(read):
    facts = read("f.json", '{"name": {"0": "Zed"}, "opened": {"0": 1236988800000}}')
    assert facts == [("Zed", "opened", "2009-03-14")]
