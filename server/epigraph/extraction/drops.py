"""The rules that findings can break, and the record of what broke them."""

from enum import StrEnum

import regex

from epigraph.core.errors import Drop
from epigraph.core.text.sentences import caption

_UNSTORABLE = regex.compile(r"[\x00\p{Cs}]")


class Rule(StrEnum):
    DUPLICATE_ID = "duplicate_id"
    INVALID_TEXT = "invalid_text"
    NO_EVIDENCE = "no_evidence"
    QUOTE_NOT_FOUND = "quote_not_found"
    ALIAS_NOT_TAUGHT = "alias_not_taught"
    ALIAS_DISAGREES = "alias_disagrees"
    NOT_THE_PLAN_NODE = "not_the_plan_node"
    UNKNOWN_PROPOSITION = "unknown_proposition"
    DROPPED_PROPOSITION = "dropped_proposition"
    NOT_THE_SAME = "not_the_same"
    LINK_REJECTED = "link_rejected"
    SELF_LINK = "self_link"
    CYCLE = "cycle"
    UNKNOWN_QUIZ = "unknown_quiz"
    QUIZ_IS_TAGGED = "quiz_is_tagged"
    DUPLICATE_ATTRIBUTION = "duplicate_attribution"

    def drop(self, ref: str, reason: str) -> Drop:
        """A drop is stored and shown, so it must not carry the bad text that caused it."""
        ref, reason = (_UNSTORABLE.sub("\ufffd", text) for text in (ref, reason))
        return Drop(ref=ref[:500], rule=self.value, reason=reason[:1000])


def text_fault(text: str, limit: int) -> str | None:
    """Why the text cannot be stored as a wording, to follow its subject in a sentence."""
    if _UNSTORABLE.search(text):
        return "holds a NUL or half of a surrogate pair"
    if not any(character.isalnum() for character in text):
        return "has no words"
    if len(text) > limit:
        return f"is longer than {limit} characters"
    return None


def quoted(text: str) -> str:
    return f"“{caption(text, 120)}”"
