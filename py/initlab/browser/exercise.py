"""The calls behind the exercise."""

from initlab.browser.calls import Part
from initlab.grading.judge import judge
from initlab.types import Json


class Calls(Part):
    def judge(self, observed: str) -> Json:
        return judge(observed, with_picture=True)
