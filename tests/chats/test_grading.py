import json

import pytest

from epigraph.chats.model import QuizTool
from tests.chats.builders import refusal, said, saved, tool

LETTERED = [{"label": "5/14", "value": "a"}, {"label": "5/7", "value": "b"}]
COUNTED = [{"label": "1", "value": 0}, {"label": "2", "value": 1}, {"label": "3", "value": 2}]


def only_call(*contents, **options):
    (call,) = saved(*contents, **options).turns[0].calls
    return call


@pytest.mark.parametrize(
    ("options", "key", "output", "outcome"),
    [
        (LETTERED, "b", {"answer": "5/7"}, "correct"),
        (LETTERED, "5/7", {"answer": " B "}, "correct"),
        (LETTERED, "b", {"answers": [LETTERED[0]]}, "incorrect"),
        (LETTERED, "b", "5/7", "correct"),
        (LETTERED, "b", "Shown to the learner", None),
        (LETTERED, "c", {"answer": "5/7"}, "ungraded"),
        (LETTERED, "b", {"answer": "five sevenths"}, "ungraded"),
        (LETTERED, None, {"answer": "5/7"}, "ungraded"),
        (LETTERED, None, {"answer": "5/7", "correctAnswer": "b"}, "correct"),
        (LETTERED, "b", {"answer": "5/7", "correct": "wrong"}, "incorrect"),
        (LETTERED, "b", {"answer": "5/14", "dontKnow": True}, "don't know"),
        (LETTERED, ["a", "b"], {"answers": ["5/7", "5/14"]}, "correct"),
        (LETTERED, ["a", "b"], {"answers": ["5/7"]}, "incorrect"),
        (LETTERED, ["b", "z"], {"answers": ["5/7"]}, "ungraded"),
        (COUNTED, 0, {"answer": "1"}, "correct"),
        (COUNTED, "2", {"answer": 2}, "incorrect"),
        (["Co", "CO"], "CO", {"answer": "Co"}, "incorrect"),
        (["Co", "CO"], "co", {"answer": "Co"}, "ungraded"),
        ({"A": "$4$", "B": "5"}, "a", {"answer": 4.0}, "correct"),
        ([{"text": "4", "isCorrect": True}, {"text": "5"}], None, {"answer": "5"}, "incorrect"),
        (None, "Paris", {"answer": "paris"}, "correct"),
        (None, "Paris", {"answer": "It's Paris"}, "ungraded"),
        (None, "8", {"answer": "6"}, "incorrect"),
        (None, "1/2", {"answer": "0.5"}, "ungraded"),
    ],
)
def test_code_grades_only_what_is_beyond_doubt(options, key, output, outcome):
    quiz = tool("quiz", "q", {"question": "?", "options": options, "correctAnswer": key}, output)
    assert only_call([said("assistant", quiz)]).outcome == outcome


def test_an_answer_sent_alone_is_graded_by_a_key_whose_words_were_never_kept():
    arguments = json.dumps({"options": ["oak", "yew"], "correctAnswer": "yew"})
    call = {"id": "q", "function": {"name": "quiz", "arguments": arguments}}
    question = [{"role": "assistant", "tool_calls": [call]}]
    answer = [{"role": "tool", "tool_call_id": "q", "content": '{"answer": "oak"}'}]
    assert "yew" not in only_call(question).model_dump_json()
    assert only_call(question, answer, answer).outcome == "incorrect"


def test_an_apps_own_fields_are_read_and_its_answer_is_never_taken_for_its_key():
    names = QuizTool(name="ask", question="item.prompt", correct_answer="answer")
    keyed = tool("ask", "q", {"item": {"prompt": "2 + 2?"}, "answer": "4"}, {"answer": "5"})
    call = only_call([said("assistant", keyed)], quiz_tool=names)
    assert (call.question, call.outcome) == ("2 + 2?", "incorrect")
    keyless = tool("ask", "q", {}, {"answer": "5"})
    assert only_call([said("assistant", keyless)], quiz_tool=names).outcome == "ungraded"


def test_a_mapping_that_finds_nothing_is_refused_with_the_fields_that_are_there():
    chat = [said("assistant", tool("ask", "q", {}, {"picked": "4"}))]
    problem = refusal(chat, quiz_tool=QuizTool(name="ask", answer="pikced"))
    assert (problem.rule, "'picked'" in problem.message) == ("quiz-field", True)
