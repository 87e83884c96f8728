"""Small chats, written as AI SDK messages."""

from epigraph.chats.alignment import Content, align
from epigraph.chats.readers.detect import read_transcript

JSON_LESSONS = ("chat-record.json", "ai-sdk-ui.json", "openai-chat.json")


def said(role, *parts, id=None, at=None):
    parts = [{"type": "text", "text": part} if isinstance(part, str) else part for part in parts]
    return {"id": id, "role": role, "parts": parts, "metadata": {"createdAt": at}}


def dialogue(*texts, ids=False):
    """The learner speaks first."""
    return [
        said("assistant" if index % 2 else "user", text, id=f"m{index}" if ids else None)
        for index, text in enumerate(texts)
    ]


def tool(name, id, input=None, output=None):
    state = "input-available" if output is None else "output-available"
    part = {"type": f"tool-{name}", "toolCallId": id, "state": state}
    return part | {"input": input or {}, "output": output}


def quiz(id, tag=None, **output):
    return tool("quiz", id, {"question": "What is 2 + 2?", "nodeId": tag}, output or None)


def plan_init(*ids, ok=True):
    nodes = [{"id": id, "title": f"The rule of {id}"} for id in ids]
    return tool("plan_init", "plan", {"nodes": nodes}, {"ok": ok})


def saved(*contents, replace=False):
    """What a chat holds after these saves."""
    content = Content()
    for each in contents:
        content = align(content, read_transcript(each), replace=replace).content
    return content


def texts(content):
    return [turn.text for turn in content.turns]
