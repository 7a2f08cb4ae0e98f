"""The commands and their options."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from edgedial.config.settings import MAX_THREADS, Recognizer, Settings, TrackerName, load_settings
from edgedial.protocol.calls import Confirmation


def settings_of(args: Namespace, usual: Settings | None = None) -> Settings:
    """The settings of the file that the command names, or else the `usual` ones, with its options over them."""
    given = {name: value for name, value in vars(args).items() if name in Settings.model_fields and value is not None}
    return (load_settings(args.config) if args.config else usual or Settings()).overridden(given)


def argument_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="edgedial", description="Offline spoken dialogue for service robots.")
    parser.add_argument("--version", action="version", version=version("edgedial"))
    choices = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, purpose: str) -> ArgumentParser:
        command = choices.add_parser(name, help=purpose, description=purpose)
        command.set_defaults(command=name)
        command.add_argument(
            "--domain", metavar="NAME|PATH", help="home (the default), cafe, concierge, or a YAML file"
        )
        command.add_argument("--config", metavar="FILE", type=Path, help="a settings file; options override it")
        command.add_argument("--json", action="store_true", help="print one JSON object a line")
        command.add_argument("--arena", metavar="DIR", help="take the vocabulary from RoboCup@Home's files")
        command.add_argument("--asr", choices=get_args(Recognizer), help="the recognizer (default: whisper)")
        command.add_argument("--vosk-model", metavar="FOLDER", help="for --asr vosk")
        command.add_argument("--tracker", choices=get_args(TrackerName), help="default: that of the model, if any")
        command.add_argument("--model", metavar="BUNDLE", help="a trained model, in place of the domain's")
        command.add_argument("--threads", metavar="N", type=_number(1, MAX_THREADS), help="default: 2")
        return command

    run = add("run", "Hold spoken dialogues, from the microphone or from recordings.")
    chat = add("chat", "Hold the same dialogue, typed: one turn a line.")
    parse = add("parse", "Understand each audio file, or each line of standard input, on its own.")
    check = add("check", "Validate a domain, arena and model, and say what is wrong, by file and line.")
    setup = add("setup", "Download and prepare the speech models, once.")
    doctor = add("doctor", "Check the domain, models, microphone, speaker and service, and say how to mend each.")
    score = add("score", "Understand labelled sentences or recordings, and count how many come out right.")
    replay = add(
        "replay",
        "Run recorded turns again, and say where the events differ. Options override those of the recording.",
    )
    for command in run, chat, parse, replay:
        command.add_argument("--confirm", choices=get_args(Confirmation), help="when to read a plan back first")
    for command in run, chat:
        command.add_argument("--record", metavar="FOLDER", help="keep each turn, with its sound, for `replay`")
    for command in run, doctor:
        command.add_argument("--microphone", metavar="NAME", help="a part of the device's name")
        command.add_argument("--channel", metavar="N", type=_number(0, 255), help="of the microphone (default: 0)")
        command.add_argument("--speaker", metavar="NAME", help="a part of the device's name")
        command.add_argument("--voice", metavar="VOICE", help="espeak-ng, a Piper .onnx file, program, or none")
        command.add_argument("--voice-command", metavar="COMMAND", help="speaks the text on its standard input")
        command.add_argument("--socket", metavar="PATH", help="a Unix socket for events and calls")
    run.add_argument("--address", metavar="WORD", help="take only commands that come with this word")
    run.add_argument(
        "--input",
        nargs="+",
        action="extend",
        metavar="FILE",
        help="recordings, one turn each, in place of the microphone; - is 16 kHz mono 16-bit on standard input",
    )
    parse.add_argument("files", nargs="*", metavar="FILE", help="with none, each line of standard input")
    check.add_argument("file", nargs="?", metavar="DOMAIN", help="the same as --domain")
    setup.add_argument("--from", dest="source", metavar="FOLDER", type=Path, help="stock models, in place of the hub")
    score.add_argument("labels", type=Path, metavar="FILE", help="CSV or JSON lines")
    replay.add_argument("folder", type=Path, metavar="FOLDER")
    return parser


def _number(least: int, most: int) -> Callable[[str], int]:
    def checked(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return checked
