from importlib import import_module

from chat import agents, builtin
from chat.llm import Model
from events.models.fields import time_zone_names


def warm_up() -> None:
    """Do now what would otherwise hold up the first visitor."""
    agents.warm_up()
    builtin.warm_up()
    time_zone_names()
    if Model.from_environment():
        import_module("chat.llm.client")
