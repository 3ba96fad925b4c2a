"""Write texts beside their facts, composed from phrases.txt: python compose.py COUNT > FILE."""

import json
import random
import re
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

PEOPLE = ("person", "author", "athlete", "musician", "politician", "scientist")
NOUNS = {"gadget": "device", "trip": "tour", "software": "program", "home": "house"}
DESCRIBED = {"person": "person", "town": "town", "company": "company"}  # values with own facts
MONTHS = "January February March April May June July August September October November December"
CHOICES = {
    "country": "Norway Kenya Chile Canada Portugal India Poland Japan Peru Egypt",
    "language": "Spanish Swahili Finnish Hindi Polish Arabic Welsh",
    "day": "Monday Tuesday Wednesday Sunday",
    "month": MONTHS,
}
ENDINGS = {
    "company": ["Group", "Partners", "Holdings", "Works", ""],
    "school": ["College", "Academy", "University"],
    "prize": ["Prize", "Medal", "Award"],
    "region": ["Valley", "County", ""],
}
REDUCIBLE = re.compile(r"(?:is|was) ((?:\w+ed|built|made|born|run|led|set|held|sold|written) .*)")
OWNS = re.compile(r"has (?:\d|an? )")

chance = random.Random(0)


@dataclass
class Property:
    predicates: list[str]
    kind: str
    several: bool
    phrases: list[str]


@dataclass
class Statement:
    """One or more facts, in one of the forms of phrases.txt, with their values filled in."""

    form: str  # "verb", "noun", "clause" or "after"
    words: str
    value: str
    kind: str

    @property
    def is_measure(self) -> bool:
        return self.kind.startswith("N ") or self.kind in ("money", "percent", "decimal", "big")


def read_fields() -> dict[str, list[Property]]:
    fields, current = defaultdict(list), []
    for line in Path(__file__).with_name("phrases.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            current = line.strip("[]").split()
        elif line and not line.startswith("#"):
            predicates, kind, phrases = line.split(" | ")
            own = Property(
                predicates.split(", "), kind.rstrip("*"), "*" in kind, phrases.split("; ")
            )
            for field in current:
                fields[field].append(own)
    return fields


def word() -> str:
    syllables = (chance.choice("bdfghklmnprstv") + chance.choice("aeiou") for _ in range(3))
    return ("".join(syllables) + chance.choice("nrlkm")).title()


def value_of(kind: str) -> str:
    number = chance.randint(4, 480)
    if kind.startswith("="):
        return chance.choice(kind[1:].split("/"))
    if kind.startswith("N "):
        return f"{number} {chance.choice(kind[2:].split('/'))}"
    if kind in CHOICES:
        return chance.choice(CHOICES[kind].split())
    if kind in ENDINGS:
        return f"{word()} {chance.choice(ENDINGS[kind])}".strip()
    year = chance.randint(1890, 2025)
    return {
        "count": f"{number}",
        "big": f"{number * chance.choice([1, 70, 900]):,}",
        "decimal": f"{chance.randint(11, 99) / 10}",
        "money": f"{chance.choice(['$', '£', '€', ''])}{number * chance.choice([1, 50]):,}",
        "percent": f"{number / 5:g}%",
        "year": f"{year}",
        "date": f"{chance.randint(1, 28)} {chance.choice(MONTHS.split())} {year}",
        "time": f"{chance.randint(7, 22)}:{chance.choice(['00', '15', '30'])}",
        "phone": f"0{number + 100}-555-{chance.randint(1000, 9999)}",
        "code": f"{word()[:2].upper()}{number}",
        "street": f"{word()} Street",
        "town": word(),
    }.get(kind) or f"{word()} {word()}"


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeio' else 'a'} {noun}"


def joined(phrases: list[str]) -> str:
    """ "was built in 1990 by Ann", "has 4 rooms and 6 beds", or else a list of the phrases."""
    if len(phrases) == 2:
        first, second = (phrase.split() for phrase in phrases)
        links = {*first[2:3], *second[2:3]}
        if first[:2] == second[:2] and len(links & {"in", "on", "by", "at"}) == 2:
            return " ".join(first + second[2:])
    passive = all(phrase.startswith("was ") for phrase in phrases)
    if (passive or all(map(OWNS.match, phrases))) and chance.random() < 0.7:
        return f"{phrases[0][:3]} {listed([phrase[4:] for phrase in phrases])}"
    return listed(phrases)


class Writer:
    """One text about one subject, and now and then about the values that it names."""

    def __init__(self, fields: dict[str, list[Property]], field: str, name: str = "") -> None:
        self.fields, self.field = fields, field
        self.name = name or value_of("name")
        self.facts: list[list[str]] = []
        self.later: list[str] = []  # sentences about its values
        human = field in PEOPLE
        bare = human or name or field in ("company", "town") or chance.random() < 0.6
        self.called = self.name if bare else f"the {self.name}"
        self.it, self.its = chance.choice(
            [("he", "his"), ("she", "her")] if human else [("it", "its")]
        )
        self.which = "who" if human else "which"
        self.unused = chance.sample(fields[field], len(fields[field]))
        self.named = False

    def statement(self, *forms: str) -> Statement | None:
        """A new fact in one of these forms, if the subject has one left."""
        for own in self.unused:
            predicate, phrase = chance.choice(own.predicates), chance.choice(own.phrases)
            count = chance.choice([1, 1, 2, 2, 3]) if own.several and phrase[0] != "~" else 1
            values = list(dict.fromkeys(value_of(own.kind) for _ in range(count)))
            made = self._worded(phrase, predicate, listed(values), own.kind)
            if made.form in forms and not any(f[2] in values for f in self.facts):
                self.unused.remove(own)
                self.facts += [[self.name, predicate, value] for value in values]
                return made
        return None

    @staticmethod
    def _worded(phrase: str, predicate: str, value: str, kind: str) -> Statement:
        if phrase[0] == "#":
            return Statement("verb", f"has {value} {phrase[1:] or predicate}", value, kind)
        if phrase[0] == "~":
            made = Statement("noun", phrase[1:] or predicate, value, kind)
            if made.is_measure and chance.random() < 0.6:
                return Statement("verb", f"has {with_article(made.words)} of {value}", value, kind)
            return made
        form = "after" if phrase[0] == "+" else "clause" if "@" in phrase else "verb"
        if value[0] in "aeiou":
            phrase = phrase.replace(" a {}", " an {}")
        return Statement(form, phrase.lstrip("+").format(value), value, kind)

    def subject(self) -> str:
        draw, first, self.named = chance.random(), not self.named, True
        if first or draw < 0.2:
            return self.called
        common = draw < 0.35 and self.field not in PEOPLE
        return f"the {NOUNS.get(self.field, self.field)}" if common else self.it

    def sentence(self) -> str:
        first = self.statement("verb", "noun", "clause")
        if first is None:
            return ""
        if first.form == "verb":
            return self._with_verbs(first)
        subject = self.subject()
        if first.form == "clause":
            clause = first.words.replace("@", self.called)
            more = self.statement("verb") if chance.random() < 0.4 else None
            return f"{clause}, {self.which} {more.words}" if more else clause
        if subject != self.called:
            clause = f"{self.its} {first.words} is {first.value}"
        elif first.kind == "person" and chance.random() < 0.3:
            return f"{first.value} is the {first.words} of {subject}"
        elif chance.random() < 0.3:
            clause = f"{subject}'s {first.words} is {first.value}"
        else:
            clause = f"the {first.words} of {subject} is {first.value}"
        return clause + (self._clause() if chance.random() < 0.35 else self._about(first))

    def _with_verbs(self, first: Statement) -> str:
        subject, draw = self.subject(), chance.random()
        more = [self.statement("verb") for _ in range(chance.choice([0, 0, 0, 1, 1, 1, 1, 2]))]
        main = [first, *filter(None, more)]
        if subject == self.called and draw < 0.4 and len(main) > 1:
            subject = self._with_aside(subject, main.pop(0).words)
        elif subject == self.called and draw > 0.88 and (after := self.statement("after")):
            subject += f" {after.words}"
        last = main[-1].words
        described = len(main) == 2 and main[0].words.startswith(("is a ", "is an "))
        if described and OWNS.match(last) and chance.random() < 0.7:
            body = f"{main[0].words} with {last[4:]}"
        else:
            body = joined([statement.words for statement in main])
        ending = self._clause() if " and " not in body and chance.random() < 0.15 else ""
        if not ending and last.endswith(main[-1].value):
            ending = self._about(main[-1])
        return f"{subject} {body}{ending}"

    def _with_aside(self, subject: str, phrase: str) -> str:
        draw = chance.random()
        if (short := REDUCIBLE.fullmatch(phrase)) and draw < 0.75:
            if draw < 0.08:
                return f"{subject} ({short[1]})"
            return f"{short[1]}, {subject}" if draw < 0.4 else f"{subject}, {short[1]},"
        if phrase.startswith(("is a ", "is an ")):
            return f"{subject}, {phrase[3:]},"
        if OWNS.match(phrase) and draw < 0.4:
            return f"with {phrase[4:]}, {subject}"
        return f"{subject}, {self.which} {phrase},"

    def _clause(self) -> str:
        """A second main clause."""
        more, joint = self.statement("verb", "noun"), chance.choice([" and", ", and", ", and"])
        if more is None:
            return ""
        if more.form == "verb":
            return f"{joint} {self.it} {more.words}"
        return f"{joint} {chance.choice([self.its, self.its, 'the'])} {more.words} is {more.value}"

    def _about(self, statement: Statement) -> str:
        """What may follow a value: a clause about it, or the region of a town."""
        draw = chance.random()
        if statement.kind not in DESCRIBED or " and " in statement.value:
            return ""
        if statement.kind == "town" and draw < 0.2:  # tables often leave the region out
            region = value_of("region")
            if draw < 0.06:
                self.facts.append([statement.value, "region", region])
            return f", {region}"
        if draw < 0.7:
            return ""
        other = Writer(self.fields, DESCRIBED[statement.kind], statement.value)
        ending = ""
        if draw < 0.8:
            self.later += [other.sentence(), *other.later]
        elif more := other.statement("verb", "noun"):
            owned = f"{'where the' if statement.kind == 'town' else 'whose'} {more.words}"
            noun = more.form == "noun"
            ending = f", {owned} is {more.value}" if noun else f", {other.which} {more.words}"
        self.facts += other.facts
        return ending

    def text(self) -> str:
        sentences = [self.sentence() for _ in range(chance.choice([1, 1, 2, 2, 2, 3]))]
        return " ".join(f"{s[0].upper()}{s[1:]}." for s in sentences + self.later if s)


def main() -> None:
    fields = read_fields()
    weights = [len(properties) for properties in fields.values()]
    for field in chance.choices(list(fields), weights, k=int(sys.argv[1])):
        writer = Writer(fields, field)
        text = writer.text()
        record = {"category": field, "facts": writer.facts, "text": text}
        print(json.dumps(record, ensure_ascii=False))


if __name__ == "__main__":
    main()
