import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLES = {
    f"{page.name}-{number}": code
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_python_example_runs(name, monkeypatch):
    """Each holds its own assertions; any error or warning fails it."""
    monkeypatch.chdir(ROOT)
    exec(EXAMPLES[name], {})


def test_the_readme_shows_what_edit_prints(run, examples):
    outcome = run("edit", examples / "draft.txt", "--facts", examples / "facts.csv", "--diff")
    assert " ".join(outcome.out.split()) in " ".join(
        (ROOT / "README.md").read_text("utf-8").split()
    )
