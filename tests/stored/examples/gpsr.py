"""A general-purpose service robot: takes three commands, and carries out each plan."""

from stage import robot_for

from edgedial import Plan

with robot_for("home") as robot:
    # The vocabulary of this morning's arena
    robot.set_lists(item=["pringles", "coke", "sponge"], name=["Morgan", "Robin"])
    for _ in range(3):
        plan = robot.listen("What is your command?", confirm="always", timeout=60)
        if not isinstance(plan, Plan):
            print("no command:", plan.reason)
            continue
        for step in plan.steps:
            print("doing:", step.task, {slot: each.value for slot, each in step.slots.items()})
