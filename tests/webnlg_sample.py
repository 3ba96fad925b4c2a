"""A small made-up corpus in WebNLG's XML."""

import itertools

CLAUSES = {
    "birthPlace": ("was born in", ["Graz", "Cork", "Turku", "Porto"]),
    "employer": ("works for", ["Acme", "Brio", "Corvo"]),
    "spouse": ("is married to", ["Kim_Roe", "Lee_Hart"]),
}
PEOPLE = [f"{first}_{last}" for first in ("Ada", "Ivo", "Mai") for last in ("Berg", "Cole", "Dunn")]


def entry(number, person, predicates, enriched):
    values = [CLAUSES[name][1][number % len(CLAUSES[name][1])] for name in predicates]
    tags = [f"PATIENT-{n}" for n in range(1, len(values) + 1)]

    def sentence(subject, objects):
        clauses = (f"{CLAUSES[p][0]} {o}" for p, o in zip(predicates, objects, strict=True))
        return f"{subject} {' and '.join(clauses)}."

    text = sentence(person, values).replace("_", " ")
    triples = "".join(
        f"<mtriple>{person} | {p} | {v}</mtriple>" for p, v in zip(predicates, values, strict=True)
    )
    roles = zip(["AGENT-1", *tags], [person, *values], strict=True)
    lex = f"<lex>{text}</lex>"
    if enriched:
        entities = "".join(f"<entity>{tag} | {entity}</entity>" for tag, entity in roles)
        template = f"<template>{sentence('AGENT-1', tags)}</template>"
        lex = f"<lex><text>{text}</text>{template}</lex><entitymap>{entities}</entitymap>"
    return f'<entry eid="Id{number}"><modifiedtripleset>{triples}</modifiedtripleset>{lex}</entry>'


def write_corpus(folder, enriched=False):
    sets = [chosen for size in (1, 2, 3) for chosen in itertools.combinations(CLAUSES, size)]
    for split, people in (("train", PEOPLE[:7]), ("dev", PEOPLE[7:])):
        pairs = enumerate(itertools.product(people, sets))
        entries = "".join(entry(number, *pair, enriched) for number, pair in pairs)
        (folder / split).mkdir(parents=True)
        (folder / split / "people.xml").write_text(
            f"<benchmark><entries>{entries}</entries></benchmark>"
        )
    return folder
