"""Threads, devices, the socket and systemd."""
