"""Trains and exports CopyT5."""
