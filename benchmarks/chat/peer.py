"""Run the Chainlit app beside a site."""

import os
import subprocess
import tempfile
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.processes import free_port
from tests.support.site import wait_until

PRINT_TOOLS = """
import json, chat.engine.registry
print(json.dumps([tool.as_offered() for tool in chat.engine.registry.find_agent("events").tools]))
"""
TABLES = """
CREATE TABLE IF NOT EXISTS threads (id uuid PRIMARY KEY, "createdAt" text, name text, "userId" uuid,
    "userIdentifier" text, tags text[], metadata jsonb);
CREATE TABLE IF NOT EXISTS steps (id uuid PRIMARY KEY, "threadId" uuid, "parentId" uuid, name text, type text,
    streaming boolean, "waitForAnswer" boolean, "isError" boolean, "defaultOpen" boolean, "autoCollapse" boolean,
    metadata jsonb, generation jsonb, tags text[], input text, output text, "createdAt" text, start text, "end" text,
    "showInput" text, language text)
"""
"""What Chainlit's SQLAlchemy data layer writes to in a turn."""


@contextmanager
def running_chainlit(program, site, model, *, whole):
    """Gives its process and port. If it is `whole`, it searches the site and stores its turns in the same database."""
    search = f"{site.url}/api/events/search"
    environment = os.environ | {
        "OPENAI_BASE_URL": model.url,
        "BENCHMARK_TOOLS": site.run("shell", "-v0", "-c", PRINT_TOOLS).stdout,
    }
    if whole:
        site.sql(TABLES)
        environment |= {"BENCHMARK_SEARCH": search, "BENCHMARK_DATABASE": site.database_url}
    else:
        with urllib.request.urlopen(f"{search}?search=python") as response:
            environment["BENCHMARK_RESULT"] = response.read().decode()
    port = free_port()
    command = [program, "run", Path(__file__).with_name("chainlit_app.py"), "--headless", "--port", str(port)]
    with tempfile.TemporaryDirectory() as folder:
        process = psutil.Popen(command, env=environment, cwd=folder, stdout=subprocess.DEVNULL)
        try:
            wait_until(lambda: any(each.status == psutil.CONN_LISTEN for each in process.net_connections()))
            yield process, port
            assert not whole or site.sql("SELECT 1 FROM steps WHERE type = 'assistant_message' AND output <> ''")
        finally:
            process.kill()
