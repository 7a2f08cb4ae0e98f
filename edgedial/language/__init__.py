"""All that the code knows of English: words, numbers, times and the phrases of a conversation."""

from pathlib import Path

CONVERSATION = Path(__file__).parent / "conversation.yaml"
