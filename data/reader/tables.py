"""Write marked texts about tables with many subjects, in which numbers often agree by chance.

They teach whose value a number is: a member's or its group's, this row's or the next one's.

usage: python tables.py COUNT > tables.jsonl
"""

import json
import re
import sys
from typing import NamedTuple

from contrasts import chance, inflected, name, pick, read_fields, value, word

# Counts that members and groups both have; what is tried and achieved; the parts of a contest.
ACTIVITIES = """\
goals assists shots tackles saves fouls; penalty kicks|corner kicks|long passes; half
points tries tackles carries turnovers offloads; goal kicks|drop goals|line outs; half
goals assists points hits blocks penalties; face offs|power plays|penalty shots; period
runs hits walks strikeouts steals errors; stolen bases|sacrifice bunts; inning
points kills digs blocks aces assists; first serves|attack shots; set
points catches sacks tackles interceptions fumbles; forward passes|third downs|extra points; quarter
deals calls demos renewals leads referrals; sales pitches|trial accounts; quarter
tickets escalations refunds chats callbacks; service targets|quality checks; week
commits reviews releases issues patches; unit tests|pull requests; sprint
papers grants patents talks students; grant bids|field trials; term
deliveries returns pickups complaints routes; time slots|safety audits; shift"""
NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
ORDINALS = ["first", "second", "third", "fourth"]

# {A} and {B} are members, {G} and {H} groups; {a} is a list of A's figures, and so on.
MEMBERS = """{A} {had} {a}.|{A} {had} {a} for {G}.|{A} {led} {G} with {a}.
{G} {were led} by {A}, who {had} {a}.
{A} {led} {G}, {having} {a}.|{A} {led} {G}, as {he} {had} {a}.|{A} {praised}. {He} {had} {a}.
{A} {praised}. {He} {led} {G} with {a}.
Against {H}, {A} {had} {a}.|{A} {had} {a}, while {B} {had} {b}.
{A} was {nth} in the team with {a}.|Behind {B}, {A} {had} {a}.|{G} got {a} from {A}.
{A} {had} {a} as {G} {had} {g}.|{A} {had} {a}, and {B} followed with {b}.|{A} {had} {a}, {plus} {a}.
{A} {had} {a} ({ratios}), {plus} {a}.|{A} {had} {a} ({ratios}).|{A} {had} {a} on {ratio}.
{A} went {ratio}, and {had} {a}.|{A} and {B} {had} {respectively}, respectively.
{A} and {B} {praised}, the former with {a} and the latter with {b}.|{A} {had} {a}, to {B}'s {b}.
{A}'s {a} were the best for {G}.|It was a {hyphened} day for {A}.|{stranger} {had} {x} for {G}.
{A} {had} {a}. {stranger} {had} {x}.|{A} {had} {a}. {He} {elsewhere}.|{A} {elsewhere}.
{A} and {B} {had} {x} between them.|{A} {had} {a}, after {x} last time."""
GROUPS = """{G} {had} {g}.|{G} {had} {g}, while {H} {had} {h}.|{G} held {H} to {h}.
{G} {beat} {H}, {score}.|{G} ({record}) {beat} {H} ({record2}) {score} on Friday.
{G} ({record}) {praised}.|{H} ({record2}) {praised}, but {G} ({record}) came out ahead.
{G} are now {record}, and {H} {record2}.|{G} outdid {H} {part score} in the {part}.
{G} {had} {part value} in the {part}.|{G} {led by}.|{G} ({record}) have won {n} of their last {n}.
{G} made {percent}, and {H} {percent2}.|{G} made {percent}.|{G} forced {H} into {h}.
{G} {elsewhere}.|{G} {had} {g}, {x} more than {H}."""
WORDS = {
    "had": "had|finished with|recorded|added|tallied|posted|managed|contributed|logged|chipped in",
    "having": "finishing with|recording|adding|posting|and had|on the back of",
    "led": "led|led the way for|paced|topped|carried|stood out for|starred for|was best for",
    "were led": "were led|were carried|were paced|were helped",
    "praised": "did well|impressed|had a quiet time|struggled|came back|kept going",
    "plus": "along with|to go with|as well as|plus|and also had|while adding",
    "beat": "beat|defeated|edged|got past|topped|saw off",
    "nth": "second|third|next|first",
    "elsewhere": "averaged {x} over the last {n} weeks|has {x} this year in all|once had {x}"
    "|has combined for {x} in the last two outings|needs {x} more for a record",
    "led by": "led by {n} at one stage|won by {n}|trailed by as many as {n}|have won {n} in a row",
}
FEATURES = """outdoor seating|parking|free delivery|gift cards|reservations
|wheelchair access|air conditioning
|live music|dark mode|offline mode|backups|single sign-on|heated seats|cruise control|sunroof|garden
|balcony|dishwasher|lockers|showers|sauna|breakfast|airport shuttle|refunds|bluetooth|touchscreen
|childcare|pension|remote work|subtitles|bike storage|laundry|room service|takeaway|encryption"""
TRAITS = """quiet|formal|cosy|modern|rustic|lively|waterproof|foldable|organic|vegan
|portable|furnished
|refundable|spacious|wireless|recyclable|seasonal|family-friendly|luxurious|handmade"""
HAVING = """{S} offers {yes}.|It has {yes}.|{S} has {yes}, but no {nor}.|{S} does not offer {nor}.
There is no {nor}.|It provides {yes}, but does not have {nor}.|{yes} can be had.|{S} lacks {no}.
However, {no} cannot be had.|While it has no {nor}, it does have {yes}.|It comes without {nor}.
{S} is not cheap, but it has {yes}.|Features include {yes}.|Not only does it have {yes}, it is near.
{R} has {other}.|One visitor asked about {other}.|Nothing is said about {other}.
Unfortunately, {no} {is} not available.|{yes} {is} available, though {no} {is} not."""
BEING = """It is {yes}.|{S} is a {yes} choice.|It is {yes}, but not {nor}.|{S} is not {nor}.
The style is described as {yes}.|It is {yes} rather than {nor}.|People like its {yes} feel.
{R} is more {other}.|{S} is far from {nor}.|If you want something {yes}, try {S}."""


class Sheet:
    """Facts, and the marks that state them."""

    def __init__(self) -> None:
        self.facts: list[list[str]] = []
        self._numbers: dict[tuple[str, str], int] = {}

    def add(self, subject: str, predicate: str, cell: object) -> None:
        self._numbers[subject, predicate] = len(self.facts)
        self.facts.append([subject, predicate, str(cell)])

    def mark(self, subject: str, predicate: str, right: str, old: str) -> str:
        number = self._numbers[subject, predicate]
        return f"⟦{number}:{right}⟧" if old == right else f"⟦{number}:{old}|{right}⟧"

    def cell(self, subject: str, predicate: str) -> str:
        return self.facts[self._numbers[subject, predicate]][2]

    def count(self, subject: str, predicate: str, words: bool = False) -> str:
        true = old = int(self.cell(subject, predicate))
        if chance.random() < 0.3:
            old = max(
                0, true + chance.choice((-3, -2, -1, 1, 2, 4)) * chance.randint(1, 1 + true // 9)
            )
        spelled = (NUMBERS[n] if words and n < 10 else str(n) for n in (true, old))
        return self.mark(subject, predicate, *spelled)


def listed(items: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def filled(template: str, slots: dict) -> str:
    """A slot holds a text, or a function that makes one each time."""

    def fill(match: re.Match[str]) -> str:
        own = slots[match[1]]
        return filled(own() if callable(own) else own, slots)

    return re.sub(r"\{([\w ]+)\}", fill, template)


class Activity(NamedTuple):
    counts: list[str]
    tries: list[str]
    part: str


def contest() -> tuple[list[list[str]], str]:
    counts, tries, part = pick_line(ACTIVITIES).split("; ")
    activity, sheet = Activity(counts.split(), tries.split("|"), part), Sheet()
    groups = [f"{word()} {pick('Owls|Rovers|Team|Foxes|Branch|Giants|Lab|Comets')}" for _ in "GH"]
    members = list(dict.fromkeys(name("person") for _ in range(chance.choice((2, 3, 6, 14)))))
    made, tried = pick("made attempted|won tried|completed total|made attempted").split()
    sizes = {count: chance.choice((2, 4, 9, 9)) for count in activity.counts[1:]}
    sizes[activity.counts[0]] = chance.choice((4, 12, 30))
    for subject in (*groups, *members):
        scale = chance.randint(3, 6) if subject in groups else 1
        for count, size in sizes.items():
            sheet.add(subject, count, chance.randint(size * (scale - 1) // 2, size * scale))
        for what in activity.tries:
            whole = chance.randint(1, 18 * scale)
            sheet.add(subject, f"{what} {made}", share := chance.randint(0, whole))
            sheet.add(subject, f"{what} {tried}", whole)
            sheet.add(subject, f"{what} percent", round(100 * share / whole))
    for group in groups:
        for outcome in ("wins", "losses"):
            sheet.add(group, outcome, chance.randint(0, 45))
        for nth in ORDINALS[: 2 if part == "half" else 4]:
            sheet.add(group, f"{nth} {part} {activity.counts[0]}", chance.randint(0, 33))
    sentences = []
    for _ in range(chance.randint(1, 3)):
        chance.shuffle(groups)
        template = pick(MEMBERS if chance.random() < 0.65 else GROUPS)
        two = chance.sample(members, 2) if members[1:] else members * 2
        text = filled(template, contest_slots(sheet, activity, groups, two, (made, tried)))
        sentences.append(text[0].upper() + text[1:])
    text = " ".join(sentences)
    if chance.random() < 0.3:  # as a tokeniser leaves it
        text = re.sub(r" +", " ", re.sub(r"([-,.()]|'s)", r" \1 ", text)).strip()
    return sheet.facts, text


def contest_slots(
    sheet: Sheet, activity: Activity, groups: list[str], two: list[str], outcomes: tuple[str, str]
) -> dict:
    (a, b), (g, h), main = two, groups, activity.counts[0]
    words, unused = chance.random() < 0.7, {}
    nth, what = pick("first|second"), chance.choice(activity.tries)
    if activity.part != "half":
        nth = chance.choice(ORDINALS)
    in_part = f"{nth} {activity.part} {main}"

    def figures(subject: str, most: int) -> str:
        left = unused.setdefault(subject, [main, *chance.sample(activity.counts[1:], 4)])
        items = []
        for count in (left.pop(0) for _ in range(min(chance.randint(1, most), len(left)))):
            if items and chance.random() < 0.2 and int(sheet.cell(subject, count)) < 5:
                article = "an" if count[0] in "aeiou" else "a"
                true = NUMBERS[int(sheet.cell(subject, count))].replace("one", article)
                singular = re.sub(r"ies$", "y", count).removesuffix("s")
                items.append(f"{sheet.mark(subject, count, true, article)} {singular}")
            else:
                items.append(f"{sheet.count(subject, count, words)} {count}")
        return listed(items) if items else "little else"

    def ratio(tried: str, short: bool) -> str:
        first, second = (sheet.count(a, f"{tried} {outcome}") for outcome in outcomes)
        if short:
            return f"{first}{joint}{second} {''.join(w[0] for w in tried.split()).upper()}"
        return f"{first}{pick('-of-| of |-for-| out of |/')}{second} {pick('|on |from ')}{tried}"

    def both(first: tuple[str, str], second: tuple[str, str]) -> str:
        return f"{sheet.count(*first)}{pick('-|-|–')}{sheet.count(*second)}"

    def short(group: str) -> str:
        return pick(f"the {group}|the {group.split()[1]}|{group.split()[0]}|{group}")

    joint, shared, (he, _) = (
        pick("-|-|/"),
        chance.choice(activity.counts),
        ("he", "she")[:: chance.choice((1, -1))],
    )
    same = groups[0].split()[1] == groups[1].split()[1]
    return {slot: lambda options=options: pick(options) for slot, options in WORDS.items()} | {
        "A": pick(f"{a}|{a}|{a.split()[1]}"),
        "B": b,
        "G": g if same else short(g),
        "H": h if same else short(h),
        "he": he,
        "He": he.title(),
        "stranger": name("person") + "s",
        "a": lambda: figures(a, 3),
        "b": lambda: figures(b, 2),
        "g": lambda: figures(g, 2),
        "h": lambda: figures(h, 2),
        "x": lambda: f"{chance.randint(2, 25)} {chance.choice(activity.counts)}",
        "n": lambda: pick(f"{chance.randint(2, 19)}|{chance.choice(NUMBERS[2:])}"),
        "ratio": lambda: ratio(what, chance.random() < 0.2),
        "ratios": lambda: ", ".join(ratio(tried, True) for tried in activity.tries),
        "respectively": lambda: (
            f"{sheet.count(a, shared, words)} and {sheet.count(b, shared, words)} {shared}"
        ),
        "hyphened": lambda: ", ".join(f"{sheet.count(a, c)}-{c[:-1]}" for c in activity.counts[:2]),
        "score": lambda: both((g, main), (h, main)),
        "record": lambda: both((g, "wins"), (g, "losses")),
        "record2": lambda: both((h, "wins"), (h, "losses")),
        "part": f"{nth} {activity.part}",
        "part score": lambda: both((g, in_part), (h, in_part)),
        "part value": lambda: f"{sheet.count(g, in_part)} {main}",
        "percent": lambda: f"{sheet.count(g, f'{what} percent')} percent of their {what}",
        "percent2": lambda: f"{sheet.count(h, f'{what} percent')} percent",
    }


def comparison(properties: list) -> tuple[list[list[str]], str]:
    """Several things of one kind, in a table with a row for each."""
    subjects = list(dict.fromkeys(name() for _ in range(chance.choice((3, 3, 5, 12)))))
    chosen, sheet, shown = chance.sample(properties, chance.randint(2, 5)), Sheet(), {}
    predicates = [chance.choice(own.predicates) for own in chosen]
    for subject in subjects:
        for own, predicate in zip(chosen, predicates, strict=True):
            cell, shown[subject, predicate] = value(own.kind)
            sheet.add(subject, predicate, cell)
    sentences = []
    for own, predicate in chance.sample([*zip(chosen, predicates, strict=True)], 2):
        a, b = chance.sample(subjects * (1 if subjects[1:] else 2), 2)
        swapped, phrase, marks = chance.random() < 0.2, chance.choice(own.phrases), []
        for subject, other in ((a, b), (b, a)):
            right = shown[subject, predicate]
            old = shown[other, predicate] if swapped else chance.choice((right, value(own.kind)[1]))
            marks.append(sheet.mark(subject, predicate, right, old))
        slots = {"A": a, "B": b, "C": name() + "ia", "noun": own.noun, "x": marks[0], "y": marks[1]}
        slots |= {"does": inflected(phrase, marks[0])["does"]}
        slots |= {"does2": inflected(phrase, marks[1])["does"]}
        slots |= {"does3": inflected(phrase, value(own.kind)[1])["does"]}
        slots |= {"do": inflected(phrase, f"{marks[0]} and {marks[1]}")["do"]}
        template = pick(
            "{A} {does}, while {B} {does2}.|Unlike {B}, {A} {does}.|{A}, ahead of {B}, {does}."
            "|{A} {does}. {B} {does2}.|{A} and {B} {do}, respectively.|{A} {does}, and {C} {does3}."
            "|Next to {B}, which {does2}, {A} {does}.|{B} is older than {A}, which {does}."
            "|{A} {does}, against {y} for {B}.|As for {noun}: {x} for {A}, {y} for {B}."
            "|{A} replaced {B}. The newcomer {does}.|{B} is well known. {C} {does3}."
        )
        sentences.append(template.format(**slots).replace(" be ", " are "))
    return sheet.facts, " ".join(sentences)


def record() -> tuple[list[list[str]], str]:
    """Yes-or-no facts under the keys of a JSON object, in lists that one negation covers."""
    subject, sheet, sentences = name(), Sheet(), []
    truths = pick("false true|no yes").split()
    for options, templates in chance.sample(
        ((FEATURES, HAVING), (TRAITS, BEING), (FEATURES, HAVING)), 2
    ):
        known = {fact[1] for fact in sheet.facts}
        path, hump = pick("|features.|details options |attributes."), chance.random() < 0.5
        keys = {
            item: path + (item.title().replace(" ", "") if hump else item.replace(" ", "_"))
            for item in chance.sample(re.split(r"\s*\|", options), 7)
            if not any(item[1:5] in key.lower() for key in known)
        }
        for key in keys.values():
            sheet.add(subject, key, chance.choice(truths))

        def items(affirms: bool | None, last: str = "and", keys: dict = keys) -> str:
            said = []
            for item in [*keys][: chance.randint(1, 3)]:
                right = (sheet.cell(subject, key := keys.pop(item)) == truths[1]) == affirms
                mark = sheet.mark(subject, key, item if right else f"not {item}", item)
                said.append(item if affirms is None else mark)
            return listed(said or ["much"], last)

        slots = {"S": subject, "R": name() + "ia", "is": pick("is|are")}
        slots |= {"yes": lambda: items(True), "no": lambda: items(False)}
        slots |= {"nor": lambda: items(False, "or"), "other": lambda: items(None)}
        sentences.append(filled(pick(templates), slots))
    return sheet.facts, " ".join(sentences)


def pick_line(lines: str) -> str:
    return chance.choice(lines.splitlines())


if __name__ == "__main__":
    fields = read_fields()
    for number in range(int(sys.argv[1])):
        luck = chance.random()
        facts, text = (
            contest()
            if luck < 0.55
            else record()
            if luck < 0.75
            else comparison(chance.choice(fields)[1])
        )
        print(json.dumps({"id": f"table-{number}", "facts": facts, "text": text}))
