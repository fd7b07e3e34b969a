"""Hold real conversations, with tools, on a throwaway demo site. This is no part of the test suite.

    OPENAI_API_KEY=sk-... python -m tests.integration        the environment's model, hosted or not
    python -m tests.integration --gguf FILE [--llama-server PROGRAM [--litellm PROGRAM]] [--ollama PROGRAM]

The second form starts those servers on loopback, and tries both APIs on each. A small model's words are nonsense, so
only the course of each turn is checked.
"""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

from tests.integration import servers
from tests.support.chat import of_type, reply_of, visit
from tests.support.scripted_model import ScriptedModel, calls, says
from tests.support.site import Site

EXAMPLES = ["jazz", "yoga", "theatre"]
"""Searches by a scripted model that open each conversation. A tiny model calls a tool only after seeing it done."""
QUESTION = "Find events about {}."
NOW = datetime.now(UTC).isoformat()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for option in ("--gguf", "--llama-server", "--litellm", "--ollama"):
        parser.add_argument(option, type=lambda path: Path(path).resolve())
    arguments = parser.parse_args()
    if not (arguments.gguf or os.environ.keys() & {"OPENAI_API_KEY", "OPENAI_BASE_URL", "EVENTSITE_MODEL_PROVIDER"}):
        parser.error("Name a model in the environment, or give --gguf.")

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        scripted = stack.enter_context(ScriptedModel())
        site = stack.enter_context(Site(folder, "--demo", EVENTSITE_HEAD_START="off", EVENTSITE_MODEL_TIMEOUT=300))
        site.wait_for_index()
        connections = local(arguments, folder, stack) if arguments.gguf else [("Environment", of_environment(site))]
        verdicts = [converse(site, scripted, name, connection) for name, connection in connections]
    sys.exit(0 if verdicts and all(verdicts) else 1)


def of_environment(site):
    """As the site itself reads it."""
    given = {name: value for name, value in os.environ.items() if name.startswith(("OPENAI_", "EVENTSITE_MODEL_"))}
    reader = Site(site.folder, **given)
    code = "import json; from chat.llm import Model; print(json.dumps(vars(Model.from_environment())))"
    return json.loads(reader.run("shell", "-v0", "-c", code).stdout)


def local(arguments, folder, stack) -> Iterator[tuple[str, dict]]:
    def both_apis(name, address):
        for api, cap in (("chat", "max_tokens"), ("responses", "max_output_tokens")):
            fields = {"api": api, "context_tokens": servers.CONTEXT, "parameters": {"temperature": 0, cap: 48}}
            yield f"{name}, {api}", {"name": servers.MODEL, "base_url": address, "api_key": servers.KEY, **fields}

    if arguments.llama_server:
        llama = stack.enter_context(servers.llama_cpp(arguments.llama_server, arguments.gguf, folder))
        yield from both_apis("llama.cpp", llama)
        if arguments.litellm:
            yield from both_apis("LiteLLM", stack.enter_context(servers.litellm(arguments.litellm, llama, folder)))
    if arguments.ollama:
        yield from both_apis("Ollama", stack.enter_context(servers.ollama(arguments.ollama, arguments.gguf, folder)))


def connect(site, name, base_url, api_key="", provider="", api="", context_tokens=None, parameters=None, **_others):
    site.sql("DELETE FROM chat_connection")
    site.sql(
        "INSERT INTO chat_connection (name, is_default, model, base_url, api_key, provider, api, context_tokens, "
        "parameters) VALUES ('tried', true, %s, %s, %s, %s, %s, %s, %s)",
        [name, base_url, api_key, provider, api, context_tokens, json.dumps(parameters or {})],
    )


def converse(site, scripted, title, connection):
    connect(site, "scripted", scripted.url)
    with visit(site) as visitor:
        for topic in EXAMPLES:
            scripted.script(calls(("event_search", {"search": topic})), says(f"These are the events about {topic}."))
            visitor.say(QUESTION.format(topic), now=NOW)
        connect(site, **connection)
        return all(
            [
                check(site, f"{title}: its own call", visitor.say(QUESTION.format("meditation"), now=NOW)),
                check(site, f"{title}: the site's search", visitor.say("Free ones", search={"free": True}, now=NOW)),
            ]
        )


def check(site, title, frames):
    [(failure, read, written)] = site.sql(
        "SELECT failure, prompt_tokens, completion_tokens FROM chat_turn ORDER BY id DESC LIMIT 1"
    )
    called = [f"{call['name']} {json.dumps(call['arguments'])}" for call in of_type(frames, "tool_call")]
    fault = failure or ("" if of_type(frames, "events") else "It made no search.")
    print(f"{'FAILED' if fault else 'ok':7}{title} ({read} tokens read, {written} written)")
    for line in filter(None, [fault, *called, " ".join(reply_of(frames).split())[:100]]):
        print(f"         {line}", flush=True)
    return not fault


if __name__ == "__main__":
    main()
