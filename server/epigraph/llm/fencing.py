"""Users' text inside a prompt."""

from hashlib import sha256


def fence(label: str, text: str) -> str:
    """Encloses `text` in tags that it cannot close.

    Escaping would spoil verbatim quotes, so the text is left alone and the tag carries its hash:
    to hold its own closing tag, a text would have to hold its own hash.
    """
    tag = f"{label}-{sha256(text.encode(errors='replace')).hexdigest()[:16]}"
    return f"<{tag}>\n{text}\n</{tag}>"
