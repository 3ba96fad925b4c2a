"""TOML, YAML and nested JSON."""

import pytest

import factsum
from factsum.facts.cells import UNNAMED

LIMITS = {
    "f.yaml": "retries: 8\ndb: {port: 5432}\nplans:\n  free: {queues: 5}\n  team: {queues: 50}\n",
    "f.toml": "retries = 8\ndb.port = 5432\n[plans.free]\nqueues = 5\n[plans.team]\nqueues = 50\n",
    "f.json": '{"retries": 8, "db": {"port": 5432},'
    ' "plans": {"free": {"queues": 5}, "team": {"queues": 50}}}',
}
PYPROJECT = """[build-system]
requires = ["hatchling"]
[project]
name = "quill"
version = "2.4.0"
authors = [{name = "Ann Lee", email = "ann@example.org"}]
"""


@pytest.mark.parametrize("name", LIMITS)
def test_an_unnamed_subject_and_sibling_tables(read, name):
    facts = read(name, LIMITS[name])
    assert facts == [
        (UNNAMED, "retries", "8"),
        (UNNAMED, "db port", "5432"),
        ("free", "queues", "5"),
        ("team", "queues", "50"),
    ]
    assert facts.origin(facts[3]) == f"{name}, key plans.team.queues"
    assert facts.about("The Team plan is large.") == [*facts[:2], facts[3]]
    assert read(f"{name}:plans", LIMITS[name]) == facts[2:]
    assert read(f"{name}:db.port", LIMITS[name]) == [(UNNAMED, "port", "5432")]
    assert read(name, LIMITS[name], columns=["db.port=port"]) == [(UNNAMED, "port", "5432")]


def test_a_file_is_about_its_own_name(read):
    own = [
        ("quill", "version", "2.4.0"),
        ("quill", "authors", "Ann Lee"),
        ("Ann Lee", "email", "ann@example.org"),
    ]
    assert read("p.toml:project", PYPROJECT) == own
    assert read("p.toml", PYPROJECT) == [*own, ("quill", "build-system requires", "hatchling")]
    assert read("f.yml", "size: 3\nname: Zed\nowner: {name: Ann}") == [
        ("Zed", "size", "3"),
        ("Zed", "owner name", "Ann"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Zed: {rooms: 14}\nYew: {stars: 3}",
        "- {name: Zed, rooms: 14}\n- {name: Yew, stars: 3}",
        "hotels:\n- {name: Zed, rooms: 14}\n- {name: Yew, stars: 3}",
        "hotels:\n- {id: Zed, rooms: 14}\n- {id: Yew, stars: 3}\nnote:",
        "name: Zed\nrooms: 14\n---\nname: Yew\nstars: 3",
    ],
)
def test_several_subjects_in_yaml(read, content):
    assert read("f.yaml", content) == [("Zed", "rooms", "14"), ("Yew", "stars", "3")]


def test_sections_are_not_subjects(read):
    facts = read("f.json", '{"server": {"port": 80}, "db": {"pool": 5}}')
    assert facts == [(UNNAMED, "server port", "80"), (UNNAMED, "db pool", "5")]
    assert read("f.yaml", "product: {name: Zed, price: 9}") == [("Zed", "price", "9")]
    assert factsum.Facts({"price": 9}) == [(UNNAMED, "price", "9")]


def test_values_stay_as_written(read):
    content = "a: &a {python: 3.10}\nb: {<<: *a, x: NO, y: 007, z: 12:30, w: ~, v: !ENV KEY}\nc: 1"
    assert [fact.object for fact in read("f.yaml", content)] == [
        "3.10",
        "3.10",
        "NO",
        "007",
        "12:30",
        "1",
    ]
    assert [fact.object for fact in read("f.toml", "a = 3.10\nb = 1_000.50\nc = 2009-03-14")] == [
        "3.10",
        "1000.50",
        "2009-03-14",
    ]


def test_periods_as_keys(read):
    content = "2024: {staff: 4}\n2025: {staff: 5}"
    assert read("f.yaml", content, period=2025) == [(UNNAMED, "staff", "5")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("f.yaml", "a: 1\nb: [", "f.yaml, line 2: not valid YAML"),
        ("f.yaml", "a: &a [*a]", "an alias of itself"),
        (
            "f.yaml",
            "k0: &k0 x\n" + "".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}]\n" for n in range(40)),
            "aliases expand to more than",
        ),
        ("f.yaml", "just words", "expected a list of facts"),
        ("f.toml", "a = 1\nb =\n", "not valid TOML: .*line 2"),
        ("f.toml:tool.x", "[tool.y]\na = 1", "no 'x' in 'tool.x', only y"),
    ],
    ids=lambda value: value[:20],
)
def test_malformed_files(read, name, content, message):
    with pytest.raises(factsum.FactsumError, match=message):
        read(name, content)


@pytest.mark.parametrize(
    ("given", "first"),
    [
        ({"Max Power": {"Owner": "Ann"}}, ("Max Power", "Owner", "Ann")),
        ({"2024": {"winner": "Ann"}, "2025": {"winner": "Bo"}}, ("2024", "winner", "Ann")),
        ({"zed": {"min": {"size": 1}, "max": {"size": 2}}}, ("zed", "min size", "1")),
        ({"plans": {"free": {"size": 1}, "team": {"size": 2}}}, ("free", "size", "1")),
        ({"hotel": "Zed", "rooms": 3}, ("Zed", "rooms", "3")),
        ([("Zed", "alias", ["Z"])], ("Zed", "alias", "Z")),
    ],
)
def test_the_subjects_of_python_values(given, first):
    assert factsum.Facts(given)[0] == first
