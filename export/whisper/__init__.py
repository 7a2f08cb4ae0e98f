"""Fits the constants of Whisper's probabilities."""
