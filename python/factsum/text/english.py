"""The closed word classes and name forms of English that the editor relies on."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
PREPOSITIONS = _words(
    """about above across after against along alongside among amongst around as at before behind
    below beside besides between beyond by despite during for from in inside into like near of off
    on onto out outside over per since than through throughout to toward towards under until up
    upon via with within without"""
)
AUXILIARIES = _words(
    "am are can could did do does had has have is may might must shall should was were will would"
)
RELATIVES = _words("that when where which while whilst who whom whose")
CONJUNCTIONS = _words("although and because but however if nor or so though whereas yet")
PRONOUNS = _words("he it she they")
POSSESSIVES = _words("her his its their")
GENDERS = {
    pronoun: gender
    for gender in ("he him his", "she her hers", "it its")
    for pronoun in gender.split()
}
FUNCTION_WORDS = (
    ARTICLES
    | PREPOSITIONS
    | AUXILIARIES
    | RELATIVES
    | CONJUNCTIONS
    | PRONOUNS
    | POSSESSIVES
    | _words(
        """'s all also another any be been being both each every having here him how i just many me
        more most much my no not now once one only other our several some such them then there
        these this those too very we well what why you your"""
    )
)
IRREGULAR_PARTICIPLES = _words(
    """born bought brought built chosen drawn driven flown fought found given grown held known laid
    led made run seen shown sold spoken taken taught won written"""
)

# Lower-case words inside names, as in "Bank of the West" and "Estádio da Luz".
NAME_CONNECTORS = _words(
    "& al and at bin da das de del della der des di do dos du e el en for la le ni of the van von y"
)
# Capitalised, yet not a name on their own.
TITLES = _words(
    """acting admiral alma captain ceo chairman chancellor chief co college commander corp dame dean
    deputy director doctor dr executive football general governor hq id inc isbn issn jr king lady
    lord ltd mater mayor minister miss monarch mp mr mrs ms number officer ok plc president
    presidency prime prof professor queen secretary senator sir sr tv utc vice"""
)
HONORIFICS = _words("dr miss mr mrs ms prof professor sir")
# Words that put a statement into another time, or leave it open. The reader learns their weight.
STANCES = tuple(
    map(
        _words,
        (
            """aim aiming aims ambition expect expected expects forecast forecasts goal guidance
            hope hopes intend intends plan planned planning plans projected projects proposal
            proposed proposes target targeting targets wants""",
            "could eventually may might next shall should soon will would",
            "ago earlier former formerly last old once originally previous previously until used",
            "did had was were",
            "assume example if imagine say suppose",
            "longer never no not without",
            "added cut dropped fell gained grew increased lost more rose",
            "average compared competitor contrast rival than unlike versus whereas while",
            "current currently now still today",
        ),
    )
)
ACRONYMS = _words("ceo cfo cpu cto ean gdp iata icao id isbn issn ram sku upc url vat")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
CALENDAR = frozenset(map(str.lower, WEEKDAYS))
MONTHS = (  # noqa: SIM905
    "January February March April May June July August September October November December"
).split()
MONTH_WORDS = frozenset({"sept", *(name.lower()[:size] for name in MONTHS for size in (3, None))})
SMALL_NUMBERS = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
NUMBER_WORDS = {word: n for n, word in enumerate(SMALL_NUMBERS)} | {
    word: 20 + 10 * n for n, word in enumerate(TENS)
}
ORDINALS = {word: re.sub("y$", "ie", word) + "th" for word in NUMBER_WORDS if word != "zero"} | {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
# Nouns that a table adds to a value and prose leaves out, as in "Spanish language".
CATEGORY_NOUNS = _words(
    """architecture cuisine engine language languages literature music party people peoples province
    season"""
)

# Other ways to name a value, by its letters in lower case.
OTHER_NAMES = {
    key: names.split(",")
    for key, names in re.findall(
        r"(\w+)=(\S+)",
        """unitedstates=US,USA,America,American,Americans,UnitedStatesOfAmerica
        unitedstatesofamerica=US,USA,America,American,UnitedStates
        usa=US,America,American,UnitedStates us=USA,America,American,UnitedStates
        unitedkingdom=UK,Britain,British,GreatBritain uk=Britain,British,UnitedKingdom
        britain=British england=English scotland=Scottish,Scots wales=Welsh ireland=Irish
        republicofireland=Irish,Ireland france=French spain=Spanish netherlands=Dutch,Holland
        denmark=Danish finland=Finnish poland=Polish sweden=Swedish norway=Norwegian greece=Greek
        switzerland=Swiss germany=German italy=Italian portugal=Portuguese turkey=Turkish
        belgium=Belgian china=Chinese japan=Japanese thailand=Thai peru=Peruvian iraq=Iraqi
        iran=Iranian philippines=Filipino,Philippine canada=Canadian mexico=Mexican
        czechrepublic=Czech,Czechia sovietunion=Soviet,USSR newzealand=NZ southkorea=Korean
        worldwarii=WWII,WW2,SecondWorldWar,WorldWar2,WorldWarTwo
        worldwari=WWI,WW1,FirstWorldWar,WorldWar1,WorldWarOne
        deceased=died,dead,death,passedAway hardcover=hardback""",
    )
}
NATIONALITIES = _words(
    """african american arab argentine argentinian asian australian austrian belgian brazilian
    british canadian chinese czech danish dutch egyptian english european filipino finnish french
    german greek hungarian indian indonesian iranian iraqi irish israeli italian jamaican japanese
    korean latin malaysian mexican nigerian norwegian pakistani peruvian polish portuguese romanian
    russian scottish spanish swedish swiss thai turkish welsh"""
)

# The head words of names that take "the", and of those that may.
_WITH_THE = _words(
    """Academy Agency Army Assembly Association Authority Award Bahamas Bank Battle Championship
    College Commission Congress Council Cross Cup Department Emirates Empire Federation Force
    Foundation Institute Islands Kingdom League Medal Ministry Museum Navy Netherlands Ocean Order
    Organization Parliament Party Peninsula Philippines Prize Republic River School Sea Senate
    Society States UK US USA Union University War
    Decoration Government Region language movement team"""
)
_INSTITUTIONS = _words(
    """Airport Americans Arena Band Building Center Centre Club Company Corporation District Group
    Hospital Hotel House Memorial Monument People Province Stadium Tower"""
)
# Predicates that a bare "in" or "from" words well enough.
PLACE_WORDS = _words(
    """address city country county district ground headquarter headquarters located location
    municipality origin part province region state town venue"""
)

_FOREIGN = _words(
    """av avec con da das dans dei del della dem den der des di du een ein eine el elle en er es est
    et fue für har hat het il ist la las le les los mit och og por que se sind son sont um uma una
    und une van von är è wurde y"""
)
_NATIVE = FUNCTION_WORDS - {"a", "an", "in"}


def is_english(words: list[str]) -> bool:
    """A guess from function words and script. A text too short to tell counts as English."""
    latin = len(words) if "".join(words).isascii() else sum(word[0] < "\u0250" for word in words)
    lower = [*filter(str.islower, words)]
    foreign, native = sum(map(_FOREIGN.__contains__, lower)), sum(map(_NATIVE.__contains__, lower))
    if 2 * latin < len(words):
        return native > 0
    return foreign <= 2 * native + (native > 0) and (native > 0 or len(lower) < 15)


def indefinite_article(following: str) -> str:
    """ "a" or "an", by the likely first sound of `following`."""
    if re.match(r"[A-Z](?:[A-Z]{1,2})?(?![A-Za-z])", following):  # spoken letter by letter
        return "an" if following[0] in "AEFHILMNORSX" else "a"
    word = following.lower()
    if re.match(r"uni[^mn]|us[eu]|ut[aio]|ukr|ur[aiu]|eu|one\b|once", word):
        return "a"
    vowel = re.match(r"[aeiouàáâäåèéêíîóôöú]|hour|hono|hone|heir|8|1[18](?:\d\d)?(?!\d)", word)
    return "an" if vowel else "a"


def is_nationality(key: str) -> bool:
    return key in NATIONALITIES or key.removesuffix("s") in NATIONALITIES


def is_verb_form(word: str, *, plural: bool = False) -> bool:
    """A guess from the ending. With `plural`, a final s is taken for a noun's."""
    if word in IRREGULAR_PARTICIPLES or (word.endswith(("ed", "ing")) and len(word) > 4):
        return True
    return not plural and word.endswith("s") and not word.endswith(("ss", "us", "is", "as", "rs"))


def takes_the(name: str) -> bool | None:
    """Whether a name is written with "the"; None if its form does not show."""
    words = name.partition(",")[0].split()
    if not words or words[0].lower() == "the":
        return False
    heads = {words[-1], *words[: words.index("of") if "of" in words else 0][-1:]}
    if not _WITH_THE.isdisjoint(heads):
        return "of" in words or words[-1] not in (
            "University",
            "College",
            "School",
            "Museum",
            "Bank",
            "Institute",
        )
    return False if len(words) == 1 or "," in name or _is_personal(words) else None


def _is_personal(words: list[str]) -> bool:
    return (
        len(words) <= 3
        and all(word[0].isupper() and not word.isupper() for word in words[:: len(words) - 1])
        and _INSTITUTIONS.isdisjoint(words)
    )
