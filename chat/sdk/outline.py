"""A definition without its code: what the site stores, draws, and hands to a worker that attaches."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

MAX_STATES = 500
MAX_TRANSITIONS = 2000
MAX_NAME_LENGTH = 100


class DefinitionError(ValueError):
    pass


@dataclass(frozen=True)
class StateOutline:
    name: str
    events: list[str]
    initial: bool


@dataclass(frozen=True)
class TransitionOutline:
    dest: str
    source: str | None
    conditions: list[str]
    unless: list[str]


@dataclass(frozen=True)
class Outline:
    states: list[StateOutline]
    transitions: list[TransitionOutline]
    fallback: str

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()

    @property
    def handlers(self) -> set[str]:
        events = {name for state in self.states for name in state.events}
        return events | {name for each in self.transitions for name in each.conditions + each.unless}

    def check(self) -> None:
        if len(self.states) > MAX_STATES or len(self.transitions) > MAX_TRANSITIONS:
            raise DefinitionError(f"A flow has at most {MAX_STATES} states and {MAX_TRANSITIONS} transitions.")
        names = Counter(state.name for state in self.states)
        for name, uses in names.items():
            if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= MAX_NAME_LENGTH):
                raise DefinitionError(f"A state's name is 1 to {MAX_NAME_LENGTH} printable characters, not {name!r}.")
            if uses > 1:
                raise DefinitionError(f"The state name {name!r} is repeated.")
        initial = [state.name for state in self.states if state.initial]
        if len(initial) != 1:
            raise DefinitionError(f"A flow needs exactly one initial state; this has {', '.join(initial) or 'none'}.")
        for end in (end for each in self.transitions for end in (each.source, each.dest)):
            if end is not None and end not in names:
                raise DefinitionError(f"A transition uses the unknown state {end!r}; add it to `states`.")
