import sys

from tests.docs import tutors

# Isolated and without site-packages, since it claims to need only the standard library.
TUTOR = [sys.executable, "-I", "-S", tutors.EXAMPLES / "python" / "tutor.py"]


async def test_a_simulated_learner_reaches_the_goal(api):
    await tutors.check_a_whole_lesson(api, TUTOR, "python-simulated")


async def test_typed_answers_are_recorded_until_the_input_ends(api):
    await tutors.check_typed_answers(api, TUTOR, "python-typed")


async def test_a_wrong_key_gets_one_line(api):
    await tutors.check_a_wrong_key(api, TUTOR)
