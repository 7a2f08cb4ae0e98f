"""What a robot's program and edgedial say to each other: plans, events, calls and controls."""
