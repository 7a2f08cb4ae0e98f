"""Fits the constants that turn Whisper's scores into probabilities, by maximum likelihood."""

import argparse
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from tqdm import tqdm

from edgedial import Session, load_domain, load_ears
from edgedial.asr.tuning import tuning
from edgedial.asr.whisper.dereverberation import dereverberated, reverberation
from edgedial.asr.whisper.recognizer import WhisperRecognizer
from edgedial.asr.whisper.tokenization import Tokenization
from edgedial.audio import RATE, Samples
from edgedial.models.descriptions import Description, descriptions, write_descriptions
from edgedial.models.store import speech_models
from export.command import run
from export.whisper.likelihood import Outcome, fitted, fitted_share, loss
from export.whisper.scenes import Said, Scenes, sayings

BARISTA = Path("benchmarks", "domains", "barista.yaml")
Meaning = tuple[str, list[dict[str, str]]]


class Judge:
    """Recognizes sounds with every model, and marks the readings that mean what was said."""

    def __init__(self, barista: Path, threads: int | None) -> None:
        ears = load_ears(threads)
        assert isinstance(ears.recognizer, WhisperRecognizer)
        self._recognizer = ears.recognizer
        self._tokenization = Tokenization(speech_models().whispers[0] / "tokenizer.json")
        self._sessions = {True: Session(load_domain(barista)), False: Session(load_domain("home"))}

    def outcomes(self, samples: Samples, said: Said) -> list[Outcome]:
        """Each model's outcome for `samples`, in which `said` is heard."""
        session = self._sessions[said.is_order]
        truth = _meaning(session, said.truth) if isinstance(said.truth, str) else ("inform", [said.truth])
        outcomes = []
        for _, hypotheses in self._recognizer.searches(samples, session.expectation(), []):
            texts = (self._tokenization.text(hypothesis.tokens) for hypothesis in hypotheses)
            is_right = np.array([_meaning(session, text) == truth for text in texts], bool)
            outcomes.append(Outcome(hypotheses, is_right, len(samples) / RATE, truth[0] == "none"))
        return outcomes


def _meaning(session: Session, text: str) -> Meaning:
    """The act of `text`, and the values of each of its steps."""
    parse = session.parse(text)
    return parse.act, [{slot: str(value.value) for slot, value in step.slots.items()} for step in parse.steps]


def collected(all_said: Iterable[Said], scenes: Scenes, judge: Judge) -> list[list[Outcome]]:
    """Each model's outcome for each saying in each of its scenes, dereverberated where the recognizer would do so."""
    return [
        judge.outcomes(dereverberated(heard) if reverberation(heard) >= tuning.min_reverberation else heard, said)
        for said in tqdm(all_said, "hearing", unit=" sentences", mininterval=5)
        for heard in scenes.variants(said.samples)
    ]


def refitted(by_sound: list[list[Outcome]]) -> dict[str, Description]:
    """The models' descriptions with newly fitted constants. It prints the loss before and after."""
    described: dict[str, Description] = {}
    smaller: list[float] = []
    for (name, description), outcomes in zip(descriptions().items(), zip(*by_sound, strict=True), strict=True):
        calibration = fitted(outcomes, description.calibration)
        chances = [outcome.right_share(calibration) for outcome in outcomes]
        # The models are pooled only where the smaller one is unsure.
        if unsure := [index for index, chance in enumerate(smaller) if chance < tuning.sure_probability]:
            share = fitted_share([smaller[index] for index in unsure], [chances[index] for index in unsure])
            calibration = calibration.model_copy(update={"smaller_model_share": share})
        described[name], smaller = description.model_copy(update={"calibration": calibration}), chances
        print(f"{name}, on {len(outcomes)} sounds")
        for label, constants in ("shipped", description.calibration), ("fitted", calibration):
            print(f"  {label:8}loss {loss(outcomes, constants):.3f}  {constants}")
    return described


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m export.whisper.fit", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with barista/, clinc/, noise/ and talk/")
    parser.add_argument(
        "--out", type=Path, metavar="JSON", help="write the models' descriptions with the new constants"
    )
    parser.add_argument("--barista", type=Path, default=BARISTA, metavar="YAML", help="the domain of the orders")
    parser.add_argument("--orders", type=int, default=156, help="how many real orders to hear")
    parser.add_argument("--synthetic", type=int, default=100, help="how many commands to synthesize; 0 needs no Piper")
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()
    all_said = sayings(args.data, args.orders, args.synthetic)
    described = refitted(collected(all_said, Scenes(args.data), Judge(args.barista, args.threads)))
    if args.out:
        write_descriptions(described, args.out)


if __name__ == "__main__":
    run(main)
