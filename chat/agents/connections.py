from functools import lru_cache
from importlib import import_module

from chat.llm import Model
from chat.models.agents import Connection
from chat.models.revision import current_revision


def find_model(connection_name: str = "", revision: str = "") -> Model | None:
    """The model of a connection. With no name it is the environment's, or else the one marked as the default.

    A caller that has just read the revision passes it, to save a query.
    """
    if not connection_name and (model := Model.from_environment()):
        return model
    return _stored_models(revision or current_revision()).get(connection_name)


def import_model_client() -> None:
    """It takes half a second, which must not be spent on the event loop during somebody's turn."""
    import_module("chat.llm.client")


@lru_cache(maxsize=1)
def _stored_models(revision: str) -> dict[str, Model]:
    models = {}
    for connection in Connection.objects.all():
        import_model_client()
        models[connection.name] = connection.as_model()
        if connection.is_default:
            models[""] = connection.as_model()
    return models
