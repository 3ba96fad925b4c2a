"""What every corpus reader returns."""

from dataclasses import dataclass, field

from factsum.facts.table import Facts


@dataclass(frozen=True)
class Description:
    """A text, and the facts that it states."""

    facts: Facts
    text: str
    category: str = ""
    template: str = ""  # the text with role tags, such as AGENT-1, for its entities
    roles: dict[str, str] = field(default_factory=dict)  # tag to entity
    tokenised: bool = False  # spaces divide its tokens, and each entity is one
    story: bool = False  # it is edited sentence by sentence


Splits = dict[str, list[Description]]
