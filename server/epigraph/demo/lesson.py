"""One invented lesson, sent through the real pipeline into a workspace of its own."""

import hmac
from importlib.resources import files

from epigraph.access import keys
from epigraph.access.authentication import root_key
from epigraph.access.model import Role, operator
from epigraph.access.workspaces import ensure_workspace
from epigraph.chats.model import ChatUpload
from epigraph.chats.service import save_chat
from epigraph.core.errors import EpigraphError
from epigraph.db.database import Database, Graph
from epigraph.extraction.service import extract_chat
from epigraph.llm.models import Models

WORKSPACE = "demo"
LEARNER = "sam"
CHAT = "adding-fractions"


async def load_lesson(database: Database, models: Models) -> Graph:
    graph = await ensure_workspace(database, WORKSPACE)
    content = files(__package__).joinpath("lesson.json").read_text(encoding="utf-8")
    await save_chat(graph, ChatUpload(id=CHAT, learner_id=LEARNER, content=content, extract=False))
    run = await extract_chat(graph, models, CHAT)
    if run.error:
        raise EpigraphError.of([run.error])
    return graph


async def demo_key(graph: Graph) -> str:
    """Derived from the root key, so that each start can print it although only a hash is kept."""
    digest = hmac.digest(root_key(graph.settings).encode(), graph.workspace.encode(), "sha256")
    secret = f"epi_{digest.hex()[:43]}"
    key = keys.issue(Role.ADMIN, name="Demo").key.model_copy(
        update={"id": f"key-{keys.hash_secret(secret)[:12]}"}
    )
    caller = operator(graph.workspace)
    if key.id not in {each.id for each in await keys.list_keys(graph, caller)}:
        await keys.create_key(graph, caller, keys.IssuedKey(key, secret))
    return secret
