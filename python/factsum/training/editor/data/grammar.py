"""Removal examples from a small grammar, filled with made-up words.

A corpus of one field teaches where a clause ends only for that field's words. These sentences have
the shapes of product pages, biographies and reports, and each fault has one right repair.
"""

import random
import string
from dataclasses import dataclass, field

from factsum.editing.units import Triple, flatten
from factsum.text.english import PRONOUNS
from factsum.training.editor.data.examples import Example

# Capitals are filled in: verbs (VS "holds", VD "held", VG "holding"), a noun N or plural NS, an
# adjective A, a preposition P, and the values NAME, NUMBER, QUANTITY, YEAR and DATE.
_VERB_PHRASES = """
    VS NAME; VS P NAME; VS P NAME; VS P the NAME; VS QUANTITY; VS NUMBER NS; VS NUMBER A NS;
    VS the NAME; VS P a QUANTITY N; VS a N of QUANTITY; VS N P NAME; VS up to QUANTITY;
    VD NAME; VD the NAME; VD P NAME; VD NUMBER NS; VD in YEAR; VD a N P NAME; VD QUANTITY;
    VD on DATE; is VD P NAME; was VD by NAME; was VD in YEAR; was VD on DATE; was VD P NAME;
    is QUANTITY A; has NUMBER NS; had NUMBER NS; has a N of QUANTITY; has a QUANTITY N;
    has a NAME N; is a N P NAME; is A P NAME; has VD NUMBER NS; can N NUMBER NS;
    VS about NUMBER NS; also VS NAME
"""
_PLAIN_PHRASES = """
    VS a N; VS the N; is A; VS every N; is A to N; VS NS; VD P the N; is a A N; VS A NS
"""
_ADJUNCTS = """
    in YEAR; in YEAR; since YEAR; on DATE; P NAME; P NAME; by NAME; P the NAME; near NAME;
    with NUMBER NS; for QUANTITY; in N of NUMBER NS; after NUMBER NS; at QUANTITY
"""
_PARTICIPLES = "VD P NAME; VD in YEAR; VD by NAME; VD by A N NAME; VD on DATE; VD P the NAME"
_APPOSITIONS = "a N of NAME; a A N P NAME; now N of NAME; with NUMBER NS; VG NUMBER NS"
_TAILS = """
    , where it VS NAME; , where she VD P NAME; , where he VD P NAME; , VG NUMBER NS;
    , VG NAME; , VG in YEAR; and the N is NAME; and its N is QUANTITY;
    , and the N VS QUANTITY; , while NAME VD the N; , but VD in YEAR; , with NUMBER NS;
    ( N NAME ); after VG P NAME;
    as the NAME VD the N; when NAME VD the N; because it VS NUMBER NS
"""
_LIST_ITEMS = "NAME; NUMBER NS"
_SUBJECTS = "SUBJECT; SUBJECT; SUBJECT; the SUBJECT; the N; the A N; our N; this N; it; she; he"
_PREPOSITIONS = "in in in at at for to from with on of by under beside near as"
_ENDINGS = {"VS": "s", "VD": "ed", "VG": "ing", "N": "n", "NS": "s", "A": "l"}
_SUBJECT = "Subject"


class _NoRepairError(Exception):
    """The chosen values cannot be removed by dropping words."""


@dataclass
class _Phrase:
    """Words with at most one value, which an adjunct with a value of its own may follow."""

    tokens: list[str]
    value: str | None
    adjunct: "_Phrase | None" = None
    items: "list[_Phrase]" = field(default_factory=list)  # a list after the words

    def values(self) -> list[str]:
        parts = [*self.items, *filter(None, [self.adjunct])]
        return [*filter(None, [self.value]), *flatten(part.values() for part in parts)]

    def without(self, gone: set[str]) -> list[str]:
        """Raises _NoRepairError if a value that stays depends on one that goes."""
        if self.items:
            items = [tokens for item in self.items if (tokens := item.without(gone))]
            return self.tokens + _listed(items) if items else []
        rest = self.adjunct.without(gone) if self.adjunct else []
        if self.value not in gone:
            return self.tokens + rest
        if not rest:
            return []
        if (
            len(self.tokens) > 2
            and self.tokens[-3].endswith("ed")
            and self.tokens[-1] == self.value
        ):
            return self.tokens[:-2] + rest  # "founded [in 1874] by ..."
        raise _NoRepairError


def _listed(items: list[list[str]]) -> list[str]:
    tokens = flatten([",", *item] for item in items[:-1])[1:]
    return [*tokens, "and", *items[-1]] if tokens else items[-1]


class Grammar:
    def __init__(self, real_words: dict[str, list[str]], chance: random.Random) -> None:
        """`real_words` are used now and then in place of made-up ones, by part of speech."""
        self._real, self._chance = real_words, chance
        self._triples: list[Triple] = []

    def example(self) -> Example:
        while True:
            try:
                return self._attempt()
            except _NoRepairError:
                continue

    def _attempt(self) -> Example:
        chance, self._triples = self._chance, []
        subject = self._phrase(_SUBJECTS).tokens
        lead = self._phrase(f"{_PARTICIPLES}; in YEAR", 0.2) if chance.random() < 0.15 else None
        joint = chance.choice(["which", "who", "participle", "apposition", *[""] * 8])
        forms = {"participle": _PARTICIPLES, "apposition": _APPOSITIONS}.get(joint, _VERB_PHRASES)
        aside = self._phrase(forms, 0.15) if joint and subject[0] not in PRONOUNS else None
        phrases = [self._verb_phrase() for _ in range(chance.choice([1, 1, 2, 2, 2, 3]))]
        tail = self._phrase(_TAILS) if chance.random() < 0.2 else None

        def sentence(gone: set[str]) -> list[list[str]]:
            before, inside, after = (p.without(gone) if p else [] for p in (lead, aside, tail))
            main = [tokens for phrase in phrases if (tokens := phrase.without(gone))]
            if not main and inside and joint != "apposition":  # the aside is promoted
                main, inside = [["was"] * (joint == "participle") + inside], []
            if not main and (before or inside or after):
                raise _NoRepairError
            before += [","] * bool(before)
            inside = [",", *[joint] * joint.startswith("wh"), *inside, ","] if inside else []
            return [[*before, *subject, *inside, *_listed(main), *after, "."]] if main else []

        values = [triple.object for triple in self._triples]
        if not values:
            raise _NoRepairError
        gone = chance.sample(values, min(len(values), chance.choice([1, 1, 1, 2, 2, 3])))
        triples = [triple for triple in self._triples if triple.object not in gone]
        if _SUBJECT in subject and not triples:
            triples = [Triple.root(_SUBJECT)]
        return Example(sentence(set()), sentence(set(gone)), triples, gone)

    def _verb_phrase(self) -> _Phrase:
        draw = self._chance.random()
        if draw < 0.15:
            return self._phrase(_PLAIN_PHRASES)
        if draw > 0.3:
            return self._phrase(_VERB_PHRASES, 0.3)
        phrase, form = self._phrase("VS; VD; has; VS P; is VD P"), self._choose(_LIST_ITEMS)
        phrase.items = [self._phrase(form) for _ in range(self._chance.choice([2, 2, 2, 3, 3, 4]))]
        if form != "NAME" and self._chance.random() < 0.25:
            phrase.items.append(self._phrase("a N; a A N; A NS"))
        return phrase

    def _choose(self, forms: str) -> str:
        return self._chance.choice(forms.split(";")).strip()

    def _phrase(self, forms: str, adjunct_share: float = 0) -> _Phrase:
        phrase = _Phrase([], None)
        for symbol in self._choose(forms).split():
            value = self._value(symbol)
            phrase.tokens.append(value or self._word(symbol))
            phrase.value = value or phrase.value
        if phrase.value:
            self._triples.append(Triple(_SUBJECT, (self._word("N"),), phrase.value))
        if self._chance.random() < adjunct_share:
            phrase.adjunct = self._phrase(_ADJUNCTS)
        return phrase

    def _value(self, symbol: str) -> str | None:
        n = len(self._triples) + 2  # no two values of a sentence are the same
        return {
            "NAME": f"Name_{string.ascii_uppercase[n]}",
            "NUMBER": f"{n}",
            "QUANTITY": f"{n}_cm",
            "YEAR": f"{1980 + n}",
            "DATE": f"2011-05-{n:02}",
        }.get(symbol)

    def _word(self, symbol: str) -> str:
        chance = self._chance
        if symbol == "P":
            return chance.choice(_PREPOSITIONS.split())
        if symbol not in _ENDINGS:
            return _SUBJECT if symbol == "SUBJECT" else symbol
        if self._real.get(symbol) and chance.random() < 0.4:
            return chance.choice(self._real[symbol])
        return "".join(chance.choices("bcdfghklmnprt", k=7)) + _ENDINGS[symbol]
