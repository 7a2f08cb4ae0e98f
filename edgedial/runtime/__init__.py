"""The robot: a session with a thread, devices and a clock."""
