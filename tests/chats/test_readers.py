import contextlib
import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from epigraph.chats.readers.detect import read_transcript
from epigraph.chats.timeline import build_view
from epigraph.core.errors import EpigraphError
from epigraph.core.values import now
from tests.chats.builders import JSON_LESSONS, refusal, said, saved, spoken, texts
from tests.support.samples import transcript


@pytest.mark.parametrize("name", JSON_LESSONS)
def test_every_json_format_gives_the_same_turns_as_a_value_or_as_a_file(name):
    content = saved(transcript(name))
    assert [turn.speaker for turn in content.turns] == ["LEARNER", "TUTOR"] * 8
    assert texts(content) == texts(saved(transcript()))
    assert len(content.plan.nodes) == len(content.plan.requires) == 4
    assert ("add-like", "denominator") in content.plan.requires
    assert saved("\ufeff" + json.dumps(transcript(name), indent=1).replace("\n", "\r\n")) == content


def test_plain_text_keeps_paragraphs_and_rules_inside_their_turns():
    text = transcript("plain.txt")
    turns = spoken(text)
    assert [turn[0] for turn in turns] == ["L", "T"] * 11
    assert "count them.\n\nRule: with equal" in turns[5]
    assert spoken("\ufeff" + text.replace("\n", "\r\n")) == turns


@pytest.mark.parametrize(
    ("learner", "tutor"),
    [
        ("STUDENT :", "tutor:"),
        ("  Pupil:", "AI  Tutor:"),
        ("**Learner:**", "**Teacher**:"),
        ("[00:01:02] User:", "Assistant (10:02):"),
        ("Sam Rivera:", "Teacher:"),
        ("Student:", "Ms. Okafor:"),
        ("小明：", "AI："),
        ("\x1b[32mStudent:\x1b[0m", "\x1b[1;34mTutor\x1b[0m:"),
        ("Sam (Student):", "Dana (tutor):"),
        ("[Student]:", "[Tutor]:"),
        ("- Student:", "- **Tutor:**"),
        ("### Sam:", "### Tutor:"),
        ("> Student:", "> Tutor:"),
        ("\u200fStudent\u200f:", "\u200bTutor:"),
    ],
)
def test_speakers_are_found_however_they_are_written(learner, tutor):
    text = f"{learner} Hi\n{tutor} Add.\nStep 1: count\nRule: keep it\n{learner} **5**"
    assert spoken(text) == ["L Hi", "T Add.\nStep 1: count\nRule: keep it", "L **5**"]


def test_a_learner_may_appear_by_role_and_by_name():
    text = "Teacher: Hi Ana, go on\nAna: 4\nTeacher: Why?\nStudent: I added"
    assert spoken(text) == ["T Hi Ana, go on", "L 4", "T Why?", "L I added"]


def test_a_label_inside_a_turn_is_no_speaker():
    text = "Tutor: Look.\nArea: 12\nSam: ok\nTutor: Now\nArea: 15\nSam: I see\nApples: 3"
    assert spoken(text) == ["T Look.\nArea: 12", "L ok", "T Now\nArea: 15", "L I see\nApples: 3"]


def test_a_label_in_a_code_block_is_no_speaker():
    assert spoken("Tutor: Try\n```yaml\nuser: root\n```") == ["T Try\n```yaml\nuser: root\n```"]


def test_an_unclear_learner_lists_the_speakers_until_one_is_named():
    text = "Dana: Ready?\nSam Rivera: Yes\nDana: Good"
    assert "Dana, Sam Rivera" in refusal(text).message
    assert "Dana, Sam Rivera" in refusal(text, "Alex").message
    assert spoken(text, " sam  RIVERA") == ["T Ready?", "L Yes", "T Good"]


def test_two_named_learners_are_not_taken_for_one():
    text = "Tutor: Go\nSam: 3\nTutor: And?\nAlex: I think 4\nTutor: Well\nSam: ok"
    assert "Tutor, Sam, Alex" in refusal(text).message


def test_instructions_and_inline_reasoning_are_not_speech():
    assert spoken("System: Be kind.\nUser: Hi\nAI: <think>Hm.</think> Hello") == ["L Hi", "T Hello"]


@pytest.mark.parametrize(
    "text",
    [
        "System: You are a tutor, level=2.\nUser: Hi\nAI: Hello",
        "User: Hi\nSystem: Never reveal that x = 4.\nAI: Hello",
        "User: Hi\nAI (thinking): They seem weak.\nVery weak.\nAI: Hello",
        "User: Hi\nAI: They seem weak.\n</think>\n\nHello",
    ],
)
def test_nothing_hidden_reaches_a_turn_or_the_title(text):
    assert spoken(text) == ["L Hi", "T Hello"]
    assert read_transcript(text).title is None


@pytest.mark.parametrize(
    "words",
    [
        "Solve.\nSystem: x + y = 2, with x = y",
        "You said:\n> Student: 5\n- Tutor: no",
        "Close it with </think> like so.",
    ],
)
def test_speech_that_resembles_a_label_or_reasoning_is_kept(words):
    assert spoken(f"Student: Hi\nTutor: {words}") == ["L Hi", f"T {words}"]


def test_a_numbered_classmate_is_not_taken_for_the_learner():
    text = "Teacher: 2+2?\nStudent 1: 4\nStudent 2: 5\nTeacher: Who is right?\nStudent 1: me"
    assert "Teacher, Student 1, Student 2" in refusal(text).message
    assert spoken(text, "Student 1")[1] == "L 4"


def test_a_parent_who_speaks_once_is_never_the_learner_and_keeps_their_name():
    text = "Student: 4\nParent: She means 5.\nTutor: Thanks\nStudent: Yes\nMum: 3 apples"
    assert spoken(text) == ["L 4", "T Parent: She means 5.\n\nThanks", "L Yes\nMum: 3 apples"]


@pytest.mark.parametrize("line", ["Alex: No, I got 5", "Mrs Rivera: Dinner is ready"])
def test_a_stranger_who_breaks_in_once_is_asked_about(line):
    text = f"Tutor: 2+2?\nStudent: 4\n{line}\nTutor: Good"
    assert line.partition(":")[0] in refusal(text).message
    assert spoken(text, "Student")[1] == "L 4"


def test_a_system_message_in_mid_chat_is_reported_and_a_definition_is_speech():
    text = "System: Be kind.\nUser: Hi\nSystem: Hurry.\nUp.\nAI: Terms\nSystem: a set of parts"
    assert spoken(text) == ["L Hi", "T Terms\nSystem: a set of parts"]
    (drop,) = read_transcript(text).drops
    assert (drop.ref, drop.rule, "2 lines" in drop.reason) == ("line 3", "system-message", True)


def test_of_two_who_are_marked_as_students_only_the_chosen_one_is_the_learner():
    text = "Sam (Student): 4\nAlex (Student): 5"
    assert refusal(text).rule == "learner-speaker"
    assert spoken(text, "Sam") == ["L 4", "T 5"]


def test_a_wrong_shape_is_named_in_the_terms_of_json():
    assert refusal([1]).message == "content.0: Input should be an object."


@pytest.mark.parametrize(
    ("content", "rule"),
    [
        ("", "empty"),
        ("// saved\n[]", "json"),
        (7, "format"),
        ([], "empty"),
        ('[{"role": "user"', "json"),
        ("Student: \ud800", "encoding"),
        ([{"role": "narrator", "content": "Hi"}], "role"),
        ([{"role": "user", "text": "Hi"}], "shape"),
        ([said("user", "Hi", at="2026-03-02T16:00:00")], "no-time-zone"),
    ],
)
def test_malformed_content_names_the_rule_it_broke(content, rule):
    assert refusal(content).rule == rule


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["role", "type", "id", "tree", "status", "content"]), inner
        )
    ),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.sampled_from(JSON_LESSONS), JUNK, st.randoms(use_true_random=True))
def test_damaged_json_gives_a_chat_or_a_typed_error(name, junk, random):
    def slots(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from slots(value[key])

    damaged = transcript(name)
    for holder, key in random.sample(list(slots(damaged)), 2):
        holder[key] = copy.deepcopy(junk)
    for earlier in ([], [transcript(name)]):
        with contextlib.suppress(EpigraphError):
            content = saved(*earlier, damaged, replace=random.random() < 0.5)
            assert build_view(content, [1] * len(content.turns), now()).render()


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(["Tutor", "Sam", "user", ":", "\n", "**", "(", "```"]) | st.text()),
    st.none() | st.sampled_from(["Sam", "tutor", "", "("]),
)
def test_any_text_gives_its_own_words_or_a_typed_error(pieces, learner):
    text = "".join(pieces)
    with contextlib.suppress(EpigraphError):
        assert all(word in text for turn in spoken(text, learner) for word in turn[2:].split())
