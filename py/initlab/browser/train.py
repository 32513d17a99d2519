"""The calls behind Train."""

from time import perf_counter

from initlab.browser import frames
from initlab.browser.calls import Part
from initlab.settings.table import read
from initlab.training.race import Race
from initlab.types import Json

SLICE = 0.03  # seconds of work between two chances to hear from the page
FRAMES = 25  # pictures kept of a race, for the scrubber


class Calls(Part):
    race: Race

    def start_race(self, values: dict[str, str]) -> Json:
        self.race = Race(read(values))
        frame = frames.frame(self.race)
        return {"report": self.race.report(), "frame": frame, "samples": frames.samples(self.race)}

    def run_race(self, most_steps: int) -> Json:
        """Train for one slice of time. Only the new part of each loss curve comes back."""
        race, began = self.race, perf_counter()
        before, frame = race.step, None
        while not (race.done or frame or race.step - before >= most_steps or perf_counter() - began > SLICE):
            race.advance()
            if race.at_mark(FRAMES):
                frame = frames.frame(race)
        runs = [learner.curves(after_step=before) for learner in race.learners]
        return {"step": race.step, "done": race.done, "runs": runs, "frame": frame}

    def race_frame(self) -> Json:
        return frames.frame(self.race)
