"""Which words of a text show that a value is a predicate's."""

import functools
from collections import defaultdict
from collections.abc import Collection

from factsum.text.tokens import word_of

# Before the colon, words of predicates that mean the same; after it, other words that state them.
_TABLE = """
birth born birthplace birthday dob: native hails
death died dead deathplace: passed killed
age aged: old
founded founder founding foundation established creator created formed inception: opened \
launched started began set inventor invented
opened opening inauguration inaugurated: open unveiled established
completion completed built construction constructed: finished erected
release released publication premiere launch launched: published came aired debuted introduced
location located headquarters headquarter headquartered hq based address: situated found lies \
sits stands home
city town: located based situated
country origin nation: from originates comes hails found located based made traditional
region state province county district municipality: located found situated originates comes
ground stadium venue arena: home based located
residence resides: lives resident home settled
nationality citizenship: national citizen
demonym: inhabitants inhabited residents people called live citizens
ethnic ethnicity: inhabitants population live home people
language: spoken speak speakers
currency: money pay
employees staff workforce headcount: employs workers people
employer: works worked employed joined teaches
occupation profession job: works worked career
students enrolment enrollment pupils: enrolled studying
members membership: fans holds capacity
population inhabitants residents: people home
attendance: fans crowd spectators
customers clients users subscribers: serves
price cost fee rrp msrp: priced sells retails charges pay
revenue turnover sales: earned takings
profit income earnings: earned
weight mass: weighs heavy
width: wide across
height: high tall stands
length: long
depth: deep
thickness: thick
area: covers spans
elevation altitude: above elevated
speed velocity: fast reaches
duration runtime: lasts runs long
battery: lasts charge
capacity seats: holds sleeps accommodates carries
warranty guarantee: covered
rating score stars: rated
floors storeys stories floor: levels
material fabric: made built crafted constructed
ingredient ingredients: contains includes made added uses requires
variation variant variety: version added alternative
engine motor: powered equipped
power: powered engine
colour color: painted shade
flavour flavor: tastes flavoured flavored
cuisine food: serves dishes
genre: music musician artist performs plays exponent style singer
position: plays
instrument: plays player
background: performer
label: signed records
associated collaborator: band plays played performs worked collaborated connected member
author writer: written wrote penned authored
publisher: published
editor: edited
director: directed
producer: produced
composer: composed
developer: developed made studio
starring cast actor: stars features
broadcaster broadcasted network channel: broadcast aired shown
product products: makes produces sells
platform platforms: available runs
architect designer design: designed
manufacturer maker builder brand: made built manufactured produced
assembly: assembled built made
owner owning ownership parent: owned belongs acquired bought subsidiary
subsidiary division: owns parent
operator operating: operated run governs managed
tenant: occupies occupied houses
ceo chief executive: boss led run headed
leader head: led leads governed headed mayor president minister
chairman chair chairwoman chairperson: chaired
manager coach: managed coached trained
captain skipper: captained
commander: commanded led
president: led headed
discoverer discovered: found spotted
spouse wife husband partner: married wed
children: son daughter father mother
mater education school college: studied graduated attended educated alumnus degree
advisor adviser supervisor: supervised advised
successor: succeeded followed replaced
predecessor preceded: successor succeeded follows after sequel replaced
followed sequel: preceded prequel
party: member belongs politician
affiliation: affiliated member associated
award prize honour honor: awarded won received
battle war conflict: fought involved
branch service: served
mission: crew flew served aboard
club team youthclub: plays played signed joined member
league competition: plays competes
champions winner: won championship
opponent: against beat faced lost defeated
alternative alias aka nickname: known called nicknamed named
former: formerly previously known
abbreviation: abbreviated short acronym
served: serves
derivative: derived origin originates
stylistic: originated derived roots
fusion: fused elements
related: similar
media format: available published
points pts: scored
goals: scored netted
rebounds: boards
assists: dimes
"""
# They say what sort of value a predicate has; which one it is, its other words say.
GENERIC = frozenset(
    """code count date id main name number official place total type value year""".split()  # noqa: SIM905
)
# Predicates that a bare "in" or "from" states well enough.
LOCATIVES = frozenset(
    """address city country county district ground headquarter headquarters located location
    municipality origin part province region state town venue""".split()  # noqa: SIM905
)
# Predicates whose values are common nouns, even where a table gives them a capital.
COMMON_NOUNS = frozenset(
    """background color colour course fabric finish flavor flavour genre industry ingredient
    ingredients instrument material occupation position product profession shape style
    variation""".split()  # noqa: SIM905
)
PERSONS = frozenset(("architect", "by", "ceo", "chairman", "coach", "executive", "president"))


@functools.cache
def _groups() -> dict[str, set[str]]:
    groups = defaultdict[str, set[str]](set)
    for line in _TABLE.strip().splitlines():
        keys, others = ({word_of(word).stem for word in side.split()} for side in line.split(":"))
        for key in keys:
            groups[key] |= keys | others
    return dict(groups)


@functools.cache
def known_cues() -> frozenset[str]:
    return frozenset[str]().union(*_groups().values())


def cues_of(stems: Collection[str]) -> frozenset[str]:
    """The stems that state a predicate: its own, their verbs ("owner", "own") and the table's."""
    telling = [stem for stem in stems if stem not in _generic_stems()] or stems
    verbs = [stem[:-2] for stem in telling if stem.endswith(("er", "or")) and len(stem) > 5]
    return frozenset(telling).union(verbs, *(_groups().get(stem, ()) for stem in telling))


@functools.cache
def _generic_stems() -> frozenset[str]:
    return frozenset(word_of(word).stem for word in GENERIC)
