"""fastText vectors, the learned similarity, and word clusters."""

from issuetree.words.lists import read_analogies, read_ratings
from issuetree.words.model import WordModel
from issuetree.words.quality import score_analogies, score_ratings
from issuetree.words.training import import_words, train_similarity, train_words

__all__ = [
    "WordModel",
    "import_words",
    "read_analogies",
    "read_ratings",
    "score_analogies",
    "score_ratings",
    "train_similarity",
    "train_words",
]
