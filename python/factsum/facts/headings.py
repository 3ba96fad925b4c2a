"""What the name of a column or a key says about its job. These are English words."""

import functools
import re

_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|\d+|#")


def word_set(names: str) -> frozenset[str]:
    return frozenset(names.split())


# Whole headings, folded.
NAMES = ("subject", "name", "entity", "fullname", "displayname")
THINGS = word_set("product title company item player team model person")
MORE_THINGS = word_set(
    "country employee customer client plan segment region organisation organization business "
    "brand vendor supplier store branch project fund school course event app service package "
    "vehicle device"
)
FIRST_NAMES = word_set("firstname givenname forename first fname")
LAST_NAMES = word_set("lastname surname familyname last lname")
ALIASES = word_set("alias aliases aka alsoknownas othernames alternativenames alternatenames")
SUBJECTS = word_set("subject entity subj")
PREDICATES = word_set("predicate property attribute relation pred")
LABELS = PREDICATES | word_set(
    "field key setting parameter option variable fact spec specification metric metrics kpi kpis "
    "measure indicator statistic figure lineitem fieldname metricname indicatorname seriesname "
    "attributename settingname"
)
OBJECTS = word_set("object value obj")
VALUES = OBJECTS | word_set("default defaultvalue currentvalue values amount detail details answer")
UNITS = word_set("unit units uom")
REMARKS = word_set("note notes comment comments remark remarks source description definition type")
PERIODS = word_set("period quarter fiscalyear financialyear fy year month date asof")

# Single words.
_IDS = word_set("id sku # no number code ref key uuid guid index handle slug rank row unnamed")
_FIELDS = word_set(
    "address age amount area capacity category ceo city colour color cost count country currency "
    "customers date department description duration email employees established fee founded "
    "founder headcount headquarters height hours hq income industry language length licence "
    "license limit location margin material max min offices opened phone population port price "
    "profit quantity qty rate rating retries revenue role rooms salary sales score size speed "
    "staff status stock telephone timeout total type url users version warranty website weight "
    "width year"
)


@functools.lru_cache(4096)
def folded(name: str) -> str:
    """The same for "Unit Price", "unit_price" and "unitPrice"."""
    return re.sub(r"[\s_.:-]+", "", name).casefold()


@functools.lru_cache(4096)
def words_of(name: str) -> tuple[str, ...]:
    return tuple(word.casefold() for word in _WORD.findall(name))


def is_id(heading: str) -> bool:
    """Also the nameless first column that pandas writes, which it reads back as "Unnamed: 0"."""
    words = [word for word in words_of(heading) if not word.isdigit()]
    return not heading or (bool(words) and words[-1] in _IDS)


def is_name(heading: str) -> bool:
    """ "Name", or "Product name"; not "Contact name", which is somebody else's."""
    key = folded(heading)
    return key in NAMES or (key.endswith("name") and key[:-4] in THINGS | MORE_THINGS)


def is_own_name(field: str) -> bool:
    """Whether a list of fields that starts with this one starts by saying what it is about."""
    return is_name(field) or folded(field) in ("company", "product", "organisation", "organization")


def names_subjects(heading: str) -> bool:
    """Whether a table that starts with this heading has a subject in each row."""
    words = words_of(heading)
    return folded(heading) in (*NAMES, *THINGS, *MORE_THINGS, *FIRST_NAMES, *LAST_NAMES) or (
        bool(words) and words[-1] in ("name", "id", "sku", "handle")
    )


def is_field(name: str) -> bool:
    """Whether it is a common name for a property, such as "Annual revenue" or "price_usd"."""
    return name.endswith(":") or not _FIELDS.isdisjoint(words_of(name))
