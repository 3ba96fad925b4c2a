"""What a fresh process has to import, which is most of the time of a short command."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import factsum
from factsum.cli import COMMANDS

HEAVY = {
    *("asyncio", "bs4", "huggingface_hub", "multiprocessing", "pathspec", "pyromark", "rich"),
    *("sacrebleu", "ssl", "tokenizers", "torch", "typer", "yaml"),
    *("factsum.checking", "factsum.editing.editor"),
    *("factsum.documents.formats.html", "factsum.documents.word", "factsum.facts.table"),
    *("factsum.training", "factsum.values"),
}


def imported_by(program, *arguments):
    listing = "import atexit, sys; atexit.register(lambda: print('\\n', *sys.modules))"
    command = [sys.executable, "-c", f"{listing}\n{program}", *map(str, arguments)]
    return set(subprocess.check_output(command, text=True).splitlines()[-1].split())


def test_a_first_summary_imports_nothing_heavy(tmp_path):
    (text := tmp_path / "a.txt").write_text("It rained all day. We left at noon.")
    modules = imported_by("from factsum.cli import main; main()", "summarize", text, "--ratio=1")
    assert modules & HEAVY == set()
    commands = {f"factsum.cli.{command.replace('-', '_')}" for command in COMMANDS}
    assert modules & commands == {"factsum.cli.summarize"}


def test_the_package_alone_imports_only_its_errors():
    modules = imported_by("import factsum; assert {*factsum.__all__} <= {*dir(factsum)}")
    assert {m for m in modules if m.startswith(("factsum.", "numpy"))} == {"factsum.errors"}


def test_the_main_jobs_import_neither_torch_nor_the_hub():
    modules = imported_by(
        "import factsum, factsum.cli; factsum.cli.build_app();"
        "factsum.summarize('It rained. We left.'); factsum.edit('', [('Zed', 'city', 'Hull')])"
    )
    assert modules & {"torch", "huggingface_hub"} == set()


def test_a_type_checker_sees_each_public_name_where_it_is_found_at_run_time():
    nodes = ast.walk(ast.parse(Path(factsum.__file__).read_text()))
    imports = [n for n in nodes if isinstance(n, ast.ImportFrom) and n.module != "typing"]
    declared = {name.name: node.module for node in imports for name in node.names}
    assert sorted(declared) == sorted(factsum.__all__)
    for name, module in declared.items():
        assert getattr(factsum, name) is getattr(sys.modules[module], name)
    with pytest.raises(AttributeError, match="no attribute 'summarise'"):
        _ = factsum.summarise


def test_help_and_a_misspelt_command_know_every_command(run):
    assert set(COMMANDS) <= set(run("--help").out.split())
    assert "summarize" in run("sumarize").err
