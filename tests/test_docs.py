import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLES = {
    f"{page.name}-{number}": code
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
}
COMMANDS = {
    f"{page.name}-{number}": code.replace("\\\n", "").splitlines()
    for page in sorted(ROOT.glob("docs/*.md"))
    for number, code in enumerate(re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.S))
}


@pytest.fixture(autouse=True)
def downloads(request):
    if "[questions.md" in request.node.name:
        request.getfixturevalue("sentence_encoder")


def test_the_examples_are_found():
    """Or the two tests below would have no cases."""
    assert "editing.md-0" in EXAMPLES.keys() & COMMANDS.keys()


@pytest.mark.parametrize("name", COMMANDS)
def test_a_shell_example_runs(name, run, examples, tmp_path, monkeypatch):
    """A comment gives a command's exit code, if that is not 0."""
    shutil.copytree(examples, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for line in COMMANDS[name]:
        program, *arguments = shlex.split(line, comments=True)
        code = re.search(r"# exits (\d)", line)
        assert (program, run(*arguments).code) == ("factsum", int(code[1]) if code else 0)


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_python_example_runs(name, monkeypatch):
    """Each holds its own assertions; any error or warning fails it."""
    monkeypatch.chdir(ROOT)
    exec(EXAMPLES[name], {})


def test_the_manual_shows_what_edit_prints(run, examples):
    outcome = run("edit", examples / "draft.txt", "--facts", examples / "facts.csv", "--diff")
    (shown,) = re.findall(r"\n\n```\n(.*?)```", (ROOT / "docs/editing.md").read_text("utf-8"), re.S)
    assert outcome.out.split() == shown.split()


def test_the_readme_shows_what_fix_prints(run, examples):
    outcome = run("fix", examples / "pricing.md", "--facts", examples / "plans.csv", "--diff")
    changed = [line for line in outcome.out.splitlines()[2:] if line.startswith(("+", "-"))]
    assert "```diff\n{}\n```".format("\n".join(changed)) in (ROOT / "README.md").read_text("utf-8")
