"""A flow's states and transitions."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from inspect import isasyncgenfunction, iscoroutinefunction
from itertools import count
from typing import Self

from chat.sdk.context import Context
from chat.sdk.outline import DefinitionError, Outline, StateOutline, TransitionOutline
from chat.sdk.outputs import Condition, Output
from chat.sdk.site import Site

__all__ = ["DefinitionError", "FSMDefinition", "Handler", "State", "Transition", "name_handlers"]

Event = Callable[[Site, Context], AsyncIterator[Output] | Awaitable[object]]
Check = Callable[[Site, Context], Awaitable[Condition]]
Handler = Event | Check


@dataclass(frozen=True, eq=False)
class State:
    name: str
    events: Sequence[Event] = ()
    initial: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.events, list | tuple):
            raise DefinitionError(f"The events of the state {self.name!r} must be a list.")
        for event in self.events:
            if not (isasyncgenfunction(event) or iscoroutinefunction(event)):
                raise DefinitionError(f"The event {_name_of(event)} must be an `async def` function.")


@dataclass(frozen=True, eq=False)
class Transition:
    """With no `source`, it applies in every state."""

    dest: State
    source: State | None = None
    conditions: Sequence[Check] = ()
    unless: Sequence[Check] = ()

    def __post_init__(self) -> None:
        if not (isinstance(self.dest, State) and isinstance(self.source, State | None)):
            raise DefinitionError("A transition's source and dest must be State objects.")
        if not (isinstance(self.conditions, list | tuple) and isinstance(self.unless, list | tuple)):
            raise DefinitionError(f"The conditions of the transition to {self.dest.name!r} must be a list.")
        for check in (*self.conditions, *self.unless):
            if not iscoroutinefunction(check):
                raise DefinitionError(
                    f"The condition {_name_of(check)} must be an `async def` that returns a Condition."
                )


class FSMDefinition:
    """`fallback` replaces the site's own line for a message that no transition accepts."""

    def __init__(self, states: Iterable[State], transitions: Iterable[Transition] = (), fallback: str = "") -> None:
        self.states, self.transitions, self.fallback = list(states), list(transitions), fallback
        if not all(isinstance(state, State) for state in self.states):
            raise DefinitionError("Each of `states` must be a State.")
        if not all(isinstance(transition, Transition) for transition in self.transitions):
            raise DefinitionError("Each of `transitions` must be a Transition.")
        self.outline = self._outline()
        self.outline.check()
        for state in (end for each in self.transitions for end in (each.source, each.dest)):
            if state and state not in self.states:
                raise DefinitionError(f"A transition uses a second, unknown state that is also called {state.name!r}.")
        self.initial = next(state for state in self.states if state.initial)

    @classmethod
    def from_outline(cls, outline: Outline, handlers: Mapping[str, Callable[..., object]]) -> Self:
        def bound(names: list[str]) -> list:  # type: ignore[type-arg]
            return [handlers[name] for name in names]

        states = {each.name: State(each.name, bound(each.events), each.initial) for each in outline.states}
        transitions = [
            Transition(states[each.dest], states.get(each.source or ""), bound(each.conditions), bound(each.unless))
            for each in outline.transitions
        ]
        return cls(states.values(), transitions, outline.fallback)

    def _outline(self) -> Outline:
        events = [event for state in self.states for event in state.events]
        checks = [check for each in self.transitions for check in (*each.conditions, *each.unless)]
        names = {handler: name for name, handler in name_handlers([*events, *checks]).items()}
        return Outline(
            states=[StateOutline(each.name, [names[e] for e in each.events], each.initial) for each in self.states],
            transitions=[
                TransitionOutline(
                    dest=each.dest.name,
                    source=each.source.name if each.source else None,
                    conditions=[names[check] for check in each.conditions],
                    unless=[names[check] for check in each.unless],
                )
                for each in self.transitions
            ],
            fallback=self.fallback,
        )


def name_handlers(handlers: Iterable[Handler]) -> dict[str, Handler]:
    """By their own names. Different functions of one name, as a factory makes, are `name`, `name_2` and so on."""
    named: dict[str, Handler] = {}
    for handler in dict.fromkeys(handlers):
        names = (_name_of(handler) + (f"_{number}" if number > 1 else "") for number in count(1))
        named[next(name for name in names if name not in named)] = handler
    return named


def _name_of(handler: object) -> str:
    return str(getattr(getattr(handler, "func", handler), "__name__", type(handler).__name__))
