"""A model server that leaves each prompt in a folder, for whatever model you have to answer it.

Each `N.prompt.txt` holds exactly what a provider would get, and waits for its `N.answer.json`.
"""

import itertools
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.scripted_model import Raw, Request, ScriptedModel

_PATIENCE_SECONDS = 1800


@contextmanager
def model_variables(folder: Path | None) -> Iterator[dict[str, str]]:
    """For `serving(**variables)`. With no folder, the model that the environment configures."""
    if folder is None:
        names = ("EPIGRAPH_MODEL", "EPIGRAPH_AUDITOR_MODEL", "GEMINI_API_KEY")
        yield {name: os.environ.get(name, "") for name in names}
        return
    folder.mkdir(parents=True, exist_ok=True)
    numbers = itertools.count(len(list(folder.glob("*.prompt.txt"))) + 1)

    def answer(request: Request) -> str | Raw:
        number = f"{next(numbers):03}"
        schema = json.dumps(request.schema)
        (folder / f"{number}.prompt.txt").write_text(
            f"SYSTEM\n{request.system}\n\nUSER\n{request.user}\n\nJSON SCHEMA\n{schema}\n"
        )
        reply, deadline = folder / f"{number}.answer.json", time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            time.sleep(0.5)
            if reply.exists() and (text := reply.read_text()):
                return text
        return Raw(400)

    with ScriptedModel(responder=answer) as model:
        yield model.environment() | {
            "EPIGRAPH_MODEL_TIMEOUT_SECONDS": str(_PATIENCE_SECONDS),
            "EPIGRAPH_MODEL_CONCURRENCY": "64",
        }
