"""A café waiter with several tables, in asyncio. The kitchen works while the waiter talks."""

import asyncio
from collections import Counter

from stage import robot_for

from edgedial import Plan

STOCK = Counter({"coffee": 20, "tea": 20, "coke": 10, "muffin": 2})


async def prepare(table: int, order: Counter[str]) -> None:
    await asyncio.sleep(0.1)
    print(f"table {table} is served:", dict(order))


async def main() -> None:
    with robot_for("cafe") as robot:
        kitchen = []
        for table in 1, 2:
            order: Counter[str] = Counter()
            prompt = f"Table {table}, what would you like?"
            while True:
                # What has run out is off the menu from the next sentence on.
                robot.set_lists(item=list(+STOCK))
                plan = await robot.aio.listen(prompt, confirm="always", timeout=45)
                if not isinstance(plan, Plan):
                    break
                for step in plan.steps:
                    item, quantity = str(step.slots["item"].value), int(step.slots["quantity"].value)
                    if quantity > STOCK[item]:
                        await robot.aio.say(f"Sorry, there are only {STOCK[item]} left.")
                    order[item] += (quantity := min(quantity, STOCK[item]))
                    STOCK[item] -= quantity
                if not await robot.aio.confirm("Anything else?", timeout=15):
                    break
                prompt = "What else?"
            if order:
                kitchen.append(asyncio.create_task(prepare(table, order)))
        await asyncio.gather(*kitchen)


asyncio.run(main())
