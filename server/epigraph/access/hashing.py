"""Keyed hashes of ids: the same in one workspace, and meaningless outside it."""

import hmac
from collections.abc import Callable

from epigraph.db.database import Reader


async def load_hasher(reader: Reader, purpose: str) -> Callable[[str], str]:
    """Hashes made for different purposes cannot be matched with each other."""
    secret = await reader.one("access/get_hash_key")
    key = f"{purpose}:{secret}".encode()
    return lambda id: hmac.new(key, id.encode(), "sha256").hexdigest()
