from chat import builtin
from chat.agents.connections import import_model_client
from chat.agents.modules import load_modules
from chat.builtin import crisis
from chat.llm import Model
from events.models.fields import time_zone_names


def warm_up() -> None:
    """Do now what would otherwise hold up the first visitor."""
    load_modules()  # So that a broken one stops the start, and not a visitor's turn.
    builtin.warm_up()
    crisis.warm_up()
    time_zone_names()
    if Model.from_environment():
        import_model_client()
