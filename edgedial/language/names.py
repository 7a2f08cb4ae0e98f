"""Drops the article from a name, since people say "the Maple Lodge" and "Maple Lodge" alike."""

_ARTICLE = "the"


def words_without_article(words: tuple[str, ...]) -> tuple[str, ...]:
    """The plain words of a name without a leading "the", unless that is the only word."""
    return words[1:] if words[0] == _ARTICLE and len(words) > 1 else words


def letters_without_article(letters: str) -> str:
    """A name that is written without spaces, less a leading "the"."""
    return letters.removeprefix(_ARTICLE)
