"""`factsum facts`."""

from collections import defaultdict
from typing import Annotated

from factsum.cli import fact_files
from factsum.cli.options import Encoding, Json, print_json
from factsum.cli.parameters import Argument
from factsum.facts.cells import UNNAMED, Fact
from factsum.io.progress import printable, report

_WIDEST = 40  # characters to which a column is padded


def facts(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE", help="Files of facts. FILE:PART takes one table or sheet of a file."
        ),
    ],
    columns: fact_files.Columns = None,
    subject: fact_files.Subject = None,
    period: fact_files.Period = None,
    decimal: fact_files.DecimalMark = None,
    as_json: Json = False,
    encoding: Encoding = None,
) -> None:
    """Show how a table of facts is understood.

    Each subject is printed with its facts, and with the place that each was read from.

        factsum facts plans.csv
    """
    table = fact_files.FactFiles.of(files, columns, subject, period, decimal, encoding).table()
    subjects: dict[str, list[Fact]] = defaultdict(list)
    for fact in table:
        subjects[fact.subject].append(fact)
    if as_json:
        records = [fact._asdict() | {"origin": table.origin(fact)} for fact in table]
        print_json({"facts": records, "aliases": table.aliases})
    else:
        left, middle = (
            max((len(fact[at]) for fact in table if len(fact[at]) <= _WIDEST), default=0)
            for at in (1, 2)
        )
        for name, own in subjects.items():
            note = f" (also {', '.join(table.aliases[name])})" if name in table.aliases else ""
            _print(name + (" (unnamed)" if name == UNNAMED else "") + note)
            for fact in own:
                _print(f"  {fact.predicate:{left}}  {fact.object:{middle}}  {table.origin(fact)}")
    count = len(subjects)
    report(
        f"{len(table):,} fact{'s' * (len(table) != 1)} about {count:,} subject{'s' * (count != 1)}"
    )


def _print(line: str) -> None:
    print(printable(line).replace("\r", "\\r").replace("\n", "\\n"))
