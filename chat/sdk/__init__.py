"""Write a scripted conversation as a state machine, and serve it to a site. Needs no Django settings or database."""

from chat.sdk.context import Context
from chat.sdk.definition import DefinitionError, FSMDefinition, State, Transition
from chat.sdk.outputs import Condition, EventCards, Message, QuickReplies, StreamingMessage
from chat.sdk.site import Site, SiteError, llm_request, search_events
from chat.sdk.testing import FlowTester
from chat.sdk.worker import ChatSDK, Refused

__all__ = [
    "ChatSDK",
    "Condition",
    "Context",
    "DefinitionError",
    "EventCards",
    "FSMDefinition",
    "FlowTester",
    "Message",
    "QuickReplies",
    "Refused",
    "Site",
    "SiteError",
    "State",
    "StreamingMessage",
    "Transition",
    "llm_request",
    "search_events",
]
