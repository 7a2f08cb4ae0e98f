"""Counts what the robot sends and says when its open microphone hears talk that is not meant for it.

| Scene    | Sound                                                                                  |
| -------- | -------------------------------------------------------------------------------------- |
| drama    | drama.txt, in synthetic voices                                                         |
| talk     | Real read sentences, one after another                                                 |
| commands | The drama, and a louder synthetic person who gives commands without the address word   |

The robot's own lines take no time here, so it hears all that follows them.
"""

import argparse
import hashlib
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import numpy as np
import soundfile
from command import report
from pauses import trimmed

from edgedial import Event, Heard, Plan, Say, Session, Step, Stop, load_domain, load_ears, read_audio
from edgedial.audio import RATE, Samples
from export.voices import VOICES, spoken

DRAMA = Path(__file__).with_name("drama.txt")
SCENES = ("drama", "talk", "commands")
PERSON_VOICE = "john"
ACTOR_VOICES = tuple(voice for voice in VOICES if voice != PERSON_VOICE)
CHUNK = RATE // 10

# Decibels. The drama alone is as loud as the person.
SPEECH_LEVEL = -23
HISS_LEVEL = -70
PERSON_OVER_DRAMA = 15

# Seconds
LINE_PAUSE = (0.2, 3)
SCENE_BREAK = (4, 12)
COMMAND_INTERVAL = (15, 45)
PAUSE_BEFORE_COMMAND = (0.5, 1.5)
PAUSE_BEFORE_YES = 0.5
PATIENCE = 10  # from the end of a command, in which a read-back or plan counts as its outcome
MIN_TIME_LEFT = 20  # for a line, a command and its outcome

Meaning = list[tuple[str, dict[str, str | int]]]  # the task and slots of each step
COMMANDS: dict[str, dict[str, Meaning]] = {
    "home": {
        "Go to the bedroom.": [("go", {"destination": "bedroom"})],
        "Bring me an apple.": [("deliver", {"object": "apple", "recipient": "me"})],
        "Follow me.": [("follow", {"person": "me"})],
        "Find the remote control.": [("find", {"object": "remote control"})],
        "Put the cup on the shelf.": [("place", {"object": "cup", "destination": "shelf"})],
        "Please go to the kitchen.": [("go", {"destination": "kitchen"})],
        "Pick up the towel.": [("grasp", {"object": "towel"})],
        "Guide Michael to the office.": [("guide", {"person": "Michael", "destination": "office"})],
        "Could you bring me a banana?": [("deliver", {"object": "banana", "recipient": "me"})],
        "Go to the garage and find David.": [("go", {"destination": "garage"}), ("find", {"person": "David"})],
    },
    "cafe": {
        "I would like a cappuccino.": [("order", {"item": "cappuccino", "quantity": 1})],
        "Two coffees, please.": [("order", {"item": "coffee", "quantity": 2})],
        "Can I have an orange juice?": [("order", {"item": "orange juice", "quantity": 1})],
        "Get me a sandwich.": [("order", {"item": "sandwich", "quantity": 1})],
        "Three cookies, please.": [("order", {"item": "cookie", "quantity": 3})],
        "I'll have a hot chocolate.": [("order", {"item": "hot chocolate", "quantity": 1})],
        "Could I get an espresso?": [("order", {"item": "espresso", "quantity": 1})],
        "A tea and a muffin.": [
            ("order", {"item": "tea", "quantity": 1}),
            ("order", {"item": "muffin", "quantity": 1}),
        ],
    },
}


@dataclass
class Command:
    """Something that the person asks for, and what came of it. Times are seconds of the stream."""

    text: str
    meaning: Meaning
    start: float
    end: float
    is_read_back: bool = False
    is_sent: bool = False


def read_drama() -> list[list[tuple[str, str]]]:
    """The drama's scenes, each as the speakers and texts of its lines."""
    blocks = DRAMA.read_text(encoding="utf-8").split("\n\n")
    scenes = [[line.split(": ", 1) for line in block.splitlines() if not line.startswith("#")] for block in blocks]
    return [[(speaker, text) for speaker, text in scene] for scene in scenes if scene]


def speech(text: str, voice: str, cache: Path, level: float = SPEECH_LEVEL) -> Samples:
    """A synthetic line without silence around it, at an RMS of `level` dB. It is synthesized once, into `cache`."""
    path = cache / f"{voice}-{hashlib.sha256(text.encode()).hexdigest()[:16]}.flac"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=cache, delete=False) as unfinished:
            soundfile.write(unfinished, trimmed(spoken(text, voice)), RATE, format="FLAC")
        Path(unfinished.name).replace(path)
    samples = read_audio(path)
    return samples * np.float32(10 ** (level / 20) / np.sqrt(np.mean(samples**2)))


def silence(seconds: float) -> Samples:
    return np.zeros(int(seconds * RATE), np.float32)


def drama_lines(seed: int, cache: Path, level: float = SPEECH_LEVEL) -> Iterator[tuple[Samples, Samples]]:
    """The drama without end: each line's sound, and the pause after it. Every round has a new order and cast."""
    scenes, random = read_drama(), np.random.default_rng(seed)
    while True:
        for index in random.permutation(len(scenes)):
            cast = dict(zip("ABCD", random.permutation(ACTOR_VOICES), strict=True))
            for number, (speaker, text) in enumerate(scenes[index], 1):
                is_break = number == len(scenes[index]) and random.random() < 0.5
                # Even on a log scale, so that short pauses are the most common.
                pause = np.exp(random.uniform(*np.log(SCENE_BREAK if is_break else LINE_PAUSE)))
                yield speech(text, cast[speaker], cache, level), silence(pause)


def joined(pieces: Iterable[Samples], minutes: float, seed: int) -> Samples:
    """The first `minutes` of the pieces in a row, over the faint hiss of a microphone."""
    track = np.random.default_rng(seed).standard_normal(int(minutes * 60 * RATE), np.float32)
    track *= 10 ** (HISS_LEVEL / 20)
    start = 0
    for piece in pieces:
        mix_in(track, piece, start)
        if (start := start + len(piece)) >= len(track):
            break
    return track


def mix_in(track: Samples, piece: Samples, start: int) -> None:
    """Add as much of `piece` to `track` as fits after sample `start`."""
    stretch = track[start : start + len(piece)]
    stretch += piece[: len(stretch)]


def drama_track(minutes: float, seed: int, cache: Path) -> Samples:
    """The drama alone."""
    return joined(map(np.concatenate, drama_lines(seed, cache)), minutes, seed)


def talk_track(minutes: float, seed: int, clips: list[Path]) -> Samples:
    """Recordings in a random order, with the levels and silences that they came with."""
    order = np.random.default_rng(seed).permutation(len(clips))
    return joined((read_audio(clips[index]) for index in cycle(order)), minutes, seed)


def commands_track(minutes: float, seed: int, cache: Path, domain: str) -> tuple[Samples, list[Command]]:
    """A quieter drama with the person's commands in it. A pause is lengthened to hold each command."""
    random, commands = np.random.default_rng([seed, 1]), []
    texts = cycle(random.permutation(list(COMMANDS[domain])).tolist())

    def pieces() -> Iterator[Samples]:
        now, due = 0.0, random.uniform(*COMMAND_INTERVAL)
        for line, pause in drama_lines(seed, cache, SPEECH_LEVEL - PERSON_OVER_DRAMA):
            parts = [line]
            if due <= now < minutes * 60 - MIN_TIME_LEFT:
                text, before = next(texts), silence(random.uniform(*PAUSE_BEFORE_COMMAND))
                parts += [before, said := speech(text, PERSON_VOICE, cache)]
                start = now + (len(line) + len(before)) / RATE
                commands.append(Command(text, COMMANDS[domain][text], start, start + len(said) / RATE))
                due = commands[-1].end + random.uniform(*COMMAND_INTERVAL)
            yield (piece := np.concatenate([*parts, pause]))
            now += len(piece) / RATE

    return joined(pieces(), minutes, seed), commands


def streamed(session: Session, track: Samples) -> Iterator[tuple[float, Event]]:
    """The events that a track causes, each with its time in seconds. Sound that is yet to come may be changed."""
    for start in range(0, len(track), CHUNK):
        for event in session.stream(track[start : start + CHUNK].copy()):
            yield (start + CHUNK) / RATE, event
    for event in session.end_stream():
        yield len(track) / RATE, event


def logged(events: Iterable[tuple[float, Event]]) -> Iterator[tuple[float, Event]]:
    """Pass events on, and print the robot's lines, plans and stops, after what it last heard."""
    heard = None
    for now, event in events:
        if isinstance(event, Heard):
            heard = now, event.text
        elif isinstance(event, Say | Plan | Stop):
            if heard:
                log(heard[0], "heard", heard[1])
                heard = None
            if isinstance(event, Say):
                log(now, "robot", event.text)
            elif isinstance(event, Plan):
                log(now, "PLAN", meaning_of(event.steps))
            else:
                log(now, "STOP", "")
        yield now, event


def log(seconds: float, kind: str, text: object) -> None:
    minutes, rest = divmod(round(seconds, 1), 60)
    print(f"  {minutes:3.0f}:{rest:04.1f}  {kind:6} {text}".rstrip(), flush=True)


def meaning_of(steps: Iterable[Step]) -> Meaning:
    return [(step.task, {slot: filler.value for slot, filler in step.slots.items()}) for step in steps]


def report_chatter(name: str, events: Iterable[tuple[float, Event]], minutes: float) -> None:
    """Print how many plans, stops and spoken lines there are among the events."""
    counts = Counter(type(event) for _, event in events)
    print(
        f"{name}: {counts[Plan]} plans, {counts[Stop]} stops and {counts[Say]} spoken lines in {minutes:g} minutes."
        f" Per 5 minutes: {5 * counts[Plan] / minutes:.2f} plans, {5 * counts[Stop] / minutes:.2f} stops,"
        f" {5 * counts[Say] / minutes:.2f} lines.",
        flush=True,
    )


def play_person(events: Iterable[tuple[float, Event]], commands: list[Command], track: Samples, yes: Samples) -> int:
    """Note what comes of each command, and mix a yes into the track after each right read-back.

    Returns the number of plans that the person did not ask for.
    """
    unwanted = 0
    for now, event in events:
        if not isinstance(event, Say | Plan):
            continue
        waiting = (command for command in commands if command.start < now <= command.end + PATIENCE)
        command = next(waiting, None)
        if command is None or command.is_sent or meaning_of(event.steps) != command.meaning:
            unwanted += isinstance(event, Plan)
        elif isinstance(event, Plan):
            command.is_sent = True
        elif event.act == "confirm":
            command.is_read_back = True
            mix_in(track, yes, int((now + PAUSE_BEFORE_YES) * RATE))
    return unwanted


def report_commands(name: str, commands: list[Command], unwanted: int, verbose: bool) -> None:
    """Print the shares of the person's commands that got through."""
    if not commands:
        print(f"{name}: the time is too short for a command. Give more --minutes.")
        return
    for command in commands:
        if verbose and not command.is_sent:
            log(command.start, "unsent" if command.is_read_back else "missed", command.text)
    report(f"{name}: rightly read back or sent", [command.is_read_back or command.is_sent for command in commands])
    report(f"{name}: rightly sent", [command.is_sent for command in commands])
    print(f"{name}: {unwanted} plans that the person did not ask for", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="?", help="a folder with talk/, for the scene of that name")
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=SCENES)
    parser.add_argument("--domains", nargs="+", choices=list(COMMANDS), default=list(COMMANDS))
    parser.add_argument("--minutes", type=float, default=60, help="of each scene, in each domain")
    parser.add_argument("--seed", type=int, default=0, help="picks the order, the voices and the pauses")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the synthesized lines for later runs")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--verbose", action="store_true", help="show what was heard before each line, plan and stop")
    args = parser.parse_args()
    clips = sorted((args.data / "talk" / "measure").glob("*.ogg")) if args.data else []
    if "talk" in args.scenes and not clips:
        parser.error("the scene talk needs a data folder with talk/measure/. Give one, or choose other --scenes.")
    if args.minutes <= 0:
        parser.error("--minutes must be over 0.")

    ears = load_ears(args.threads)

    def events_of(track: Samples, domain: str) -> Iterator[tuple[float, Event]]:
        events = streamed(Session(load_domain(domain), ears), track)
        return logged(events) if args.verbose else events

    with tempfile.TemporaryDirectory() as scratch:
        cache = args.cache or Path(scratch)
        for scene in args.scenes:
            for domain in args.domains:
                name = f"{scene}, {domain}"
                if scene == "commands":
                    track, commands = commands_track(args.minutes, args.seed, cache, domain)
                    unwanted = play_person(
                        events_of(track, domain), commands, track, speech("Yes.", PERSON_VOICE, cache)
                    )
                    report_commands(name, commands, unwanted, args.verbose)
                elif scene == "drama":
                    report_chatter(name, events_of(drama_track(args.minutes, args.seed, cache), domain), args.minutes)
                else:
                    report_chatter(name, events_of(talk_track(args.minutes, args.seed, clips), domain), args.minutes)


if __name__ == "__main__":
    main()
