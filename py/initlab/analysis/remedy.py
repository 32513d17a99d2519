"""Finds a change of settings that makes a failing run stable. None is offered until it has been tried."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache, partial

from initlab.analysis import theory, verdict
from initlab.init.schemes import weight_count
from initlab.layers.activations import ACTIVATIONS
from initlab.messages import SettingError
from initlab.settings.table import Settings, within_limits
from initlab.types import Json

GAINS = [step / 100 for step in range(50, 1200)]
BIAS_STDS = (0.0, 0.3)
# Luck grows with depth over width. It moves the signal of 50 ReLU layers of width 256 by about a factor of 2.
WIDE, WIDE_FOR_DEPTH = 256, 50
WIDEN_UP_TO = 2**23  # weights


def find(settings: Settings, method: str, unlucky: bool, known_stable: list[str]) -> Json:
    """A message, and the settings to apply. `known_stable` are methods already stable under `settings`."""
    plain = Settings(
        layers=settings.layers, activation=settings.activation, seed=settings.seed, batch=settings.batch
    )
    for code, candidate in _candidates(plain, unlucky):
        (new,) = candidate.method
        same = all(
            getattr(candidate, name) == getattr(settings, name) for name in _CHANGES if name != "method"
        )
        if same and new == method:
            continue
        if (same and new in known_stable) or _works(candidate):
            text, before = candidate.as_text(), settings.as_text()
            changes = {
                name: text[name] for name in _CHANGES if name == "method" or text[name] != before[name]
            }
            params = {"gain": candidate.gain, "bias_std": candidate.bias_std, "width": _wide(settings.layers)}
            key = "plain" if code == "method" and new == method else code
            return {"code": f"remedy.{key}", "params": params | {"method": new}, "settings": changes}
    return {"code": "remedy.none", "params": {}, "settings": None}


_CHANGES = ("method", "layers", "activation", "distribution", "gain", "bias_std")


def _candidates(plain: Settings, unlucky: bool) -> Iterator[tuple[str, Settings]]:
    """From the most ordinary advice to the most drastic."""
    usual = plain._replace(method=(ACTIVATIONS[plain.activation].usual_method,))
    wider = _widened(usual)
    if wider and unlucky:
        yield "widen", wider
    yield "method", usual
    yield "method", plain._replace(method=("lecun",))
    tuned = _tuned(plain._replace(seed=0))
    for gain, bias_std in tuned:
        yield "tuned" if bias_std else "gain", plain._replace(method=("lecun",), gain=gain, bias_std=bias_std)
    if wider and not unlucky:
        yield "widen", wider
    if tuned:
        yield "method", plain._replace(method=("lsuv",))
    if plain.activation != "relu":
        relu = plain._replace(method=("he",), activation="relu")
        for candidate in (relu, _widened(relu)):
            if candidate:
                code = "relu" if tuned else "no_scale"
                yield code if candidate is relu else f"{code}_wide", candidate


def _wide(layers: tuple[int, ...]) -> int:
    """Half the depth needs half the width, and takes half the memory or less to try."""
    enough = len(layers) - 1 <= WIDE_FOR_DEPTH // 2 and min(layers[1:-1], default=0) < WIDE // 2
    return WIDE // 2 if enough else WIDE


def _widened(settings: Settings) -> Settings | None:
    first, *hidden, last = settings.layers
    wide = _wide(settings.layers)
    layers = (first, *(max(width, wide) for width in hidden), last)
    if layers == settings.layers or weight_count(layers) > WIDEN_UP_TO:
        return None
    try:
        return within_limits(settings._replace(layers=layers))
    except SettingError:
        return None


@lru_cache(maxsize=16)
def _tuned(plain: Settings) -> list[tuple[float, float]]:
    """For each bias scale, the gain on lecun that the theory finds steadiest, if that is stable at all."""

    def trends(bias_std: float, gain: float) -> tuple[verdict.Trend, verdict.Trend]:
        prediction = theory.predict(plain._replace(gain=gain, bias_std=bias_std), "lecun") or []
        return verdict.trends(verdict.predicted_signal(prediction), plain.layers)

    def too_high(bias_std: float, gain: float) -> bool:
        """Both directions grow with the gain, so the steadiest gain is where their changes cancel."""
        forward, backward = trends(bias_std, gain)
        return forward.word == "saturated" or not forward.total * backward.total <= 1

    found = []
    for bias_std in BIAS_STDS:
        turn = bisect_left(GAINS, True, key=partial(too_high, bias_std))
        near = GAINS[max(turn - 1, 0) : turn + 1]
        found += [
            (gain, bias_std) for gain in near if all(t.word == "stable" for t in trends(bias_std, gain))
        ][:1]
    return found


@lru_cache(maxsize=64)
def _works(candidate: Settings) -> bool:
    """Stable in theory, so that it is no fluke of this seed, and stable when measured with this seed."""
    (method,) = candidate.method
    prediction = theory.predict(candidate, method)
    if prediction and not verdict.is_stable(verdict.predicted_signal(prediction), candidate.layers):
        return False
    return verdict.is_stable(verdict.measured_signal(candidate, method), candidate.layers)
