"""Draw the chart of speeds: `python benchmarks/chart.py RATIOS.json CHART.svg`."""

import json
import sys
from pathlib import Path

import matplotlib.pyplot as plt


def main(source, target):
    ratios = {}
    for work, rows in json.loads(Path(source).read_text()).items():
        if "factsum" in rows and len(rows) > 1:
            peer = min(
                (name for name in rows if "factsum" not in name), key=lambda name: rows[name][0]
            )
            ratios[f"{work} ({peer})"] = rows[peer][0] / rows["factsum"][0]
    names = sorted(ratios, key=ratios.get)
    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "factsum"}
    figure, axes = plt.subplots(figsize=(10, 1 + len(names) / 4), layout="constrained")
    bars = axes.barh(names, [ratios[name] - 1 for name in names], left=1, color="#2a6f97")
    axes.bar_label(bars, [f"{ratios[n]:,.{ratios[n] < 100:d}f}×" for n in names], padding=3)
    axes.set(xscale="log", xlim=(1, 3 * max(ratios.values())), xlabel="times as fast as the peer")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(target, metadata={"Date": None} if target.endswith(".svg") else None)


if __name__ == "__main__":
    main(*sys.argv[1:])
