from events.api.following import ledger
from events.importing import feeds, uploads
from events.schedule import roll_horizons
from events.suggestions import queue
from eventsite.lib.jobs import periodic


@periodic(seconds=6 * 60 * 60)
def extend_series() -> None:
    roll_horizons()


@periodic(seconds=0.5)
def run_imports() -> None:
    uploads.run_waiting()


@periodic(seconds=60 * 60)
def forget_old_imports() -> None:
    uploads.forget_old()


@periodic(seconds=2)
def fetch_subscriptions() -> None:
    feeds.fetch_due()


@periodic(seconds=10 * 60)
def keep_the_changes_feed_up() -> None:
    ledger.keep_up()


@periodic(seconds=2)
def close_published_suggestions() -> None:
    queue.close_published()


@periodic(seconds=60 * 60)
def forget_old_suggestions() -> None:
    queue.forget_old()
