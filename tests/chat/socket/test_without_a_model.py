from tests.chat.socket.conftest import EVENTS
from tests.support.chat import reply_of, titles_of, visit

NOW = "2030-03-01T12:00:00+00:00"


def test_a_question_and_its_follow_up_after_a_reload(live_site):
    live_site.import_csv(EVENTS)

    with visit(live_site) as visitor:
        first = visitor.say("Can you find events about meditation in the United Kingdom?", now=NOW)
    with visit(live_site, conversation=visitor.token) as again:
        second = again.say("what about Germany?", now=NOW)

    assert visitor.ready["assistant"] == "builtin"
    assert sorted(titles_of(first)) == ["Dawn Meditation", "Forest Meditation"]
    assert titles_of(second) == ["Stille Meditation"]
    assert "Germany" in reply_of(second)
