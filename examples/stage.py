"""Opens the robot for an example: on the microphone, or with --typed on the keyboard."""

import sys
import threading

from edgedial import Event, Robot, Say, open_robot


def print_lines(event: Event) -> None:
    if isinstance(event, Say):
        print("robot:", event.text)


def robot_for(domain: str) -> Robot:
    typed = "--typed" in sys.argv
    robot = open_robot(domain=domain, hears=not typed, on_event=print_lines)

    def type_replies() -> None:
        while robot.listening.wait() and (line := sys.stdin.readline()):
            robot.text(line)
        robot.close()

    if typed:
        threading.Thread(target=type_replies, daemon=True).start()
    return robot
