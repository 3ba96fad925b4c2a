"""The tables that close a benchmark run."""

from collections import defaultdict


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "us")
    return f"{seconds * scale:.3g} {unit}"


class Ratios:
    """Our contenders' names start with "factsum". "PEER, batch N" is one way to run PEER."""

    def __init__(self):
        self.results = defaultdict(dict)  # work -> contender -> (seconds for one unit, unit)
        self.figures = {}  # those that are no ratio to a peer, such as a share of a peak
        self.notes = []

    def seconds(self, work, contender):
        return self.results[work][contender][0]

    def against_peers(self, work):
        """(ours, peer) for each of ours and each peer, at the peer's best batch size."""
        names = sorted(self.results[work], key=lambda name: self.seconds(work, name), reverse=True)
        peers = {n.partition(", batch ")[0]: n for n in names if not n.startswith("factsum")}
        ours = [name for name in self.results[work] if name.startswith("factsum")]
        return [(own, peer) for own in ours for peer in reversed(peers.values())]

    def every_time(self):
        for work, rows in self.results.items():
            yield work
            first = next(iter(rows.values()))[0]
            for contender, (seconds, unit) in rows.items():
                each = f"{seconds * 1e6:,.3f} us a {unit}"
                yield f"    {contender:<34}{each:>34}{seconds / first:>10.2f}x"
        yield from self.notes

    def summary(self):
        rows = []
        for work in self.results:
            for own, peer in self.against_peers(work):
                ours, theirs = self.seconds(work, own), self.seconds(work, peer)
                label, ratio = work + own.removeprefix("factsum"), theirs / ours
                times = f"{ratio:,.{0 if ratio >= 100 else 1 if ratio >= 10 else 2}f}x"
                rows.append((label, duration(ours), peer, duration(theirs), times))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            yield "  ".join(map(str.ljust, row, widths)).rstrip()
        width = max(map(len, self.figures), default=0)
        for label, figure in self.figures.items():
            yield f"{label:<{width}}  {figure}"
