"""One sentence through the BERT tracker, beside the three BERT-base passes in torch that Barroca's system makes."""

import argparse
import os
import time
from collections.abc import Callable
from random import Random

import numpy as np

from edgedial import Session, load_domain

SENTENCES = 200
_OPENINGS = ("Would you be able to", "If it is no trouble", "I was hoping you could")


def median_ms(work: Callable[[str], object], sentences: list[str]) -> float:
    times = []
    for sentence in sentences:
        began = time.perf_counter()
        work(sentence)
        times.append(time.perf_counter() - began)
    return 1000 * float(np.median(times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=1, help="for torch; edgedial uses one")
    threads = parser.parse_args().threads
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import torch
    import transformers

    torch.set_num_threads(threads)
    name = "google-bert/bert-base-uncased"
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    models = [transformers.AutoModel.from_pretrained(name).eval() for _ in range(3)]

    @torch.inference_mode()
    def thesis(sentence: str) -> None:
        tokens = tokenizer(sentence, return_tensors="pt")
        for model in models:
            model(**tokens)

    domain, random = load_domain("home"), Random(0)
    # The openings fit no template, so the model runs on every sentence.
    sentences = [f"{random.choice(_OPENINGS)} {domain.guide.sampler.command(random)}" for _ in range(SENTENCES)]
    ours, theirs = median_ms(Session(domain).parse, sentences), median_ms(thesis, sentences)
    print(f"edgedial {ours:.2f} ms, three BERT-base passes {theirs:.0f} ms: 1/{theirs / ours:.0f}")


if __name__ == "__main__":
    main()
