"""The key that the demo prints."""

import hmac

from epigraph.access import keys
from epigraph.access.authentication import root_key
from epigraph.access.model import Role, operator
from epigraph.db.database import Graph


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
