"""Prints the seconds and the peak megabytes of a pass of GPT-2 small. Its argument is plain or inspect."""

import json
import resource
import statistics
import sys
import time

import torch
from transformers import GPT2Config, GPT2LMHeadModel

import initlab

ROUNDS = 3


def main(kind: str) -> None:
    torch.manual_seed(0)
    config = GPT2Config()
    model, tokens = GPT2LMHeadModel(config), torch.randint(config.vocab_size, (2, 128))
    inputs, seconds = {"input_ids": tokens, "labels": tokens}, []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        if kind == "inspect":
            initlab.inspect(model, inputs)
        else:
            model(**inputs).loss.backward()
        seconds.append(time.perf_counter() - began)
        model.zero_grad()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps([statistics.median(seconds), peak / 1e6]))


if __name__ == "__main__":
    main(sys.argv[1])
