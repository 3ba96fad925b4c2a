"""Common English verbs, for telling where a clause has its verb."""

import re

from factsum.text.english import _words

PLAIN = _words(
    """accept achieve add admit agree aim allow announce answer appear apply arrive ask attend
    attract average beat become begin belong boast boil book borrow break bring build burn buy call
    cancel carry catch cause charge check choose claim climb close coach collect combine come
    compete complete comprise connect consist contain continue convert cook cost count cover create
    cross cut deliver depart depend describe design develop die direct distribute donate draw drink
    drive drop earn eat emit employ enable end enjoy enter exceed expect expire export extend face
    fall feature feed feel fight fill find finish fit fly focus follow form fund gain generate get
    give go govern grow hand handle happen head help hire hit hold hope host house include increase
    incur install invest invite involve issue join keep know land last launch lead learn leave lend
    let lie lift like link list live look lose love maintain make manage manufacture marry mean
    measure meet move need offer open operate originate own paint pass pay perform pick plan play
    practise prefer present print process produce promise provide publish pull push put raise range
    rank reach read receive recommend record reduce release remain renew rent replace report
    represent require reside retail retire return ride rise run save say score seat see seek seem
    sell send serve set settle share ship shoot show shut sign sing sit sleep span speak specialise
    specialize spend sponsor spread stand star start stay stock stop store stream stretch study
    succeed suit supply support swim take talk teach tell think total tour trade train travel treat
    try turn unlock use visit wait walk want watch wear weigh welcome win work write yield"""
)
# In a column's heading, these are plurals.
MOSTLY_NOUNS = _words(
    """averages books breaks calls charges checks claims coaches costs counts covers cuts designs
    drinks drives drops ends exports faces features forms funds gains hands heads hits hosts houses
    installs issues lands launches leads leaves lifts likes links lists measures moves
    passes picks plans plays prints processes ranges ranks records releases rents reports returns
    rides runs saves scores seats sets shares ships shows signs sponsors stars starts stocks stops
    stores streams studies suits supplies talks totals tours trades trains tries visits walks wins
    works yields"""
)
PAST = _words(
    """ate became began broke came chose drank drew drove fell flew gave got grew knew ran rode rose
    sang sank sat saw spoke stood swam threw took went wore wrote"""
)
PAST_OR_PARTICIPLE = _words(
    """bought brought built caught felt fought found held kept laid led left lost made meant met
    paid said sent shot slept sold spent struck taught thought told won"""
)
# With the regular ones that all but always describe.
PARTICIPLES = _words(
    """affiliated aged associated based beaten been begun born broken chosen done drawn driven eaten
    fallen flown forgotten given gone grown headquartered known located ridden risen seen shaken
    shown shrunk situated spoken stolen sung sunk swollen taken thrown withdrawn worn written"""
)


def plain_form(word: str) -> str | None:
    """Of a listed verb's third person: "carry" for "carries"."""
    forms = (word[:-1], word.removesuffix("es"), re.sub("ies$", "y", word))
    inflected = word.endswith("s") and not word.endswith("ss")
    return next((form for form in forms if form in PLAIN), None) if inflected else None
