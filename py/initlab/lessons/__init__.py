"""The guided lessons. Their words are in web/locales/, and tests hold their claims."""

from typing import NamedTuple


class Lesson(NamedTuple):
    view: str
    source: str
    settings: dict[str, str]


GLOROT = "Glorot & Bengio (2010), Understanding the difficulty of training deep feedforward neural networks"
HE = "He, Zhang, Ren & Sun (2015), Delving Deep into Rectifiers"
CS231N = "Stanford CS231n, Training Neural Networks"
GOODFELLOW = "Goodfellow, Bengio & Courville (2016), Deep Learning, §8.4"
HANIN = "Hanin & Rolnick (2018), How to Start Training: The Effect of Initialization and Architecture"
PYTORCH = "PyTorch, torch.nn.Linear"

_DIGITS = {"dataset": "digits", "batch": "64"}

LESSONS = {
    "first": Lesson("explore", HE, {"layers": "2,16,1"}),
    "scale": Lesson(
        "explore", CS231N, {"layers": "256*9,10", "method": "normal:0.03,normal:0.25", "activation": "tanh"}
    ),
    "xavier_tanh": Lesson(
        "explore", GLOROT, {"layers": "512,128*8,10", "method": "xavier,lecun", "activation": "tanh"}
    ),
    "relu_two": Lesson("explore", HE, {"layers": "256*11,10", "method": "he,lecun"}),
    "no_sqrt": Lesson("explore", HE, {"layers": "128*7,10", "method": "he,he_no_sqrt"}),
    "wrong_fan": Lesson("explore", HE, {"layers": "4,16,64,256,1024,10", "method": "he,he_fan_out"}),
    "symmetry": Lesson("explore", GOODFELLOW, {"layers": "16*5,4", "method": "he,constant:0.1,zeros"}),
    "torch_default": Lesson("explore", PYTORCH, {"layers": "128*11,10", "method": "he,torch_default"}),
    "narrow_deep": Lesson("explore", HANIN, {"layers": "16*51", "method": "he", "seed": "12"}),
    "race_deep": Lesson("train", HE, {"layers": "64*30,10", **_DIGITS}),
    "race_shallow": Lesson("train", HE, {"layers": "64*8,10", "lr": "0.01", **_DIGITS}),
    "race_symmetry": Lesson(
        "train",
        GOODFELLOW,
        {
            "layers": "2,16*2,1",
            "method": "he,constant:0.1,zeros",
            "activation": "tanh",
            "dataset": "moons",
            "batch": "64",
            "lr": "0.05",
        },
    ),
}
