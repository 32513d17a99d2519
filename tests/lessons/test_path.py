import re
from pathlib import Path

import pytest

from initlab.lessons import LESSONS
from initlab.lessons.path import CHAPTERS, OWN_VIEWS
from tests.lessons.words import DIGITS, STEPS, Words, texts

ASKING = [name for name, step in STEPS.items() if step.answer is not None]


def test_the_path_holds_every_lesson_once():
    assert sorted(name for steps in CHAPTERS.values() for name in steps) == sorted([*LESSONS, *OWN_VIEWS])


def test_the_first_chapter_leads_from_one_neuron_to_the_exercise():
    first, *_, last = next(iter(CHAPTERS.values()))
    assert (first, last) == ("neuron", "exercise")


def test_every_lesson_asks_for_a_guess_and_has_a_test_of_its_words():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert set(STEPS) - set(ASKING) == {"exercise"}
    assert [name for name in ASKING if f"def test_{name}(words" not in tests] == []


@pytest.mark.parametrize("name", ASKING)
def test_turkish_gives_the_same_numbers(name):
    def numbers(lang):
        return {
            part: set(re.findall(DIGITS, text.replace(",", "."))) for part, text in texts(name, lang).items()
        }

    assert {"title", "question", "option.0", "option.1", "option.2", "text"} <= numbers("en").keys()
    assert numbers("tr") == numbers("en")


def test_a_wrong_number_is_caught_and_an_untested_one_is_left_over():
    words = Words("no_sqrt")
    with pytest.raises(AssertionError):
        words.say("8 times", 9)
    assert "128" in words.unheld.values()
