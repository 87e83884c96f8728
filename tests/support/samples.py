"""The sample lesson's files."""

import json
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
TRANSCRIPTS = FIXTURES / "transcripts"


def transcript(name="chat-record.json"):
    text = (TRANSCRIPTS / name).read_bytes().decode()
    return json.loads(text) if name.endswith(".json") else text
