"""The socket and systemd. They are thin, and speak to the robot only through the protocol."""
