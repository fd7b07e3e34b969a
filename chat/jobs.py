from chat import store
from eventsite.jobs import periodic


@periodic(seconds=3600)
def delete_expired_conversations() -> None:
    store.delete_expired()
