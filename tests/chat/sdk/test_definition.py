import os
import subprocess
import sys
from functools import partial

import pytest

from chat.sdk import ChatSDK, Condition, DefinitionError, FSMDefinition, Message, State, Transition


async def speak(sdk, ctx, text="Hi"):
    yield Message(text)


async def always(sdk, ctx):
    return Condition(1)


START = State("start", [speak], initial=True)
OTHER = State("other", [])


@pytest.mark.parametrize(
    ("define", "reason"),
    [
        (lambda: FSMDefinition([OTHER], []), "exactly one initial state; this has none"),
        (lambda: FSMDefinition([START, State("b", [], initial=True)], []), "this has start, b"),
        (lambda: FSMDefinition([START, State("start", [])], []), "'start' is repeated"),
        (lambda: FSMDefinition([START], [Transition(OTHER)]), "unknown state 'other'"),
        (lambda: FSMDefinition([START], [Transition(START, source=OTHER)]), "unknown state 'other'"),
        (lambda: FSMDefinition([START], [Transition(State("start", []))]), "also called 'start'"),
        (lambda: FSMDefinition([State("", [], initial=True)], []), "1 to 100 printable"),
        (lambda: Transition("other"), "must be State objects"),
        (lambda: Transition(OTHER, conditions=always), "must be a list"),
        (lambda: Transition(OTHER, conditions=[speak]), "speak must be an `async def` that returns"),
        (lambda: State("plain", [print]), "print must be an `async def`"),
    ],
)
def test_a_faulty_definition_is_refused_with_the_reason(define, reason):
    with pytest.raises(DefinitionError, match=reason):
        define()


def test_different_handlers_of_one_name_are_told_apart():
    state = State("start", [partial(speak, text="a"), partial(speak, text="b")], initial=True)

    assert FSMDefinition([state]).outline.states[0].events == ["speak", "speak_2"]


def test_a_worker_needs_the_sites_web_address():
    with pytest.raises(ValueError, match="Give the site's address"):
        ChatSDK("localhost:8000", "token", "flow")


def test_the_sdk_imports_without_django():
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    program = "import sys, chat.sdk; print('django' in sys.modules)"

    assert subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) == "False\n"
