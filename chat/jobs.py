from chat.engine import store
from eventsite.lib.jobs import periodic


@periodic(seconds=3600)
def delete_expired_conversations() -> None:
    store.delete_expired()
