"""The sentences that a user pins or excludes."""

import numbers
from dataclasses import dataclass, replace

from factsum._arguments import as_tuple
from factsum.errors import InputError
from factsum.summarization.limits import Limits
from factsum.summarization.room import Room
from factsum.summarization.source import Source


@dataclass(frozen=True)
class Wishes:
    """An item is a sentence's number, or a phrase, which stands for every sentence that has it."""

    pin: tuple[int | str, ...]
    exclude: tuple[int | str, ...]

    @classmethod
    def of(cls, pin: object, exclude: object) -> "Wishes":
        return cls(_checked("pin", pin), _checked("exclude", exclude))

    def apply(self, source: Source, limits: Limits, name: str) -> tuple[Source, list[str]]:
        """The source with its pinned and excluded sentences, and what the user should be told."""
        if not (self.pin or self.exclude):
            return source, []
        excluded = frozenset(
            i for item in self.exclude for i in _find(item, source, "exclude", name)
        )
        found = {item: _find(item, source, "pin", name) for item in self.pin}
        notes = [f"nothing in {name} matches the pin {item!r}" for item in found if not found[item]]
        room, pinned = Room(source, limits), []
        for index in dict.fromkeys(index for indices in found.values() for index in indices):
            if index in excluded:
                raise InputError(f"{source.named(index, name)} is both pinned and excluded")
            if room.holds([index]):
                room.take(index)
                pinned.append(index)
            else:
                notes.append(
                    f"pinned {source.named(index, name)} does not fit in {limits.describe_caps()}"
                )
        if excluded and excluded.issuperset(source.written()):
            notes.append(f"every sentence of {name} is excluded")
        source = replace(source, pinned=tuple(pinned), excluded=excluded)
        return replace(source, pinned=_supported(source, room)), notes


def _supported(source: Source, room: Room) -> tuple[int, ...]:
    """The pinned sentences, and those that they lean on as far as the limits allow."""
    pinned = dict.fromkeys(source.pinned)
    for index in source.pinned:
        lacking = sorted(other for other in source.needs(index) or () if other not in pinned)
        if room.holds(lacking) and (room.count is None or len(pinned) + len(lacking) <= room.count):
            pinned |= dict.fromkeys(lacking)
            for other in lacking:
                room.take(other)
    return tuple(pinned)


def _checked(option: str, items: object) -> tuple[int | str, ...]:
    checked: list[int | str] = []
    for item in items if isinstance(items, set) else as_tuple(option, items):
        if isinstance(item, numbers.Integral) and not isinstance(item, bool):
            checked.append(int(item))
        elif isinstance(item, str) and item.strip():
            checked.append(item)
        else:
            raise InputError(f"{option} takes sentence numbers and phrases, not {item!r}")
    return tuple(checked)


def _find(item: int | str, source: Source, option: str, name: str) -> list[int]:
    texts = source.texts
    if isinstance(item, str):
        phrase = " ".join(item.casefold().split())
        return [i for i, text in enumerate(texts) if phrase in " ".join(text.casefold().split())]
    if not 0 <= item < len(texts):
        raise InputError(f"{option} holds {item}, but {name} has {len(texts)} sentences, from 0")
    return [item] if texts[item].strip() else []
