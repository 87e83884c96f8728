"""A tutoring loop on the sample class: ask what is next, put a question, send back what happened.

    EPIGRAPH_KEY=... python examples/python/tutor.py LEARNER [--simulate]

It needs only the standard library.
"""

import argparse
import json
import os
import sys
import uuid
from datetime import UTC, datetime
from pathlib import Path
from urllib.error import URLError
from urllib.request import Request, urlopen

URL = os.environ.get("EPIGRAPH_URL", "http://127.0.0.1:8000/graphql")
GOAL = "add-unlike"
QUESTIONS = json.loads((Path(__file__).parents[1] / "questions.json").read_text(encoding="utf-8"))

NEXT_STEP = """
query NextStep($learner: ID!, $goal: ID!) {
  learner(id: $learner) {
    frontier(goalIds: [$goal], first: 1) { nodes { level proposition { id statement } } }
    context(maxTokens: 200)
  }
}"""
SAVE_CHAT = """
mutation SaveChat($chat: ID!, $learner: ID!, $messages: JSON!) {
  chatSave(id: $chat, learnerId: $learner, content: $messages) { errors { message } }
}"""
RECORD_ANSWER = """
mutation RecordAnswer($attempt: AttemptInput!) {
  attemptsRecord(attempts: [$attempt]) { errors { message } }
}"""


def send(document, **variables):
    """Returns the one field asked for. A mutation is refused in its payload's `errors`."""
    request = Request(
        URL,
        data=json.dumps({"query": document, "variables": variables}).encode(),
        headers={
            "Authorization": f"Bearer {os.environ.get('EPIGRAPH_KEY', '')}",
            "Content-Type": "application/json",
        },
    )
    try:
        with urlopen(request, timeout=30) as response:
            body = json.load(response)
    except URLError as error:
        sys.exit(f"{URL}: {error.reason}. Is `make demo` running, and EPIGRAPH_KEY its key?")
    field = next(iter((body.get("data") or {}).values()), None) or {}
    if errors := body.get("errors") or field.get("errors"):
        sys.exit(errors[0]["message"])
    return field


def typed_reply(question, level):
    try:
        return input("> ").strip()
    except EOFError:
        return ""


def simulated_reply(question, level):
    """Falls into each trap once."""
    traps = [] if level == "STRUGGLING" else question.get("traps", [])
    reply = next(iter(traps), question["answer"])
    print(f"> {reply}")
    return reply


def tutor(learner, get_reply):
    chat, messages = f"lesson-{uuid.uuid4()}", []

    def add_turn(role, text):
        """The whole chat goes each time, and Epigraph keeps what is new."""
        messages.append({"role": role, "content": text})
        send(SAVE_CHAT, chat=chat, learner=learner, messages=messages)

    def say(text):
        print(text)
        add_turn("assistant", text)

    say("Let's work toward adding fractions. An empty answer ends the lesson.")
    while True:
        known = send(NEXT_STEP, learner=learner, goal=GOAL)
        if not known["frontier"]["nodes"]:
            say("You have reached the goal.")
            break
        (step,) = known["frontier"]["nodes"]
        proposition = step["proposition"]
        if not (question := QUESTIONS.get(proposition["id"])):
            sys.exit(f"questions.json has nothing on {proposition['id']}.")

        # A tutor with a model would write this turn itself, with known["context"] in its prompt.
        hint = f"{proposition['statement']} " if step["level"] == "STRUGGLING" else ""
        say(hint + question["text"])
        if not (reply := get_reply(question, step["level"])):
            break
        add_turn("user", reply)

        right = reply == question["answer"]
        attempt = {
            "id": f"{chat}/{len(messages)}",  # The same id makes a retry harmless.
            "learnerId": learner,
            "propositionIds": [proposition["id"]],
            "questionId": f"example/{proposition['id']}",
            "score": float(right),
            "misconceptionId": question.get("traps", {}).get(reply),
            "at": datetime.now(UTC).isoformat(),
        }
        send(RECORD_ANSWER, attempt=attempt)
        say("Right." if right else "Not quite.")
    print(f"\nFor the next lesson's prompt:\n{known['context']}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="A tutoring loop on the sample class.")
    parser.add_argument("learner", help="an id; a new one makes a new learner")
    parser.add_argument("--simulate", action="store_true", help="answer without a keyboard")
    arguments = parser.parse_args()
    tutor(arguments.learner, simulated_reply if arguments.simulate else typed_reply)
