"""A scripted model in a process of its own: it asks for a search unless it has results, and otherwise counts aloud."""

import json
import multiprocessing
from contextlib import contextmanager

from tests.support.scripted_model import ScriptedModel, calls, says

QUESTION = "Can you find events about {topic} in the United Kingdom?"
NOW = "2030-01-01T12:00:00+00:00"


def expected_reply(tokens):
    return "".join(f"{number} " for number in range(tokens))


class RemoteModel:
    def __init__(self, pipe):
        self._pipe = pipe
        self.url = pipe.recv()

    def pace(self, *, delay=0, tokens=100, gap=0.01):
        """Set how it answers from now on. Returns the number of requests since it was last set."""
        self._pipe.send((delay, tokens, gap))
        return self._pipe.recv()


@contextmanager
def remote_model():
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_serve, args=[theirs], daemon=True)
    process.start()
    try:
        yield RemoteModel(ours)
    finally:
        process.terminate()


def _serve(pipe):
    with ScriptedModel() as model:
        pipe.send(model.url)
        while True:
            answer = _answerer(*pipe.recv())
            requests = len(model.requests)
            model.script(otherwise=answer)
            pipe.send(requests)


def _answerer(delay, tokens, gap):
    counting = says(delay, *(piece for number in range(tokens) for piece in (f"{number} ", gap)))

    def answer(request):
        last = request["messages"][-1]["content"]
        request.clear()  # Only the number of requests is wanted, and there are many.
        if '"total"' in last:
            return counting
        topic = last.removeprefix("Can you find events about ").partition(" in the")[0]
        return calls(("event_search", json.dumps({"search": topic, "country": "GB"})), after=delay)

    return answer
