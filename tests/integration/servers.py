"""Real model servers on loopback, each with one thread. The templates teach a ChatML model to call tools."""

import json
import os
import secrets
import subprocess
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.processes import free_port
from tests.support.site import wait_until

MODEL = "small"
CONTEXT = 4096
KEY = f"sk-{secrets.token_hex(32)}"
HERE = Path(__file__).parent


@contextmanager
def llama_cpp(program, gguf, folder):
    port = free_port()
    command = [program, "--model", gguf, "--host", "127.0.0.1", "--port", port, "--ctx-size", CONTEXT, "--threads", 1]
    command += ["--parallel", 1, "--jinja", "--chat-template-file", HERE / "chatml.jinja"]
    with _serving(command, port, "/health", folder) as address:
        yield address


@contextmanager
def ollama(program, gguf, folder):
    """With its default context."""
    port = free_port()
    settings = {"OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1", "HOME": str(folder)}
    modelfile = folder / "Modelfile"
    modelfile.write_text(f'FROM {gguf}\nPARAMETER num_thread 1\nTEMPLATE """{(HERE / "chatml.gotmpl").read_text()}"""')
    with _serving([program, "serve"], port, "/", folder, **settings) as address:
        create = [program, "create", MODEL, "--file", modelfile]
        subprocess.run(create, env=os.environ | settings, check=True, capture_output=True)
        yield address


@contextmanager
def litellm(program, upstream, folder):
    """It makes its Responses API out of the upstream's Chat Completions."""
    port = free_port()
    route = {"model": f"openai/{MODEL}", "api_base": upstream, "api_key": "none", "use_chat_completions_api": True}
    config = folder / "litellm.yaml"
    config.write_text(json.dumps({"model_list": [{"model_name": MODEL, "litellm_params": route}]}))
    command = [program, "--config", config, "--host", "127.0.0.1", "--port", port]
    settings = {"LITELLM_MASTER_KEY": KEY, "LITELLM_LOCAL_MODEL_COST_MAP": "True"}
    with _serving(command, port, "/health/liveliness", folder, **settings) as address:
        yield address


@contextmanager
def _serving(command, port, health, folder, **environment):
    log_file = folder / f"{command[0].name}.log"

    def is_up():
        assert process.poll() is None, log_file.read_text()
        with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}{health}", timeout=2):
            return True

    with log_file.open("w") as log:
        process = psutil.Popen(
            list(map(str, command)), env=os.environ | environment, stdout=log, stderr=log, cwd=folder
        )
    try:
        wait_until(is_up, seconds=180)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        with suppress(psutil.NoSuchProcess):
            for each in [*process.children(recursive=True), process]:
                each.kill()
        process.wait()
