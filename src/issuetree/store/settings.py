"""What a store remembers about itself: its method, its lexicon and its clock."""

from sqlite3 import Connection

from issuetree.levels import DAY, SPAN_ARTICLES, SPAN_DAYS
from issuetree.store.database import get_setting, set_setting
from issuetree.text.lexicon import Lexicon


def lexicon(connection: Connection) -> Lexicon:
    stop_words, synonyms, whole_words = get_setting(connection, "lexicon", [[], {}, []])
    return Lexicon(frozenset(stop_words), synonyms, frozenset(whole_words))


def set_lexicon(connection: Connection, new: Lexicon) -> None:
    set_setting(connection, "lexicon", [sorted(new.stop_words), dict(new.synonyms), sorted(new.whole_words)])


def clock(connection: Connection) -> float | None:
    """The time of the latest article, leaving out those dated in the future."""
    latest: float | None = connection.execute("SELECT max(time) FROM articles").fetchone()[0]
    return latest


def oldest_open_key(connection: Connection, level: int) -> int:
    """An undated node is open if it has an article with this key or a later one."""
    return int(get_setting(connection, "last_key", 0)) - SPAN_ARTICLES[level]


def is_open(connection: Connection, level: int, last: float | None, newest: int) -> bool:
    """Whether today's news can still join the node."""
    if last is None:
        return newest >= oldest_open_key(connection, level)
    return (clock(connection) or last) - last <= SPAN_DAYS[level] * DAY
