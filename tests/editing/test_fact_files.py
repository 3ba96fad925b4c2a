import gzip

import pytest

import factsum

EXPECTED = [("Café Zoë", "code", "007"), ("Café Zoë", "price", "89.50")]
CSV = "subject,predicate,object\nCafé Zoë,code,007\nCafé Zoë,price,89.50\n"


def read(tmp_path, name, content, **options):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return factsum.read_facts(tmp_path / name, **options)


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
def test_forms_of_one_table(tmp_path, name, content):
    assert read(tmp_path, name, content) == EXPECTED


def test_windows_1252_is_read_with_a_warning(tmp_path):
    with pytest.warns(factsum.FactsumWarning, match="line 2: not valid UTF-8"):
        assert read(tmp_path, "f.csv", CSV.encode("cp1252")) == EXPECTED
    assert read(tmp_path, "f.csv", CSV.encode("mac-roman"), encoding="mac-roman") == EXPECTED


@pytest.mark.parametrize("name", ["f.csv", "f.json", "f.jsonl"])
def test_an_empty_file_holds_no_facts(tmp_path, name):
    assert len(read(tmp_path, name, "")) == 0


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("f.csv", CSV + "a,b\n", "f.csv, line 4: expected 3 columns, found 2"),
        ("f.csv", "a,staff,1,450\n", "line 1: expected 3 columns .* quote a value that holds ','"),
        ("f.csv", 'a,b,"c\nd,e,f\n', "line 1: not valid CSV"),
        ("f.csv", "Name,City,Founded\nAcme,Hull,1990\n", "line 1: this looks like a header"),
        ("f.csv", CSV + ",b,c\n", "line 4: the subject is empty"),
        ("f.csv", CSV.encode("utf-16-le"), "NUL bytes"),
        ("f.csv.gz", b"not gzip", "f.csv.gz: "),
        ("f.json", '[\n["a", "b",', "f.json, line 2: not valid JSON"),
        ("f.json", '[["a", "b", "c"], ["a"]]', "f.json, fact 2: expected"),
        ("f.json", "[" * 100_000, "cannot read this JSON"),
        ("f.json", '{"a": 1}', "expected a list of facts"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_malformed_files(tmp_path, name, content, message):
    with pytest.raises(factsum.FactsumError, match=message):
        read(tmp_path, name, content)
