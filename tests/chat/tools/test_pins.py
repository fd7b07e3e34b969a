from chat.tools.pins import held_to
from events.search import SearchQuery


def test_a_pinned_ceiling_or_exclusion_holds_beside_the_visitors_own():
    pinned = SearchQuery(max_price=10, ages=[5], not_places=["Leeds"], places=["York", "Hull"], time_zone="UTC")
    asked = SearchQuery(max_price=20, ages=[9], not_places=["Hull"], places=["york"], time_zone="Asia/Tokyo")

    assert held_to(pinned, asked) == asked.changed(max_price=10, ages=[5, 9], not_places=["Leeds", "Hull"])
    assert held_to(pinned, SearchQuery(places=["Paris"])) is None
