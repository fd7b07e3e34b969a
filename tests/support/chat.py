"""A visitor on the chat socket of a running site."""

import json
from contextlib import contextmanager
from urllib.parse import urlencode

from websockets.sync.client import connect


class Visitor:
    def __init__(self, socket):
        self.socket = socket
        self.ready = self.receive()

    @property
    def token(self):
        return self.ready["conversation"]

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def receive(self):
        return json.loads(self.socket.recv(timeout=60))

    def until(self, type):
        frames = [self.receive()]
        while frames[-1]["type"] != type:
            frames.append(self.receive())
        return frames

    def say(self, text, **fields):
        self.send("message", text=text, **fields)
        return self.until("done")


@contextmanager
def visit(site, origin=None, **query):
    with connect(f"{site.ws_url}/ws/chat/?{urlencode(query)}", origin=origin, proxy=None) as socket:
        yield Visitor(socket)


def of_type(frames, type):
    return [frame for frame in frames if frame["type"] == type]


def reply_of(frames):
    return "".join(frame["text"] for frame in of_type(frames, "token"))


def titles_of(frames):
    """The titles on the latest cards."""
    return [event["title"] for event in of_type(frames, "events")[-1]["events"]]
