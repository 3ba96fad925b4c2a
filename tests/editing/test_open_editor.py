import factsum

DRAFT = "Larch Mill, built in 1902, has 12 looms.  Visitors are welcome!"
FACTS = [("Larch Mill", "looms", "14"), ("Larch Mill", "owner", "Una Reid")]


def test_it_updates_removes_and_adds_and_then_changes_nothing():
    revision = factsum.edit(DRAFT, FACTS, model="open")
    assert revision.text == (
        "Larch Mill has 14 looms and is owned by Una Reid.  Visitors are welcome!"
    )
    assert not any(edit.fallback for edit in revision.edits)
    again = factsum.Editor.load("open").edit_batch([revision.text], [FACTS])[0]
    assert (again.text, again.edits, again.unresolved) == (revision.text, [], [])


def test_the_command_takes_it_by_name(run, tmp_path):
    draft, facts = tmp_path / "draft.txt", tmp_path / "facts.csv"
    draft.write_text(DRAFT)
    facts.write_text("subject,predicate,object\n" + "".join(",".join(f) + "\n" for f in FACTS))
    outcome = run("edit", draft, "--facts", facts, "--model", "open")
    assert outcome.code == 0, outcome.err
    assert outcome.out.strip() == factsum.edit(DRAFT, FACTS, model="open").text


def test_a_predicate_keeps_its_preposition_in_place():
    facts = [("Larch Mill", "looms", "14"), ("Larch Mill", "cost_per_visit", "£4")]
    assert "£4 per visit" in factsum.edit("Larch Mill has 14 looms.", facts, model="open").text
