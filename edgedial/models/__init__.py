"""Stores, builds and runs the neural models."""
