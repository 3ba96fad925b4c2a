"""The manual's examples print what it shows, and all that is public has a description."""

import doctest
import inspect
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import factsum
from factsum import rouge_score
from factsum.cli import build_app

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
CARDS = [*ROOT.glob("python/factsum/models/*/README.md"), *ROOT.glob("data/*/README.md")]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.M | re.S)
RUNNABLE = [name for name, page in PAGES.items() if re.search("```(console|python)", page)]
APP = typer.main.get_command(build_app())


def commands(command=APP, words=()):
    yield words, command
    for name, own in getattr(command, "commands", {}).items():
        yield from commands(own, (*words, name))


COMMANDS = dict(commands())


def assert_shown(printed, shown, example):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, printed, flags), (
        f"{example}\nprinted:\n{printed}\nbut the manual shows:\n{shown}"
    )


@pytest.fixture
def shell(run, monkeypatch):
    """Runs a line, and returns what it prints. A comment gives its exit code, if that is not 0."""

    def shell(line):
        program, *arguments = words = shlex.split(line, comments=True)
        if program == "cd":
            monkeypatch.chdir(*arguments)
            return ""
        if program != "factsum":
            return subprocess.check_output(words).decode("utf-8-sig")
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stderr", sys.stdout)  # in the order that a terminal shows
            outcome = run(*arguments)
        code = re.search(r"# exits (\d)", line)
        assert outcome.code == (int(code[1]) if code else 0), f"{line}\n{outcome.out}"
        return outcome.out

    return shell


def test_the_pages_with_examples_are_found():
    assert {"README.md", "docs/tutorial.md", "docs/guides/fix.md"} <= {*RUNNABLE}


@pytest.mark.parametrize("name", RUNNABLE)
def test_a_page_shows_what_its_examples_print(
    name, shell, examples, tmp_path, monkeypatch, capsys, recwarn, request
):
    if name == "docs/guides/retrieval.md":
        request.getfixturevalue("sentence_encoder")
    folder, variables = shutil.copytree(examples, tmp_path / "examples"), {}
    monkeypatch.chdir(tmp_path if name == "README.md" else folder)
    monkeypatch.syspath_prepend(folder)
    capsys.readouterr()
    for language, code, output in BLOCK.findall(PAGES[name]):
        if language == "python":
            exec(code, variables)
            assert_shown(capsys.readouterr().out, output, code)
        elif language == "console":
            assert code.startswith("$ ")
            for step in re.split(r"^\$ ", code, flags=re.M)[1:]:
                line, _, shown = step.partition("\n")
                assert_shown(shell(line), shown, line)
    assert not [own.message for own in recwarn if own.category is factsum.FactsumWarning]


def test_the_readme_shows_what_fix_prints(shell, monkeypatch):
    monkeypatch.chdir(ROOT)
    (line,) = re.findall(r"&& (factsum fix .* --diff)\n", PAGES["README.md"])
    changed = [own for own in shell(line).splitlines()[2:] if own.startswith(("+", "-"))]
    assert "```diff\n{}\n```".format("\n".join(changed)) in PAGES["README.md"]


def test_the_commands_that_are_not_run_have_valid_options():
    blocks = [BLOCK.findall(page) for page in PAGES.values()]
    scripts = [code for page in blocks for language, code, _ in page if language == "sh"]
    scripts += re.findall(r"^    factsum .*", "\n".join(c.help for c in COMMANDS.values()), re.M)
    lines = []
    for script in scripts:
        for name, value in re.findall(r'^(\w+)="(.*?)"', script, re.M | re.S):
            script = script.replace(f"${name}", " ".join(value.split()))
        lines += re.findall(r"(?<![\w/])factsum ([^&\n]*)", script.replace("\\\n", ""))
    assert len(lines) > 30
    for line in lines:
        words = shlex.split(line, comments=True)
        depth = 2 if words[0] == "train" else 1
        COMMANDS[tuple(words[:depth])].make_context(line, words[depth:])  # raises on a mistake


def test_every_option_that_is_named_exists():
    options = {"--help", "--strict"}  # the latter is MkDocs's
    for own in (own for command in COMMANDS.values() for own in command.params):
        options |= {*own.opts, *own.secondary_opts}
    for name, page in PAGES.items():
        assert {*re.findall(r"(?<![\w-])--[a-z][\w-]*", BLOCK.sub("", page))} <= options, name


def test_links_and_named_pages_exist():
    """MkDocs checks the site's links and anchors. These are the ones in the repository."""
    for path in [*(ROOT / name for name in PAGES), *CARDS]:
        text = path.read_text("utf-8")
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", text):
            assert (path.parent / link).exists(), f"{path}: {link}"
    for path in [*CARDS, *ROOT.glob("benchmarks/*.py")]:
        for name in re.findall(r"\bdocs/[\w/-]+\.\w+", path.read_text("utf-8")):
            assert (ROOT / name).exists(), f"{path}: {name}"


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_help_describes_every_option_in_words(words, run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    outcome = run(*words, "--help")
    assert outcome.code == 0 and outcome.out.startswith(" ".join(["Usage: factsum", *words]))
    assert not re.search(r"<\w{2,}|\[str\]|\b(None|True|False)\b", outcome.out)
    assert max(map(len, outcome.out.splitlines())) <= 80
    for own in COMMANDS[words].params:
        assert len((own.help or "").split()) >= 3 and own.help.endswith("."), own.name
        assert "".join(own.help.split()) in "".join(outcome.out.split())
        assert own.param_type_name == "argument" or own.opts[0] in outcome.out


def test_no_command_prints_the_help(run):
    assert run() == run("--help")._replace(code=2)


def public():
    """Each public function, class and method, by name."""
    found = {name: getattr(factsum, name) for name in factsum.__all__}
    for module in (getattr(rouge_score, name) for name in rouge_score.__all__):
        for name, own in vars(module).items():
            if getattr(own, "__module__", None) == module.__name__ and name[0] != "_":
                found[f"{module.__name__}.{name}"] = own
    for helper in ("Stemmer", "as_str"):  # rouge-score has neither
        del found[f"factsum.rouge_score.tokenize.{helper}"]
    for name, own in list(found.items()):
        methods = vars(own) if inspect.isclass(own) else ()
        for method in (m for m in methods if m[0] != "_" and inspect.isroutine(getattr(own, m))):
            if callable(getattr(own, method)):  # a cached property is a routine too
                found[f"{name}.{method}"] = getattr(own, method)
    return found


def described(own, heading):
    section = re.search(rf"^{heading}:\n((?:    .*\n?)+)", inspect.getdoc(own) or "", re.M)
    return re.findall(r"^    (\w+): \S+ \S", section[1], re.M) if section else []


def test_every_public_parameter_is_described():
    loaded = (factsum.Checker, factsum.Editor, factsum.Summarizer, factsum.Document)
    for name, own in public().items():
        assert inspect.getdoc(own), name
        call = vars(own).get("__init__") if inspect.isclass(own) else own
        if call and own not in loaded and own is not factsum.Action:
            parameters = [key for key in inspect.signature(call).parameters if key != "self"]
            assert described(own, "Args") == parameters, name


def test_the_reference_lists_every_public_name_and_describes_each_result():
    listed = re.findall(r"^::: factsum\.(\S+)", PAGES["docs/reference/api.md"], re.M)
    assert {*factsum.__all__, *(f"rouge_score.{name}" for name in rouge_score.__all__)} <= {*listed}
    for path in (own for own in listed if "." in own and not own.startswith("rouge_score")):
        result = pkgutil.resolve_name(f"factsum.{path}")
        assert {*inspect.get_annotations(result)} <= {*described(result, "Attributes")}, path
