"""Labels, scoring, recording and replay."""
