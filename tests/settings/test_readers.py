import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from initlab import SettingError
from initlab.settings import readers
from initlab.settings.table import Settings, read


@pytest.mark.parametrize(
    "text",
    [
        *(
            "784,256,256,10",
            "[784, 256, 256, 10]",
            "(784, 256, 256, 10,)",
            "784 256 256 10",
            "784; 256; 256; 10",
        ),
        *(
            "784-256-256-10",
            "784 → 256 → 256 → 10",
            "784x256x256x10",
            "784,256*2,10",
            "[784] + [256]*2 + [10]",
        ),
        *(
            "784 - 256 - 256 - 10",
            "784–256–256–10",
            "784->256->256->10",
            "784 × 256 × 256 × 10",
            "784\t256\n256 10",
        ),
        *(
            "layer_sizes = [784, 256, 256, 10]",
            "[784] + 2*[256] + [10]",
            "[784, [256] * 2, 10]",
            "７８４，256*2，10",
        ),
        *(
            "\ufeff'784,\u00a0256,256,10' ",
            "[784]   [256]*2   [10]",
            [784, 256, 256, 10],
            np.array([784, 256, 256, 10]),
        ),
    ],
)
def test_every_way_of_typing_the_layers(text):
    assert read({"layers": text}).layers == (784, 256, 256, 10)


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        *(("layers", text, "times") for text in ("8x256", "784,256x8,10", "784 → 256 ×8 → 10")),
        *(("layers", text, "thousands") for text in ("1.024", "784,1.024,10", "1,024,10")),
        *(("layers", text, "bad_size") for text in ("0,5", "5,-3", "5 -3", "2.5,3", "a,b", [2, True])),
        *(("layers", text, "bad_repeat") for text in ("256*", "256*0,10", "256*2*2")),
        *(("layers", text, "empty") for text in ("", "  ", "[]", [])),
        ("layers", "784", "single_size"),
        ("layers", "784,,10", "missing_size"),
        ("layers", "[784, 10", "brackets"),
        ("layers", "8193,2", "too_wide"),
        ("layers", "2*258", "too_deep"),
        ("layers", "2*99999999999999999999", "too_deep"),
        ("layers", "2," * 3000, "too_long"),
        ("layers", "8192*4", "too_many_weights"),
        ("batch", "4097", "out_of_range"),
        ("batch", "1.024", "thousands"),
        ("seed", "-1", "too_small"),
        ("seed", "1.5", "not_whole"),
        ("seed", None, "not_whole"),
        ("gain", "nan", "not_number"),
        ("gain", "inf", "out_of_range"),
        ("method", "normal", "needs_value"),
        ("method", "he:2", "takes_no_value"),
        ("method", "normal:-1", "out_of_range"),
        ("method", "he,xavier,lecun,zeros,lsuv", "method_count"),
        ("activation", "swish", "unknown_name"),
        ("colour", "red", "unknown_name"),
    ],
)
def test_a_refusal_names_its_cause(name, text, code):
    with pytest.raises(SettingError) as caught:
        read({name: text})
    assert (caught.value.setting, caught.value.code) == (name, f"error.{code}")
    assert caught.value.text("en") != caught.value.text("tr")


def test_the_limits_themselves_are_allowed():
    assert len(read({"layers": "2*257"}).layers) == 257
    assert read({"layers": "8192*3", "batch": 1024}).batch == 1024
    with pytest.raises(SettingError, match="smaller batch"):
        read({"layers": "8192*3", "batch": 4096})


def test_decimal_commas_and_letter_case():
    got = read({"gain": "0,2", "method": "He, NORMAL: 0,01;constant:-1e-3 he", "activation": "LİNEAR"})
    assert (got.gain, got.method, got.activation) == (0.2, ("he", "normal:0.01", "constant:-0.001"), "linear")


def test_a_seed_is_exact_above_2_to_the_53():
    assert read({"seed": "9007199254740993"}).as_json(["seed"]) == {"seed": "9007199254740993"}


def test_an_error_survives_pickling():
    error = SettingError("too_deep", "layers", limit=256)
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@given(st.lists(st.integers(1, 2000), min_size=2, max_size=12), st.floats(0, 1e6), st.integers(0, 2**70))
def test_settings_survive_being_written_as_text(layers, number, seed):
    settings = Settings(tuple(layers), (f"normal:{readers.real_text(number)}", "he"), gain=number, seed=seed)
    assert read(settings.as_text()) == settings


@given(st.sampled_from(Settings._fields), st.text("0123456789,.*x-+[]() ;:→e") | st.text(max_size=12))
def test_any_text_is_read_or_refused_in_both_languages(name, text):
    try:
        settings = read({name: text})
    except SettingError as error:
        assert error.text("en") != error.text("tr")
    else:
        assert read(settings.as_text()) == settings
