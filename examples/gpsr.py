"""A general-purpose service robot. It vets each plan, reports on each step, and can be stopped or redirected.

Try "go to the garage and grab the sponge and bring it to Morgan". The garage is locked, and the sponge slips.
"""

import threading
from queue import Queue

from stage import robot_for

from edgedial import EdgedialError, Ended, Event, Plan, Proposal, Step, Stop, Unhandled

SECONDS_PER_STEP = 2
# Each plan comes with a flag that a stop sets. A stop drops every plan from before it, and none from after it.
plans: Queue[tuple[Plan, threading.Event]] = Queue()
stopped = threading.Event()


def values_of(step: Step) -> dict[str, str | int]:
    return {slot: value.value for slot, value in step.slots.items()}


def vet(proposal: Proposal) -> None:
    for index, step in enumerate(proposal.steps):
        if values_of(step).get("destination") == "garage":
            return robot.ask_again(proposal, "destination", "The garage is locked. Where else?", step=index)
        if values_of(step).get("what") == "the time":
            return robot.refuse(proposal, "Sorry, I have no clock.")
    robot.accept(proposal)


def on_event(event: Event) -> None:
    """It runs on the robot's own thread, so it only decides and hands over."""
    global stopped
    if isinstance(event, Proposal):
        vet(event)
    elif isinstance(event, Unhandled):
        robot.reply(event, "My name is Robot." if "name" in event.text.lower() else "")
    elif isinstance(event, Plan):
        plans.put((event, stopped))
    elif isinstance(event, Stop):
        stopped.set()
        stopped = threading.Event()


def carry_out(plan: Plan, halt: threading.Event) -> None:
    for index, step in enumerate(plan.steps):
        if halt.is_set():
            return
        robot.report(plan, index, "started")
        print("started:", step.task, values_of(step))
        if halt.wait(SECONDS_PER_STEP):  # in place of the real work
            return
        status = "failed" if (step.task, values_of(step).get("object")) == ("grasp", "sponge") else "done"
        robot.report(plan, index, status)
        print(f"{status}:", step.task, values_of(step))
        if status == "failed":
            return


def work() -> None:
    try:
        while True:
            carry_out(*plans.get())
    except EdgedialError:
        pass  # the robot was closed


with robot_for("home") as robot:
    # The vocabulary of this morning's arena
    robot.set_lists(item=["pringles", "coke", "sponge"], name=["Morgan", "Robin"])
    robot.on_event.append(on_event)
    robot.subscribe("proposal", "unhandled")
    threading.Thread(target=work, daemon=True).start()
    robot.say("What is your command?")
    while robot.listen(timeout=600) != Ended("closed"):
        pass
