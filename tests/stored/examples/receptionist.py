"""A receptionist: learns each guest's name and drink, without reading them back, and introduces the guests."""

from stage import robot_for

from edgedial import Answer

with robot_for("home") as robot:
    guests = []
    for _ in range(2):
        name = robot.ask("Welcome! What is your name?", hints=["Morgan", "Robin"], confirm="never", timeout=20)
        drink = robot.ask("What is your favourite drink?", hints=["coke", "iced tea"], confirm="never", timeout=20)
        seat = robot.ask("Would you like the sofa or the armchair?", choices=["sofa", "armchair"], timeout=20)
        if isinstance(name, Answer) and isinstance(drink, Answer):
            guests.append((name.value, drink.value))
        robot.say(f"Please take the {seat.value if isinstance(seat, Answer) else 'sofa'}.")
    for guest, favourite in guests:
        robot.say(f"This is {guest}, who likes {favourite}.")
