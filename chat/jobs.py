from chat.answers.meanings import prune_vectors
from chat.engine import store
from eventsite.lib.jobs import periodic


@periodic(seconds=3600)
def delete_expired_conversations() -> None:
    store.delete_expired()


@periodic(seconds=3600)
def close_abandoned_turns() -> None:
    store.close_abandoned_turns()


@periodic(seconds=24 * 3600)
def delete_vectors_of_old_answers() -> None:
    prune_vectors()
