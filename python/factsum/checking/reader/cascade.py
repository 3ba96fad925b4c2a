"""A stored reader: the proposer scores every pair, and the encoder rereads the likely ones."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from factsum.checking.claims import Claim, Table
from factsum.checking.page import Page
from factsum.checking.reader.features import Features, describe
from factsum.checking.reader.pairs import Index, Mention, Pair, Pairing
from factsum.checking.reader.phrases import Phrase, phrase_pairs
from factsum.checking.reader.proposer import Proposer
from factsum.checking.reader.rereader import Margins, Rereader
from factsum.checking.reader.tables import headed_pairs
from factsum.checking.reader.vectors import Floats, Vectors, open_tokenizer
from factsum.errors import ModelError
from factsum.facts.table import Facts
from factsum.models.folder import StoredModel
from factsum.models.reloading import Reloadable
from factsum.values.compounds import Range

ARCHITECTURE = "cascade"
PROPOSED = math.log(0.01)  # the least logit of a pair that is worth rereading
CERTAIN = 25.0  # the logit of a pair that needs no network
MOST_PROPOSED = 4  # facts, for one mention


class Link(NamedTuple):
    """How likely a mention is to state a fact's present value, rightly or wrongly."""

    mention: Mention
    claim: Claim
    agrees: bool
    confidence: float
    doubt: str = ""  # why no one value can be written in the mention's place

    def with_odds_times(self, factor: float) -> "Link":
        raised = factor * self.confidence
        return self._replace(confidence=raised / (raised + 1 - self.confidence))


class Reading(NamedTuple):
    pairing: Pairing
    links: list[Link]  # the likeliest first. They may overlap
    phrases: list[Link]  # those of yes-or-no facts that are stated in words, in the same order

    @property
    def page(self) -> Page:
        return self.pairing.page


class Calibration(NamedTuple):
    """From the two networks' logits to a confidence, and the least confidence of each band."""

    proposer: float = 1.0
    encoder: float = 1.0
    bias: float = 0.0
    stale: float = 0.8
    doubtful: float = 0.3


class Reader(Reloadable):
    def __init__(self, stored: StoredModel, threads: int) -> None:
        config, tensors = stored.config, stored.tensors
        if config.get("architecture") != ARCHITECTURE:
            raise ModelError(
                f"unknown reader architecture {config.get('architecture')!r}; upgrade factsum"
            )
        try:
            self.tokenizer = open_tokenizer(stored.tokenizer or "")
            self.vectors, self.proposer = Vectors(self.tokenizer, tensors), Proposer(tensors)
            self.calibration = Calibration(*map(float, Calibration(**config["calibration"])))
            encoded = "encoder" in config or "base" in config
            self.rereader = Rereader(stored, self.tokenizer, threads) if encoded else None
            self.read("A is 1.", Index(Table(Facts([("A", "is", "2")]))), least=-math.inf)
        except ModelError:
            raise
        except (KeyError, TypeError, ValueError, IndexError) as error:
            raise ModelError(f"its weights or settings do not fit a reader: {error!r}") from None

    def read(
        self,
        text: str,
        index: Index,
        *,
        margins: Margins | None = None,
        wanted: Callable[[Pair], bool] = lambda pair: not pair.agrees,
        least: float = PROPOSED,
    ) -> Reading:
        """The encoder rereads only the `wanted` pairs and their rivals. It keeps what it finds in
        `margins`, so that a sentence is not read again until it changes."""
        pairing = Pairing(text, index)
        pairs = self.propose(pairing, least)
        found = self.reread(pairing, pairs, {} if margins is None else margins, wanted)
        links = linked(pairs, found, self.calibration)
        phrases = [link for link in links if isinstance(link.mention, Phrase)]
        return Reading(pairing, [ln for ln in links if not isinstance(ln.mention, Phrase)], phrases)

    def propose(self, pairing: Pairing, least: float = PROPOSED) -> list[Pair]:
        features = describe(pairing, self.vectors)
        logits = [self.proposer.logits(own).mean(0) for own in features]
        for passage, own in zip(pairing.passages, logits, strict=True):
            own[list(headed_pairs(pairing, passage))] = CERTAIN
        phrases = phrase_pairs(pairing, self.vectors, max(least, PROPOSED))
        return proposals(pairing, features, logits, phrases, least)

    def reread(
        self, pairing: Pairing, pairs: list[Pair], known: Margins, wanted: Callable[[Pair], bool]
    ) -> list[float | None]:
        """The encoder's margin for each pair that it reads."""
        found: list[float | None] = [None] * len(pairs)
        if self.rereader is None:
            return found
        chosen = [
            at
            for at, rivals in enumerate(rivals_of(pairs))
            if any(wanted(pairs[r]) for r in rivals)
            and all(pairs[r].logit < CERTAIN for r in rivals)
        ]
        margins = self.rereader.margins(pairing, [pairs[at] for at in chosen], known)
        for at, margin in zip(chosen, margins, strict=True):
            found[at] = margin
        return found


def proposals(
    pairing: Pairing,
    features: list[Features],
    logits: Sequence[Floats],
    phrases: list[Pair],
    least: float,
) -> list[Pair]:
    """The likely pairs and the phrases, in the order of the text."""
    pairs = list(phrases)
    for passage, own, scores in zip(pairing.passages, features, logits, strict=True):
        taken: dict[int, int] = defaultdict(int)
        likely = np.flatnonzero(scores >= least)
        for at in likely[np.argsort(-scores[likely], kind="stable")].tolist():
            taken[mention := own.mention[at]] += 1
            if taken[mention] <= MOST_PROPOSED:
                claim, agrees = passage.claims[own.claim[at]], passage.comparisons[at].agrees
                pairs.append(Pair(passage.mentions[mention], claim, agrees, float(scores[at])))
    return sorted(pairs, key=lambda pair: pair.mention.start)


def rivals_of(pairs: Sequence[Pair]) -> list[list[int]]:
    """For each pair, those whose mentions overlap its own, itself first. They are in order."""
    rivals = [[at] for at in range(len(pairs))]
    for at, pair in enumerate(pairs):
        for other in range(at + 1, len(pairs)):
            if pairs[other].mention.start >= pair.mention.end:
                break
            rivals[at].append(other)
            rivals[other].append(at)
    return rivals


def linked(pairs: Sequence[Pair], margins: Sequence[float | None], by: Calibration) -> list[Link]:
    """Pairs that would have a stretch of text say different things share its confidence."""
    odds = [math.exp(min(_logit(*both, by), CERTAIN)) for both in zip(pairs, margins, strict=True)]
    links = []
    for pair, (at, *rivals) in zip(pairs, rivals_of(pairs), strict=True):
        against = sum(odds[r] for r in rivals if not _concur(pair, pairs[r]))
        links.append(Link(*pair[:3], odds[at] / (1 + odds[at] + against)))
    return sorted(links, key=lambda link: -link.confidence)


def _logit(pair: Pair, margin: float | None, by: Calibration) -> float:
    """The calibration is of the pairs that differ, so it is not used for an unread agreeing one."""
    if pair.logit == CERTAIN or (margin is None and (pair.agrees or pair.mention.kind == "phrase")):
        return pair.logit
    return by.proposer * pair.logit + by.encoder * (margin or 0) + by.bias


def _concur(a: Pair, b: Pair) -> bool:
    if isinstance(a.mention, Phrase) or isinstance(b.mention, Phrase):
        return a.claim is not b.claim  # one word may speak of several facts
    if a.agrees != b.agrees:  # a wrong range may have one right end
        return a.claim is b.claim and isinstance((b if a.agrees else a).mention, Range)
    if a.agrees:
        return True
    return a.mention is b.mention and a.claim.fact.object == b.claim.fact.object
