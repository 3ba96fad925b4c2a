"""What the words around a value show: whose it is, and which predicate's."""

import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from factsum.checking.linking.claims import Claim, Table
from factsum.checking.linking.cues import known_cues
from factsum.checking.linking.mentions import Mention
from factsum.text import english
from factsum.text.layout import Kind
from factsum.text.tokens import Word

SURE = 0.3  # the least merit that counts as evidence
_LONGEST_LIST = 40  # of subjects, in one sentence
_REACH = 8  # words, with a name as one, from a value to a word that names its predicate
_BREAKS = frozenset((";", "and", "but", "while", "where"))
_PAUSES = frozenset((",", "(", ")"))
_TAKING_OVER = english.AUXILIARIES | {"who", "which", "whose", "that", "where", "s"}
_PLACING = frozenset(("in", "at", "from", "of", "near", "within"))


@dataclass(slots=True)
class Stretch:
    """A sentence: tokens `first` to `last`, exclusive, and characters `start` to `end`."""

    first: int
    last: int
    start: int
    end: int
    kind: Kind


class Context:
    def __init__(
        self,
        words: list[Word],
        mentions: list[Mention],
        implied: set[str],
        sentences: Sequence[Stretch],
        table: Table,
    ) -> None:
        """`implied` are the entities that occur only inside other names, and so have no place."""
        self._implied = dict.fromkeys(sorted(implied & table.by_subject.keys()), 0.7)
        self._words, self._sentences, self._table = words, sentences, table
        self._firsts = [sentence.first for sentence in sentences]
        self.holders = {at: m for m in mentions for at in range(m.first, m.last)}
        self._named = [
            (m.first, e.name) for m in mentions for e in m.entities if e.name in table.by_subject
        ]
        # A subject that is no other fact's object heads its own clause, until the next one.
        self._heads: list[tuple[int, str]] = []
        for item in self._named:
            if item[1] not in table.by_object and not self._is_aside(item[0]):
                self._heads.append(item)
        self._strangers = {m.first for m in mentions if not m.entities and m.value is None}
        self._owners: dict[int, dict[str, float]] = {}
        self._sides: dict[tuple[int, int], list[tuple[int, float]]] = {}

    def sentence(self, token: int) -> Stretch:
        return self._sentences[bisect.bisect_right(self._firsts, token) - 1]

    def _is_aside(self, token: int) -> bool:
        """Whether a subject is only an object here, as the team is in "Lind led the Owls with"."""
        words, sentence, mention = self._words, self.sentence(token), self.holders[token]
        headed = bool(self._heads) and self._heads[-1][0] >= sentence.first
        lead = self._lead(mention)
        if lead is None or not (headed or words[sentence.first].key in english.PRONOUNS):
            return False
        after = words[mention.last : min(mention.last + 2, sentence.last)]
        if after and after[0].text == ",":
            if any(word.key in english.RELATIVES for word in after):
                return False
        elif any(
            w.key in _TAKING_OVER or w.text in ":(" or english.is_verb_form(w.key)
            for w in after[:1]
        ):
            return False
        link = words[lead]
        return (
            link.key in english.PREPOSITIONS
            or english.is_verb_form(link.key)
            or (link.content and lead < token - 1)
        )

    def owners(self, mention: Mention) -> dict[str, float]:
        """The subjects that a value may be said of, each with how likely it is."""
        if mention.first not in self._owners:
            self._owners[mention.first] = self._implied | self._find_owners(mention.first)
        return self._owners[mention.first]

    def subjects_around(self, mention: Mention) -> set[str]:
        """Its owners, and the subjects listed with them: "Alder and Birch are 120 cm wide"."""
        sentence = self.sentence(mention.first)
        first, last = (bisect.bisect(self._named, (at,)) for at in (sentence.first, sentence.last))
        return {name for _, name in self._named[max(first, last - _LONGEST_LIST) : last]}.union(
            self.owners(mention)
        )

    def _find_owners(self, token: int) -> dict[str, float]:
        sentence, objects = self.sentence(token), self._table.by_object
        first, last = (bisect.bisect(self._named, (at,)) for at in (sentence.first, sentence.last))
        before = bisect.bisect(self._heads, (token,))
        head = self._heads[before - 1] if before else None
        inside = self._named[max(first, last - _LONGEST_LIST) : last]
        owners = {name: 1.0 for _, name in inside if not head or name in objects}
        if head and head[0] >= sentence.first:
            return owners | dict.fromkeys(self._listed_heads(before - 1, sentence), 1.0)
        # A sentence that opens with an unknown name is about somebody else.
        if not self._strangers.isdisjoint(range(sentence.first, min(sentence.first + 2, token))):
            return {name: 1.0 for _, name in inside}
        following = [name for at, name in self._heads[before : before + 1] if at < sentence.last]
        if following:
            return owners | {following[0]: 1.0}
        earlier = {
            name: 0.8 for _, name in self._named[max(0, first - 4) : first] if name in objects
        }
        if not last and len(self._table.by_subject) == 1:  # the one subject goes unnamed
            return dict.fromkeys(self._table.by_subject, 1.0)
        return earlier | owners | ({head[1]: 1.0} if head else {})

    def _listed_heads(self, index: int, sentence: Stretch) -> Iterator[str]:
        """A head, and those that share its verb: "Alder and Birch are"."""
        yield self._heads[index][1]
        for at in range(index, max(0, index - _LONGEST_LIST), -1):
            start, name = self._heads[at - 1]
            end = self.holders[start].last
            between = {word.text for word in self._words[end : min(end + 4, self._heads[at][0])]}
            listed = between <= {",", "and", "or", "the"} and (at < index or between - {",", "the"})
            if start < sentence.first or not listed:
                return
            yield name

    def cue(self, mention: Mention, claim: Claim) -> float:
        """The strength of the predicate's nearest word. Whatever lies between weakens it."""
        predicate, words = claim.predicate, self._words
        near = [(at, s) for at, s in self._around(mention) if words[at].stem in predicate.cues]
        head = words[mention.last - 1]
        if (
            mention.value is None
            and mention.last > mention.first + 1
            and head.text.islower()
            and head.stem in predicate.cues
        ):
            near.append((mention.last - 1, 0.9))  # "a V8 engine"
        lead = self._lead(mention)
        link = words[lead].key if lead is not None else ""
        if mention.value is None and (
            (predicate.is_place and link == "by") or (predicate.is_person and link in ("in", "at"))
        ):
            return 0.0
        if predicate.is_person and lead is not None and english.is_verb_form(link):
            near = [item for item in near if item[0] != lead]  # "Zed owns Brio" names no owner
        best = max(
            (s * (1 if words[at].stem in predicate.stems else 0.9) for at, s in near), default=0
        )
        if len(predicate.stems) > 1:  # "7 rebounds" are rebounds before they are defensive ones
            found = predicate.stems.intersection(words[at].stem for at, _ in near)
            best *= 0.8 + 0.2 * len(found) / len(predicate.stems)
        if mention.value is not None:
            best = max(best, self._labelling(mention, claim))
        else:
            best = max(best, 0.7 * self._is_listed_with(mention, claim))
            if predicate.is_place and lead is not None:
                best = max(best, self._placing(lead, claim))
        return best

    def _labelling(self, mention: Mention, claim: Claim) -> float:
        """The merit of "3 [bedrooms]" or "[number] 5", and of any date for a bare "date"."""
        words, predicate = self._words, claim.predicate.words
        counted = [word.stem for word in claim.object.words]
        if counted and counted == [word.stem for word in words[mention.last : mention.last + 1]]:
            return 1.0
        if predicate[-1] == "number" and mention.first and words[mention.first - 1].key == "number":
            return 0.4
        return 0.35 * (predicate == (mention.kind,) and mention.kind in ("date", "year"))

    def _around(self, mention: Mention) -> list[tuple[int, float]]:
        """The content words near a value, each with the strength that it would have as a cue."""
        key = mention.first, mention.last
        if key in self._sides:
            return self._sides[key]
        sentence, found = self.sentence(mention.first), []
        for way in (
            range(mention.first - 1, sentence.first - 1, -1),
            range(mention.last, sentence.last),
        ):
            strength, steps = 1.0, 0
            for at in way:
                word, holder = self._words[at], self.holders.get(at)
                if holder is not None and holder is self.holders.get(at - way.step) and steps:
                    continue
                if (steps := steps + 1) > _REACH:
                    break
                if holder is not None:
                    strength *= 0.9 if holder.value is None else 0.6
                elif word.content:
                    found.append((at, strength))
                    strength *= 0.65 if word.stem in known_cues() else 0.8
                elif word.text in _PAUSES:
                    strength *= 0.25 if mention.value else 0.6
                else:
                    strength *= 0.25 if word.text in _BREAKS else 0.95
        self._sides[key] = found
        return found

    def _lead(self, mention: Mention) -> int | None:
        """The token before a value and its article."""
        at, first = mention.first - 1, self.sentence(mention.first).first
        at -= at >= first and self._words[at].key in english.ARTICLES
        return at if at >= first else None

    def _placing(self, lead: int, claim: Claim) -> float:
        """The merit of a bare "in Leeds" or "Otley, Leeds", unless a verb says more."""
        words, first = self._words, self.sentence(lead).first
        if not claim.predicate.is_locative or lead == first:
            return 0.0
        named = self.holders.get(lead - 1)
        if words[lead].text in (",", "(") or lead in self.holders:
            return 0.4 if lead in self.holders or (named and named.value is None) else 0.0
        if words[lead].key not in _PLACING:
            return 0.0
        verb = words[lead - 1]
        governed = verb.content and english.is_verb_form(verb.key) and not named
        return 0.0 if governed or (words[lead].key == "of" and not named) else 0.45

    def _is_listed_with(self, mention: Mention, claim: Claim) -> bool:
        """Whether the next or the last item of a list is another value of the same predicate."""
        words = self._words
        for start, step in ((mention.first - 1, -1), (mention.last, 1)):
            at = start
            while 0 <= at < len(words) and words[at].text in (",", "and", "the", "or"):
                at += step
            if at == start or not 0 <= at < len(words):
                continue
            at += step * (step < 0 and words[at].stem in claim.predicate.cues)  # "the Zed band and"
            other = self.holders.get(at)
            for entity in other.entities if other else ():
                if any(
                    c.fact[:2] == claim.fact[:2] for c in self._table.by_object.get(entity.name, ())
                ):
                    return True
        return False
