"""Years, halves, quarters, months and days, as the names of columns."""

import re

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    "sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_PART = rf"q[1-4]|[1-4]q|h[12]|[12]h|{MONTH}"
YEAR = r"(?:1[89]|20)\d\d"
PERIOD = re.compile(
    rf"""(?<![^\W_])(?:
        {YEAR}-[01]\d-[0-3]\d | \d\d?[./]\d\d?[./]{YEAR}
      | (?:\d\d?[ -])?(?:{MONTH})[ -](?:\d\d?,?[ ])?{YEAR}
      | (?:{_PART})[ _'’/-]{{0,2}}(?:[fc]y[ ]?)?(?:{YEAR}|\d\d)
      | (?:(?:[fc]y[ _]?)?{YEAR}|[fc]y[ _]?\d\d)(?:[ _-]?(?:{_PART})|[/–-](?:{YEAR}|\d\d))?[aef]?
      | {_PART}
    )(?![^\W_])""",
    re.IGNORECASE | re.VERBOSE,
)
_DEFINITE = re.compile(r"\d\d|[Qq]")  # "may" and "h1" are periods only when they stand alone


def is_period(name: str) -> bool:
    return PERIOD.fullmatch(name) is not None


def split_period(name: str) -> tuple[str, str]:
    """ "Revenue in 2024 ($)" is "Revenue ($)" and "2024". The period is empty if there is none."""
    found = [own for own in PERIOD.finditer(name) if own[0] == name or _DEFINITE.search(own[0])]
    if not found:
        return name, ""
    before = re.sub(r"(?:\b(?:in|for|at|as of))?[ _,:-]*$", "", name[: found[-1].start()])
    after = name[found[-1].end() :].lstrip(" _,:-")
    if before.endswith("(") and after.startswith(")"):
        before, after = before[:-1].rstrip(), after[1:].lstrip()
    return f"{before} {after}".strip(), found[-1][0]


def period_key(period: str) -> frozenset[str]:
    """The same for "Q3 2026", "2026-Q3" and "3Q26", and for "Mar-26" and "2026-03"."""
    text = period.strip().casefold()
    if not is_period(text):
        return frozenset([text])
    if iso := re.fullmatch(rf"({YEAR})-(0[1-9]|1[0-2])(?:-(\d\d))?", text):
        text = f"{iso[3] or ''} {MONTHS[int(iso[2]) - 1]} {iso[1]}"
    elif re.fullmatch(r"\d+[./]\d+[./]\d+", text):
        return frozenset([text])
    text = re.sub(r"^([1-4])([qh])|(?<=\d{4}\D)([1-4])([qh])$", r"\2\1\4\3 ", text)
    parts = re.findall(rf"[qh][1-4]|{MONTH}|\d+", text)
    dated = any(part[:3] in MONTHS for part in parts) and any(re.match(YEAR, p) for p in parts)
    return frozenset(
        part[:3]
        if not part.isdigit()
        else part
        if len(part) == 4
        else f"day {int(part)}"
        if dated
        else f"20{part}"
        for part in parts
    )
