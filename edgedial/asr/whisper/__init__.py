"""Recognizes speech with Whisper, guided by the domain's grammar."""
