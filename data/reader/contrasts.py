"""Write short marked texts that differ only in whether they state a fact.

Real documents have too few such contrasts to learn from: a value beside its predicate's own words
may still be a target, a past value, a change, a rival's or a part's.

usage: python contrasts.py COUNT > contrasts.jsonl
"""

import json
import random
import re
import sys
from pathlib import Path
from typing import NamedTuple

chance = random.Random(0)

# {S} is the subject, {R} a rival, {part} a part, {noun} the property's noun and {V} its value.
# {does}, {do} and {did} are a verb phrase with the value; with a 2, they have a decoy value, {W}.
STATING = """{S} {does}.|{S} {does}.|{S} {does}.|{S} {does}.|It {does}.|{S} now {does}.
{S} still {does}.|Today {S} {does}.|As of {now}, {S} {does}.|{S}, which {does}, {praise}.
{S} {praise}, and it {does}.|We are pleased to say that {S} {does}.|Note that {S} {does}.
{S} {does}, while {R} {does2}.|Unlike {R}, which {does2}, {S} {does}.|{R} {does2}; {S} {does}.
{S} {does}, and its {part} {does2}.|{S} once {did2}, but now it {does}."""
NAMING = """The {noun} of {S} is {V}.|{S}'s {noun} is {V}.|Its {noun} is {V}.|{Noun}: {V}.
{Noun}: {V}|- **{Noun}:** {V}|The current {noun} is {V}.|{S} ({noun}: {V}) {praise}.
{V} is the {noun} of {S}.|Its {noun} is {V}, not {W}.|The {noun} is {V} (formerly {W})."""
MEASURING = """{S} has a {noun} of {V}.|With a {noun} of {V}, {S} {praise}.|Our {noun} is {V}.
{plea}, with its {noun} of {V}.|{plea} at a {noun} of {V}.|{S} reports a {noun} of {V}.
{S} achieved a {noun} of {V}.|The {noun} stands at {V}.|The {noun} went from {W} to {V}.
The {noun} is {V}, up from {W}.|The {noun} is {V}, against a target of {W}.
{S} has a {noun} of {V}, and {aims} {W} by {then}.|At {V}, the {noun} is hard to beat.
The {noun} changed by {W}, to {V}.|The {noun} is {V}, compared with {W} for {R}."""
COUNTING = """{S} has {V} {noun}.|With {V} {noun}, {S} {praise}.|{plea}, with its {V} {noun}.
There are {V} {noun} in all.|{Noun}: {V}|{S} has {V} {noun}, up from {W}.|We have {V} {noun}.
{S} added {W} {noun}, bringing the total to {V}.|{W} of {S}'s {V} {noun} are new.
{S} has {V} {noun}, and {aims} {W} by {then}.|All {V} {noun} are counted here."""
PLANNED = """{S} {hopes} to {do} by {then}.|{S} {hopes} to {do} {soon}.|By {then}, {S} should {do}.
{S} {hopes} to {do}.|The goal is for {S} to {do}.|Analysts expect {S} to {do} {soon}."""
PLANNED_MEASURE = """{S} {aims} a {noun} of {V} by {then}.|{S} {aims} a {noun} of {V} {soon}.
{S} {aims} a {noun} of {V}.|The {goal} is a {noun} of {V}.|The {goal} for the {noun} is {V}.
The {noun} is {expected} to reach {V} by {then}.|The {noun} could reach {V} {soon}."""
PLANNED_COUNT = """{S} {aims} {V} {noun} by {then}.|The {goal} is {V} {noun}.
{S} {aims} {V} {noun} {soon}.|{S} is {expected} to have {V} {noun} by {then}."""
OTHERWISE = """{R} {does}.|{R} {does}.|{S}'s rival, {R}, {does}.|By contrast, {R} {does}.
{S} competes with {R}, which {does}.|{S} {praise}. {R} {does}.|{S}'s {part} {does}.
The {part} {does}.|The {part} of {S} {does}.|{S} used to {do}.|{ago}, {S} {did}.
{S} {once} {did}.|The previous one {did}.|If {S} {did}, things would be different.
Suppose that {S} {did}.|It is not true that {S} {does}.|{S} no longer {does}."""
OTHER_MEASURE = """The {noun} {moved} by {V}.|{ago}, the {noun} was {V}.|{R}'s {noun} is {V}.
The average {noun} elsewhere is {V}.|{ago}, {S} had a {noun} of {V}.|The old {noun} was {V}.
For example, a {noun} of {V} would be unusual.|{R} has a {noun} of {V}.
{S}'s {noun} is {V} more than {R}'s.|{S} has dropped its {noun} of {V}."""
OTHER_COUNT = """{S} {gained} {V} {noun} last month.|{S} {gained} {V} {noun} this year.
{V} of its {noun} are new.|{ago}, {S} had {V} {noun}.|{S} has {V} more {noun} than {R}.
{R} has {V} {noun}.|{S} started with just {V} {noun}.|Only {V} {noun} were affected."""
WORDS = {
    "praise": "is a fine choice|is popular|stands out|is worth a look|does well|has many fans",
    "plea": "Try {S} now|Choose {S}|Get {S} this week|See {S} for yourself|Meet {S}|Order {S}",
    "hopes": "aims|plans|hopes|expects|intends|wants|is on course|has pledged|is projected",
    "aims": "targets|is aiming for|forecasts|expects|projects|hopes for|is planning for|proposes",
    "goal": "goal|target|forecast|ambition|long-term aim|guidance|plan|proposal",
    "expected": "expected|forecast|projected|predicted|likely",
    "soon": "next year|within five years|in the long run|eventually|next quarter|one day",
    "ago": "In {past}|In {past}|Back in {past}|Ten years ago|Until {past}|At first|Originally",
    "once": "once|originally|previously|formerly|at one time",
    "moved": "rose|fell|grew|was cut|went up|increased|dropped",
    "gained": "added|gained|lost|shed|took on|cut",
}
NAMES = {
    "material": "oak|walnut|steel|bamboo|glass|wool|cotton|carbon fibre|aluminium|pine|leather",
    "colour": "red|navy|olive|black|sky blue|cream|charcoal|teal|mustard|white",
    "country": "Portugal|Vietnam|Poland|Mexico|Japan|Turkey|Sweden|Kenya|Brazil|South Korea",
    "city": "Derby|Ghent|Tampa|Porto|Osaka|Perth|Malmö|San Diego|Lyon|Pune|Halifax|Cape Town",
}
PAST = """be:was have:had go:went come:came sell:sold hold:held take:took run:ran stand:stood
draw:drew make:made pay:paid lose:lost buy:bought bind:bound give:gave keep:kept get:got rise:rose
sleep:slept let:let lie:lay shut:shut cost:cost lead:led bring:brought teach:taught tip:tipped
ship:shipped cap:capped top:topped grab:grabbed net:netted control:controlled"""
IRREGULAR = dict(pair.split(":") for pair in PAST.split())
TIMELESS = ("year", "date", "time")


class Property(NamedTuple):
    predicates: list[str]
    noun: str
    kind: str
    phrases: list[str]


def pick(options: str) -> str:
    return chance.choice(re.split(r"[|\n]", options))


def read_fields() -> list[tuple[list[str], list[Property]]]:
    """Each field's parts and properties."""
    fields = []
    for block in Path(__file__).with_name("properties.txt").read_text("utf-8").split("\n\n")[1:]:
        title, *lines = block.strip().splitlines()
        rows = (line.split("; ") for line in lines)
        properties = [Property(p.split("|"), n, k, v.split("|")) for p, n, k, v in rows]
        fields.append((title.partition(" ~ ")[2].split(", "), properties))
    return fields


def word() -> str:
    opening = pick(
        "Ar|Bel|Cor|Dun|El|Fen|Gal|Hol|Ix|Jun|Kes|Lum|Mor|Nov|Or|Pel|Quin|Ro|Sol|Tam|Vex"
    )
    return opening + pick("|a|o|by|ex|is|ton|ley|wick|ara|ion|ford|ix|en")


def name(kind: str = "") -> str:
    if kind == "person":
        return f"{pick('Ana|Ben|Chen|Dara|Emil|Farah|Gus|Hana|Ivo|Joy|Kofi|Lena')} {word()}"
    endings = {"firm": "| Group| Ltd| Holdings| & Co", "college": " College| University"}
    return word() + pick(endings.get(kind, "||| 2| Pro| One| House| Works"))


def value(kind: str) -> tuple[str, str]:
    """As a table has it, and as a text writes it."""
    if kind in ("person", "firm", "college") or kind in NAMES:
        return (text := pick(NAMES[kind]) if kind in NAMES else name(kind)), text
    if kind == "year":
        return (text := str(chance.randint(1890, 2025))), text
    if kind == "version":
        text = f"{chance.randint(1, 22)}.{chance.randint(0, 14)}"
        return pick("||>=") + text, text
    if kind == "time":
        hour = chance.randint(6, 23)
        return f"{hour:02}:00", pick(f"{hour:02}:00|{(hour - 1) % 12 + 1}{'ap'[hour > 11]}m")
    if kind == "date":
        year, month, day = chance.randint(1950, 2027), chance.randint(1, 6), chance.randint(1, 28)
        called = ["January", "February", "March", "April", "May", "June"][month - 1]
        return f"{year}-{month:02}-{day:02}", pick(f"{day} {called} {year}|{called} {day}, {year}")
    unit, low, high = kind.rsplit(" ", 2)
    number = float(low) * (float(high) / float(low)) ** chance.random()
    number = round(number, 1 if "." in kind or unit == "%" else 3 - len(str(int(number))))
    number = round(number) if "." not in kind and unit != "%" else number
    if unit in ("plain", "count"):
        return str(number), f"{number:,}" if unit == "count" else str(number)
    forms = {"$": "${:,}", "$m": "${:,} million", "%": "{}%"}
    text = forms.get(unit, f"{{:,}} {unit}").format(number)
    bare = {"$m": number * 10**6, "%": round(number / 100, 3)}.get(unit, number)
    return (text if chance.random() < 0.5 else str(bare)), text


def inflected(phrase: str, shown: str) -> dict[str, str]:
    verb, rest = phrase.replace("*", shown).split(" ", 1)
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", verb)
    does = {"be": "is", "have": "has"}.get(
        verb, stem + "e" * verb.endswith(("o", "sh", "ch", "ss")) + "s"
    )
    did = IRREGULAR.get(verb, stem.removesuffix("e") + "ed")
    return {"do": f"{verb} {rest}", "does": f"{does} {rest}", "did": f"{did} {rest}"}


def frame(own: Property, role: str) -> str:
    """`role` is "stated", "planned" or "other"."""
    counted, measured = own.kind.startswith("count"), " " in own.kind
    if own.kind in TIMELESS:
        return pick("{S} {did}.|It {did}.|{Noun}: {V}" if role == "stated" else "{R} {did}.")
    options = {
        "stated": [
            STATING,
            STATING,
            *([COUNTING] if counted else [NAMING, MEASURING][: 1 + measured]),
        ],
        "planned": [PLANNED, *[PLANNED_COUNT if counted else PLANNED_MEASURE] * measured],
        "other": [OTHERWISE, *[OTHER_COUNT if counted else OTHER_MEASURE] * measured],
    }
    return pick(chance.choice(options[role]))


def sentence(template: str, own: Property, shown: str, words: dict[str, str]) -> str:
    decoy = value(own.kind)[1]
    phrase = chance.choice(own.phrases)
    slots = (
        words | inflected(phrase, shown) | {f"{k}2": v for k, v in inflected(phrase, decoy).items()}
    )
    slots |= {slot: pick(options) for slot, options in WORDS.items()}
    slots |= {"V": shown, "W": decoy, "noun": own.noun, "Noun": own.noun.capitalize()}
    years = {"past": (1995, 2020), "now": (2024, 2026), "then": (2027, 2040)}
    slots |= {slot: str(chance.randint(*span)) for slot, span in years.items()}
    return template.format(**slots).format(**slots).format(**slots)


def marked(number: int, right: str, old: str) -> str:
    return f"⟦{number}:{right}⟧" if old == right else f"⟦{number}:{old}|{right}⟧"


def document(parts: list[str], properties: list[Property]) -> tuple[list[list[str]], str]:
    kind = "person" if "brother" in parts else ""
    words = {"S": name(kind), "R": name(kind), "part": chance.choice(parts)}
    facts: list[list[str]] = []
    chosen, sentences = chance.sample(properties, chance.choice((1, 1, 1, 2, 2, 3))), []
    counts = [own for own in properties if own.kind.startswith("count")]
    if chance.random() < 0.14:  # "has 2 bedrooms and 5 bathrooms", perhaps the wrong way round
        pair = chance.sample(counts, 2)
        true = [value(pair[0].kind) for _ in pair]
        olds = chance.choice(
            (true, true[::-1], true[::-1], [true[0]] * 2, [value(pair[0].kind), true[1]])
        )
        facts += [
            [words["S"], chance.choice(p.predicates), v[0]] for p, v in zip(pair, true, strict=True)
        ]
        first, second = (f"{marked(n, true[n][1], olds[n][1])} {pair[n].noun}" for n in (0, 1))
        return facts, f"{words['S']} {pick('has|had|counts|lists')} {first} and {second}."
    for own in chosen:
        cell, right = value(own.kind)
        old = value(own.kind)[1] if chance.random() < 0.7 else right
        predicate, stating, roles = (
            chance.choice(own.predicates),
            "stated",
            ["planned", "other", "other"],
        )
        if " " in own.kind and chance.random() < 0.06:  # the fact is itself a target
            predicate = pick(f"target_{predicate}|{predicate}_goal|{predicate} forecast")
            stating, roles = "planned", ["stated"]
        luck, mark = chance.random(), marked(len(facts), right, old)
        if luck < 0.2:  # the table has another property, of the same kind if there is one
            others = [
                p for p in properties if p not in chosen and set(p.phrases).isdisjoint(own.phrases)
            ]
            alike = [p for p in others if p.kind.split()[0] == own.kind.split()[0]]
            other = chance.choice(alike if alike and chance.random() < 0.7 else others)
            facts.append([words["S"], chance.choice(other.predicates), value(other.kind)[0]])
            same = (
                facts[-1][2]
                if chance.random() < 0.15 and " " in own.kind and " " in other.kind
                else ""
            )
            shown = same if same.isdigit() and own.kind.startswith("count") else old
            sentences.append(sentence(frame(own, "stated"), own, shown, words))
            continue
        facts.append([words["S"], predicate, cell])
        shown = [mark] if luck > 0.48 or luck < 0.26 else []
        if luck > 0.82:  # stated twice, and perhaps brought up to date only once
            shown = chance.sample(
                [mark, chance.choice((mark, *[marked(len(facts) - 1, right, right)] * 2))], 2
            )
        lines = [sentence(frame(own, stating), own, text, words) for text in shown]
        if luck < 0.48:
            lines.append(sentence(frame(own, chance.choice(roles)), own, value(own.kind)[1], words))
        sentences += lines
    for at, line in enumerate(sentences):  # after a rival, only its name brings the subject back
        if any(words["R"] in earlier for earlier in sentences[:at]) and words["S"] not in line:
            sentences[at] = line if words["R"] in line else f"Back to {words['S']}. {line}"
    text = "".join(line + (" " if line.endswith(".") else "\n") for line in sentences).strip()
    return facts, text


if __name__ == "__main__":
    fields = read_fields()
    for number in range(int(sys.argv[1])):
        facts, text = document(*chance.choices(fields, [len(own) for _, own in fields])[0])
        print(json.dumps({"id": f"contrast-{number}", "facts": facts, "text": text}))
