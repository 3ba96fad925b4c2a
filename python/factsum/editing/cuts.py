"""The shapes of removal that leave a sentence whole. Any other is moved to one, or refused.

The network learned from encyclopedic sentences, and in other prose it often cuts through a phrase
or takes the verb along. A shape is a pattern over the letters of `tagging`, as `head[gone]tail`.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from factsum.editing.breaks import Cut, breaks
from factsum.editing.lists import sentence_start
from factsum.editing.masking import shape_of
from factsum.editing.tagging import tags_of
from factsum.editing.units import STOPS, Unit
from factsum.editing.unmasking import Hunk
from factsum.text.english import POSSESSIVES

_PARTS = {
    "verb": "[xhve]",
    "plain": "[^xhvr.;]",  # within a phrase that has no clause of its own
    "item": "[^xhvrcj,.;<>]",  # and no joint
    "noun": "[NQw>]",
    "prep": "[iop]",
    # What is left has no verb before its next joint, or else has a subject and then a verb.
    "phrase": "(?!NQ)[aNQw][^xhv,cjr.;]*[,cjr.;]",
    "clause": "[saNQw](?:[^xhv,cjr.;]|,[^,.;]*,|(?<=N)c)*(?:,?[xhv]|,e)",
    "said": r"\+.*",  # the head has its main verb
    "unsaid": "-.*",
    "subject": r"-(?![ip][^,]*\[).*[NQw>]",  # and not only an opening phrase
}
_SHAPES = {
    "whole sentences": r"-\[.*\.\]",
    "brackets": r".*{noun}\[,?<[^<>]*>,?\]",
    "a stray comma or article": r"{unsaid}N\[,\][xh]|-\[a\]N",
    "the end of an aside": r"{unsaid}r.*{verb}.*{noun}\[[,cip]{plain}*{noun}\],",
    # Zed[, which Ann owns,] is
    "an aside": r"{subject}\[,[^.;]*(?:,|(?<=N))\]{verb}",
    "an aside among others": r"{unsaid}{noun}\[,[rdeap][^.;]*{noun}\],",
    # Zed[ in Hull] is
    "a subject's phrase": r"{subject},?\[(?:(?:[ip]|(?<=N\[)o|[de][ip]){plain}*"
    r"(?:{noun},?|,r[^.;]*,)|r[^.;,]*{noun})\](?:{verb}|[,>])",
    # Zed is here[ and has 4 rooms]. Zed is a hotel[ in Hull], and
    "a closing phrase": r"{said}(?:{noun}\[(?:[,;cjrip]|[de][ip]|(?<=N\[)o)|[vde]\[(?!c[de])[,;cj])"
    r".*(?<=[NQw>vde])\][.;>,c]",
    "a fragment's closing phrase": r"{unsaid}{noun}\[[,cip]{plain}*{noun}\][.;>]",
    # Zed was built[ by Ann] in Hull
    "one of two phrases": r"{said}[NQwvde]\[(?:[ip]|(?<=N\[)[o,])[aNQwyoc,]*{noun}\][ipr]",
    "an aside after the verb": r"{said}{noun}\[,[rde][^.;,]*,\][cip]",
    # Zed[ has 4 rooms and] is
    "the first of two verbs": r"(?:{unsaid}[NQw>]|.*[,crs])\[(?:,?{verb}|(?<=N\[)y?wx).*"
    r"(?:(?:c|[,c.;]s)\]{verb}|,\](?:[xhv]|e.*c))",
    "the first of two verbs after a modal": r".*h\[d[^xhv.;]*c\][vde]",
    "the first of two participles": r".*[,cr]\[[de]{prep}{plain}*c\][de]{prep}",
    # Zed is[ owned by Ann and] run by. Zed has[ 4 rooms and] a lift
    "the first thing that it is": r".*x\[(?:[^xhv.;]*c|.*[,c.]s?x)\](?:[deip]|(?!wN){phrase})",
    "the first thing that it has": r".*h\[(?:[aNQw][^xhv.;]*c|.*[,c.]s?h)\]{phrase}",
    "the first of a list": r"(?:\+|-.*r).*(?:[vdeiop,]\[,?[aNQw]{plain}*c"
    r"|a\[(?:[NQw]{plain}*c(?:[de]p)?a|Nw*c(?=\]N))|[vdeh]\[[aQ][aNQw]*,(?=\][aQ][^.]*c))\]{phrase}",
    "one within a list": r".*,\[[aNQwxhve][^.;,c]*,\](?:c|[aNQwxhv][^.]*c)|-a?N\[,a?N\][,c]",
    "the first of two subjects": r"-a?\[a?N(?:ca?|,)\]a?N",
    # in[ Hull,] England
    "a place within another": r".*(?:[io]\[a?[Nw][aNwoc,]*[,io]\]a?|[io]a\[[Nw][aNwoc,]*[io]a\]"
    r"|N,\[[ip]?(?:N,)+\])N",
    # [Zed has 4 rooms, and ]the bar is
    "the first of two clauses": r"(?:-|.*[,;cjr])(?P<the>a?)\[[saNQw][^.;]*[xhv].*(?:[,;c.]|,j)"
    r"(?P=the)\]{clause}",
    # [In 1990, ]Zed was
    "an opening phrase": r"-\[[ipdj][^.;]*(?:,\]{clause}|{noun}\]s[xhv])",
    "one of two opening phrases": r"-\[[ipd]{plain}*c\][ipd][^xhv]*,|-[ipd].*\[c{plain}*\],",
    # [Ann's ]Zed. a[ French] painter
    "a word before a noun": r"(?:-|.*[iopc])\[a?(?:Ny|N[wve]*[we])\]N|.*a\[[NQ]\]w"
    r"|.*[iopc]a\[N[wve]*[we]\]Nw",
    # Ann[ was born in Hull and her]'s party is
    "a verb before a possessive": r"-a?N\[{verb}[^.;]*ca=w\]w+[xh]",
}
# These are so seldom wrong that they are cut even where the network does not propose them.
_PLAIN_SHAPES = {
    "brackets": r".*{noun}\[<[^<>]*>\]",
    "the last of two clauses": r"{said}{noun}\[,?c(?:s|[aN]?[Nw]*)[xhv]{item}*\]\.",
    "a clause among others": r"{said}{noun}\[,s{verb}{item}*\],?c",
    "the first of two verbs": r"(?:-a?N|-s|.*r)\[[xhv]{item}*c\][xhv]",
    "the first of two clauses": r"-\[(?:s|a?w){item}*[xhv]{item}*(?:cw+)?,?c\](?:s|a[Nw]+)[xhv]",
    "the first of two names": r"{said}[vdeip]\[a?Nw?c\]a?Nw?\.",
    "the first of two measures": r".*ha\[w+o[NQ](?:[,c]|,?ca)\]w+o[NQ]",
    "a participle's phrase": r"{said}aw*[Nw]\[d{prep}a?[NQ]\]r",
}


def _any_of(*shapes: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{shape.format(**_PARTS)})" for shape in shapes))


_SOUND = _any_of(*_SHAPES.values(), *_PLAIN_SHAPES.values())
_PLAIN = _any_of(*_PLAIN_SHAPES.values())
_SIDE_CLAUSE = re.compile(r"<[^<>]*>|^j[^,]*,|r(?:[^,xhv]*[xhv])?[^,xhv]*")
# Zed[, which] is in Hull[, has 4 rooms].  [Ann owns ]Zed[, which] is in Hull.
_PROMOTED = re.compile(r"-(?:a?w*N|aw)\[(?:(?:,?r|\.s)\][xhv]|,?=x\](?:d[ip]|[air]))")
_MAIN_CLAUSE = re.compile(r"{said}(?:{noun}\[,?{verb}.*\]\.|x\[.*,x\][ad])".format(**_PARTS))
# The planet, Zed[, is 9 km wide and] circles: the comma stays.
_CLOSES_ASIDE = re.compile(r"-[aNw]+,[^,]*\[,[xhve].*c\][xhve]")
# Ann, a painter[ at Zed,] teaches: so it does here.
_ENDS_ASIDE = re.compile(r"-a?N,[aNw]+\[[iop][^,]*,\][xhv]")
_JOINTS = ([",", "c"], [",", "j"])
_MOST_SPARED = 4  # words at the start of a cut that may be kept after all
_LONGEST_PLAIN = 14  # tokens
_PLURAL = re.compile(r"[a-z]{3,}(?:[^aceiosuw]|[^hiosvxz]e)s")  # that only adds an "s"


def sound_cuts(units: Sequence[Unit], hunks: Sequence[Hunk]) -> list[Hunk] | None:
    """`hunks`, with a cut's ends moved by a few words where that gives it a sound shape."""
    hunks = _joined(units, hunks)
    cuts = _Cuts(units, list(hunks))
    cuts.spare_needless()
    promoted = cuts.promoted()
    sound = (at in promoted or cuts.mends(at) or cuts.settle(at) for at in range(len(cuts.hunks)))
    return cuts.hunks if all(sound) else None


def plain_cuts(units: Sequence[Unit], value: int) -> Iterator[Hunk]:
    """The cuts of a plain shape that take unit `value` and no fact's entity, the shortest first."""
    cuts = _Cuts(units, [])
    held = [at for at, u in enumerate(units) if u.mention and u.mention.entities]
    floor = max((at + 1 for at in held if at < value), default=0)
    ceiling = min((at for at in held if at > value), default=len(units))
    for size in range(2, _LONGEST_PLAIN + 1):
        for first in range(max(floor, value + 1 - size), min(value, ceiling - size) + 1):
            cuts.hunks = [Hunk(first, first + size)]
            if _PLAIN.match(cuts.shape(0)):
                yield cuts.hunks[0]


def _joined(units: Sequence[Unit], hunks: Sequence[Hunk]) -> list[Hunk]:
    """ "[Built by ]the[ Works, the] engine" is one cut: "[Built by the Works, ]the engine"."""
    joined = list(hunks[:1])
    for hunk in hunks[1:]:
        before = joined[-1]
        kept = [unit.token for unit in units[before.last : hunk.first]]
        if kept == ["the"] == [units[hunk.last - 1].token] and not (before.tokens or hunk.tokens):
            sure = min(before.confidence, hunk.confidence)
            joined[-1] = replace(before, last=hunk.last - 1, confidence=sure)
        else:
            joined.append(hunk)
    return joined


class _Cuts:
    def __init__(self, units: Sequence[Unit], hunks: list[Hunk]) -> None:
        self.hunks, self._tags = hunks, tags_of(units)
        self._tokens = [unit.token for unit in units]
        self._unlinked = [at for at, u in enumerate(units) if u.mention and not u.mention.entities]

    def spare_needless(self) -> None:
        """Keep a phrase that has no unsupported value, and that the network drops beside one."""
        promoted = self.promoted()
        valued = [any(h.first <= at < h.last for at in self._unlinked) for h in self.hunks]
        if any(valued):
            self.hunks = [
                hunk
                for at, hunk in enumerate(self.hunks)
                if valued[at]
                or at in promoted
                or hunk.tokens
                or {"w", "v", "d", "e"}.isdisjoint(self._tags[hunk.first : hunk.last])
            ]

    def settle(self, at: int) -> bool:
        """Take the first variant of a hunk that is sound, and say whether there is one."""
        for variant in self.variants(at):
            self.hunks[at] = variant
            cut = self.cut(at)
            if _SOUND.match(cut.shape) and not breaks(cut):
                return True
        return False

    def shape(self, at: int) -> str:
        """One hunk, between what the others leave. `=` comes before what it writes."""
        hunk, kept = self.hunks[at], list(self._tags)
        for other in self.hunks:
            kept[other.first : other.last] = [""] * (other.last - other.first)
            if other is not hunk and other.first < len(kept):
                kept[other.first] = _written(other) + kept[other.first]
        head = "".join(kept[: hunk.first]).rpartition(".")[2]
        gone = "".join(self._tags[hunk.first : hunk.last])
        gone += f"={_written(hunk)}" if hunk.tokens else ""
        tail = "".join("".join(kept[hunk.last :]).partition(".")[:2])
        # In "Zed, built in Hull", the verb is still to come.
        said = re.search("[xhv]", _SIDE_CLAUSE.sub("", head)) or re.search(
            ",.*,e|^[ipdj].*,e", head
        )
        return f"{'+' if said else '-'}{head}[{gone}]{tail}"

    def promoted(self) -> set[int]:
        """The hunks that make a side clause the main one, and the hunk that drops the old one."""
        for at in range(len(self.hunks)):
            if _PROMOTED.match(self.shape(at)):
                if at and re.match(r"-a?\[.*[xhv][^.]*\]a?N", self.shape(at - 1)):
                    rest = self.shape(at).rpartition("]")[2]  # not "Ann is a chemist, died."
                    return set() if re.fullmatch(r"[aNw]+,[ve][^c]*", rest) else {at - 1, at}
                if at + 1 < len(self.hunks) and _MAIN_CLAUSE.match(self.shape(at + 1)):
                    between = self._tags[self.hunks[at].last : self.hunks[at + 1].first]
                    if not re.search(",[xhve][^c]*$", "".join(between)):  # the old one stays
                        return {at, at + 1}
        return set()

    def mends(self, at: int) -> bool:
        """Whether a hunk only turns a comma into "and", or a verb singular.

        A plural after that verb is made singular too: "are leaders of" becomes "is a leader of".
        """
        hunk = self.hunks[at]
        old, rest = self._tokens[hunk.first : hunk.last], self._tokens[hunk.last : hunk.last + 3]
        if old not in (["are"], ["were"], ["have"]) or len(hunk.tokens) != 1:
            return (old, hunk.tokens) == ([","], ["and"]) and self.is_listed(at)
        nouns = itertools.takewhile(lambda t: t not in ("a", "an", "in", "of"), rest)
        if old == ["have"] or not any(t.islower() and shape_of(t) == "s" for t in nouns):
            return True
        noun = hunk.last + (rest[0] == "the")
        closed = self._tags[noun + 1 : noun + 2] in (["i"], ["o"], ["p"], ["."])
        free = all(other.first > noun for other in self.hunks[at + 1 :])
        if not (closed and free and _PLURAL.fullmatch(self._tokens[noun])):
            return False
        new = [*hunk.tokens, "the" if rest[0] == "the" else "a", self._tokens[noun][:-1]]
        self.hunks[at] = replace(hunk, last=noun + 1, tokens=new, texts=new)
        return True

    def is_listed(self, at: int) -> bool:
        """Whether a comma leads to an item, unlike that in "It starts gently, at noon, and is"."""
        head, _, tail, _ = self.cut(at)
        tag = self._tags[self.hunks[at].last]
        leads = tag in ("i", "p", "r") or tail[:1] in (["having"], ["each"])
        if tag in ("c", "j") or (leads and tail[0] not in head):
            return False
        following = "".join(self._tags[self.hunks[at].last :])
        return not re.match("[dip][^c]*,c(?![deip])", following)

    def variants(self, at: int) -> Iterator[Hunk]:
        hunk, tags = self.hunks[at], self._tags
        if not hunk.tokens and _CLOSES_ASIDE.match(self.shape(at)):
            hunk = replace(hunk, first=hunk.first + 1)
        elif not hunk.tokens and _ENDS_ASIDE.match(self.shape(at)):
            hunk = replace(hunk, last=hunk.last - 1)
        yield from self.last_clause(hunk)
        yield hunk
        first, last, floor = hunk.first, hunk.last, self.hunks[at - 1].last if at else 0
        if hunk.tokens or first == (start := sentence_start(self._tokens, first)):
            return
        if self._tokens[last - 1] in POSSESSIVES and self._tokens[first - 1][-1] != "s":
            yield replace(hunk, tokens=["'s"], texts=["'s"])
        # He has[ a wife and] two children. It was built[ by Ann] in Hull.
        for spared in range(first + 1, min(first + _MOST_SPARED + 1, last)):
            if re.fullmatch("[xh]?[vde]?[ip]?", "".join(tags[first:spared])):
                yield replace(hunk, first=spared)
                if tags[last - 1] == "i" and tags[spared] in ("i", "p"):
                    yield replace(hunk, first=spared, last=last - 1)
        if start >= floor and re.fullmatch("a?w+", "".join(tags[start:first])):
            yield replace(hunk, first=start)  # [The screen is 6 inches, and ]the price is
        before, ending = tags[first - 1] * (first > floor), "".join(tags[last - 2 : last])
        if before == "a":  # from[ the Alps in] Italy
            yield replace(hunk, first=first - 1)
        if before == "p" and ending[-1:] == "i":  # taught[ by Ann] in Hull
            yield replace(hunk, first=first - 1, last=last - 1)
        if ending in ("aw", "cw"):  # the[ singer Ann and the] band Brio
            yield replace(hunk, first=first - (before == "w"), last=last - 1)

    def last_clause(self, hunk: Hunk) -> Iterator[Hunk]:
        """Of "Zed is shut[ for repairs, and the fee is £4].", only the fee has to go."""
        tags, whole = self._tags, hunk.last > hunk.first and self._tags[hunk.last - 1] == "."
        value = next((at for at in self._unlinked if hunk.first <= at < hunk.last), None)
        if value is None or hunk.tokens or not (whole or tags[hunk.last : hunk.last + 1] == ["."]):
            return
        last = hunk.last - whole
        joints = (at for at in range(value - 2, hunk.first, -1) if tags[at : at + 2] in _JOINTS)
        first = next(joints, None)
        if first and "." not in tags[hunk.first : last] and (not whole or len(self.hunks) == 1):
            clause = "".join(tags[first + 2 : last])
            if re.match("[saNw][^,r]*[xhv]", clause):
                yield replace(hunk, first=first, last=last)

    def cut(self, at: int) -> Cut:
        hunk, tokens = self.hunks[at], self._tokens
        head = tokens[sentence_start(tokens, hunk.first) : hunk.first]
        tail = [*itertools.takewhile(lambda token: token not in STOPS, tokens[hunk.last :])]
        return Cut(head, tokens[hunk.first : hunk.last], tail, self.shape(at))


def _written(hunk: Hunk) -> str:
    finite = ("is", "was", "are", "were", "has")
    return "".join("x" if t in finite else "c" if t == "and" else "w" for t in hunk.tokens)
