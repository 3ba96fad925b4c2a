"""Units, currencies and scale words, by their spellings."""

import re
from decimal import Decimal
from typing import NamedTuple


class Unit(NamedTuple):
    """`n` of these are `n * size + zero` of the dimension's base unit."""

    dimension: str
    size: Decimal
    zero: Decimal = Decimal(0)
    currency: str = ""  # an ISO code, "$" for any dollar, or none for any currency's cent

    def clashes_with(self, other: "Unit") -> bool:
        """Whether the two are money of different currencies."""
        pair = {self.currency, other.currency}
        return len(pair) == 2 and "" not in pair and not ("$" in pair and pair <= _DOLLARS)


# A dimension, then sizes with their spellings. "+" takes a plural, "_" is a space, and a spelling
# that stands more than once has several meanings, the likelier first.
_TABLE = """
length: 1e-9 nm nanometre+; 1e-6 µm μm um micron+ micrometre+; 0.001 mm millimetre+;
 0.01 cm centimetre+; 1 m metre+; 1000 km kms kilometre+; 0.0254 in " ″ inch inches;
 0.3048 ft foot feet; 0.9144 yd yds yard+; 1609.344 mi mile+; 149597870700 au
mass: 1e-6 µg μg mcg microgram+; 0.001 mg milligram+; 1 g gm gram+; 1000 kg kgs kilogram+ kilo+;
 1e6 t tonne+ ton+ metric_ton+; 28.349523125 oz ounce+; 453.59237 lb lbs pound+
area: 1 m2 m² sqm square_metre+ sq_m; 1e6 km2 km² sqkm square_kilometre+ square_km sq_km;
 10000 ha hectare+; 0.09290304 sqft sf ft² square_feet square_foot sq_ft sq._ft;
 4046.8564224 ac acre+; 2589988.110336 square_mile+ sq_mi
volume: 1e-6 µl μl ul microlitre+; 0.001 ml cc millilitre+ cubic_centimetre+; 0.01 cl; 1 l L litre+;
 1000 m3 m³ cubic_metre+; 0.016387064 cubic_inches; 0.0295735295625 fl_oz;
 3.785411784 gal gallon+; 4.54609 gal gallon+
speed: 1 km/h kmh kph kmph kilometre+_per_hour kilometre+_an_hour; 3.6 m/s metre+_per_second;
 1.609344 mph mile+_per_hour mile+_an_hour; 1.852 knot+; 0.0036 mm/s;
 3600 km/s km/sec kmps km_per_second+ km_per_sec+ kilometre+_per_second+ kilometre+_a_second
time: 1e-9 ns nanosecond+; 1e-6 µs μs usec microsecond+; 0.001 ms msec millis millisecond+;
 1 s sec secs second+; 60 min mins minute+ m; 3600 h hr hrs hour+;
 86400 d day+ working_day+ business_day+ calendar_day+; 604800 wk wks week+;
 2628000 mo mos mth mths month+; 31536000 y yr yrs year+
share: 0.01 % pct percent per_cent percentage percentage_point+; 0.0001 bp bps basis_point+
data: 1 B byte+; 1e3 kB kb kilobyte+; 1e6 mb megabyte+; 1e9 gb gigabyte+; 1e12 tb terabyte+;
 1e15 pb petabyte+; 1024 kib kb kilobyte+; 1048576 mib mb megabyte+;
 1073741824 gib gb gigabyte+; 1099511627776 tib tb terabyte+
bit rate: 1e3 kbps kbit/s; 1e6 mbps mbit/s; 1e9 gbps gbit/s; 8e6 mb/s mbs; 8e9 gb/s
charge: 1 mah; 1000 ah
current: 1e-6 µA μA; 0.001 mA milliamp+; 1 A amp+ ampere+
voltage: 0.001 mV; 1 V volt+; 1000 kv
energy: 1 wh; 1000 kwh; 1e6 mwh; 1e9 gwh
food energy: 1 kcal calorie+
frequency: 1 hz hertz; 1e3 khz; 1e6 mhz; 1e9 ghz
rotation: 1 rpm
loudness: 1 db dba decibel+
resolution: 1 mp megapixel+
power: 0.001 mW; 1 W watt+; 1e3 kw kilowatt+; 1e6 MW megawatt+; 1e9 gw gigawatt+;
 745.7 hp bhp horsepower; 735.5 PS
torque: 1 Nm newton_metre+; 1.3558 lb-ft
pressure: 1 Pa; 1e3 kpa; 1e6 mpa; 1e9 gpa; 1e5 bar; 6894.757 psi
economy: 1 mpg
multiple: 1 x ×
"""
_TEMPERATURES = {
    "°c °_c ℃ C celsius degrees_celsius degrees_c deg_c": (Decimal(1), Decimal("273.15")),
    "°f °_f ℉ F fahrenheit degrees_fahrenheit degrees_f": (Decimal(5) / 9, Decimal("2298.35") / 9),
    "K kelvin+ degrees_kelvin": (Decimal(1), Decimal(0)),
}
_CURRENCIES = """$: $ dollar+; usd: usd us$; aud: aud a$ au$; cad: cad c$ ca$; nzd: nzd nz$;
sgd: sgd s$; hkd: hkd hk$; eur: eur € euro+; gbp: gbp £ pound+; jpy: jpy ¥ yen; cny: cny ¥ rmb yuan;
inr: inr ₹ rs rs. rupee+; chf: chf; sek: sek kr; nok: nok kr; dkk: dkk kr; pln: pln zł; czk: czk;
brl: brl r$; mxn: mxn; zar: zar; krw: krw ₩; aed: aed; ngn: ngn ₦"""
_DOLLARS = frozenset(("$", "usd", "aud", "cad", "nzd", "sgd", "hkd", "mxn"))

_UNITS: dict[str, tuple[Unit, ...]] = {}
PLURALS: dict[str, str] = {"foot": "feet", "inch": "inches"}
CURRENCY_SIGNS: set[str] = set()  # those that may stand before the digits


def _learn(spellings: str, unit: Unit) -> None:
    for spelling in spellings.split():
        for form in {spelling, re.sub(r"(met|lit)re", r"\1er", spelling)}:
            form = form.replace("_", " ")
            one, many = form.replace("+", ""), form.replace("+", "s", 1).replace("+", "")
            for name in {one, many, form.replace("+", "s"), form.replace("+", "", 1)}:
                name = name.replace("+", "s")
                _UNITS[name] = tuple(dict.fromkeys((*_UNITS.get(name, ()), unit)))
            if one != many:
                PLURALS[one] = many


def _learn_all() -> None:
    for line in _TABLE.strip().replace("\n ", " ").splitlines():
        dimension, entries = line.split(": ")
        for size, spellings in (entry.split(maxsplit=1) for entry in entries.split(";")):
            _learn(spellings, Unit(dimension, Decimal(size)))
    for spellings, sizes in _TEMPERATURES.items():
        _learn(spellings, Unit("temperature", *sizes))
        _learn("° degree+", Unit("temperature", *sizes))
    for code, spellings in (entry.strip().split(": ") for entry in _CURRENCIES.split(";")):
        _learn(spellings, Unit("money", Decimal(1), currency=code))
        CURRENCY_SIGNS.update(sign for sign in spellings.split() if len(sign) < 4)
    _learn("p pence c ¢ cent+ paise", Unit("money", Decimal("0.01")))
    CURRENCY_SIGNS.discard("yen")


_learn_all()
SINGULARS = {many: one for one, many in PLURALS.items()}
PERCENT = _UNITS["%"][0]
WHOLE = Unit("share", Decimal(1))  # of a fraction such as "two-thirds"

# A value that outgrows its scale takes the next in the same series.
SCALE_SERIES = (
    {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12},
    {"K": 10**3, "M": 10**6, "B": 10**9, "T": 10**12},
    {"k": 10**3, "m": 10**6, "bn": 10**9, "tn": 10**12},
    {"mn": 10**6, "bn": 10**9},
    {"lakh": 10**5, "crore": 10**7},
    {"lakhs": 10**5, "crores": 10**7},
)
SCALES = {"dozen": 12, "grand": 10**3, "MM": 10**6, "mln": 10**6, "b": 10**9, "cr": 10**7} | {
    word: size for series in SCALE_SERIES for word, size in series.items()
}

# The words that name a rate's period.
PERIODS = {
    word: words.split()[0]
    for words in (
        "week weekly wk pw",
        "month monthly mo pcm",
        "year yearly annual annually annum yr pa",
    )
    for word in words.split()
}


def units_named(spelling: str) -> tuple[Unit, ...]:
    """Case tells "Nm" from "nm" and "MW" from "mW". A single letter must have its own case."""
    return _UNITS.get(spelling) or (_UNITS.get(spelling.lower(), ()) if spelling[1:] else ())


def scale_named(spelling: str) -> int | None:
    return SCALES.get(spelling) or (SCALES.get(spelling.lower()) if spelling[1:] else None)
