import time

from events.search import SearchQuery, search


def settle(follower):
    follower.step()
    while follower.is_busy:
        time.sleep(0.005)
        follower.step()


def titles(text=None, *, now=None, correct_spelling=True, **conditions):
    query = SearchQuery(search=text, limit=200, **conditions)
    return [row["title"] for row in search(query, now=now, correct_spelling=correct_spelling)["events"]]
