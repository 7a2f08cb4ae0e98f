"""What the robot does on each cue. A move takes the conversation and what gave the cue, and returns the next one."""
