from examples import concierge, finder, greeter
from tests.support.chat import of_type, reply_of, titles_of, visit
from tests.support.docs import code_blocks
from tests.support.flows import worker
from tests.support.scripted_model import says


def test_the_guides_first_example(site, tmp_path):
    (program := tmp_path / "seats.py").write_text(code_blocks("flows.md", "python")[0])

    with worker(site, site.key, program), visit(site, agent="seats") as visitor:
        visitor.until("done")

        assert reply_of(visitor.say("3")) == "3 seats it is."


def test_the_greeter(site):
    with worker(site, site.key, greeter.__file__), visit(site, agent="greeter") as visitor:
        assert reply_of(visitor.until("done")) == "Hello!\n\nTell me anything, or say goodbye."
        assert reply_of(visitor.say("Nice day")) == "You said: Nice day"
        assert reply_of(visitor.say("Goodbye")) == "Goodbye! Messages answered: 1."


def test_the_concierge(site, model):
    model.script(says("Start with ", "dinner."))
    with worker(site, site.key, concierge.__file__), visit(site, agent="concierge") as visitor:
        visitor.until("done")

        assert reply_of(visitor.say("Where do I start?")) == "Start with dinner."
    assert model.requests[0]["messages"][-1] == {"role": "user", "content": "Where do I start?"}


def test_the_finder(site):
    def offered(frames):
        return of_type(frames, "quick_replies")[0]["replies"]

    with worker(site, site.key, finder.__file__), visit(site, agent="finder") as visitor:
        assert offered(visitor.until("done")) == ["Meditation", "Jazz"]
        assert offered(visitor.say("Taxidermy")) == ["Meditation", "Jazz"]
        assert offered(visitor.say("Jazz")) == ["London"]
        assert titles_of(visitor.say("London")) == ["Jazz Night"]
        assert reply_of(visitor.say("Start again")) == "What would you like to do?"
