"""From a user's files to a word model."""

from collections.abc import Callable, Collection
from os import PathLike
from pathlib import Path
from typing import Any

from issuetree.sources import read
from issuetree.text.lexicon import Lexicon
from issuetree.words.corpus import cleaned, model_nouns
from issuetree.words.fasttext import load_fasttext, train_fasttext
from issuetree.words.lists import SYNONYMOUS, read_synonyms
from issuetree.words.model import WordModel
from issuetree.words.siamese import Training, train_tower


def train_words(
    source: Any,
    *,
    clusters: int | None = None,
    dimensions: int = 100,
    epochs: int | None = None,
    min_count: int | None = None,
    lexicon: Lexicon | None = None,
    workers: int = 1,
    seed: int = 0,
    progress: Callable[[str], None] | None = None,
) -> WordModel:
    """Train fastText on the nouns of anything that `issuetree.read` takes, and cluster its vocabulary.

    There are 512 clusters unless the vocabulary is tiny. `epochs` and `min_count` suit the amount of text.
    """
    vectors = train_fasttext(
        (model_nouns(*cleaned(article), lexicon) for article in read(source)),
        dimensions=dimensions,
        epochs=epochs,
        min_count=min_count,
        workers=workers,
        seed=seed,
        progress=progress,
    )
    return WordModel.clustered(vectors, clusters, seed=seed)


def import_words(path: str | PathLike[str], *, clusters: int | None = None, seed: int = 0) -> WordModel:
    """Cluster the vocabulary of fastText's .bin or .vec, or cluster one of our own models anew."""
    if Path(path).suffix.lower() != ".npz":
        return WordModel.clustered(load_fasttext(Path(path)), clusters, seed=seed)
    model = WordModel.load(path)
    return WordModel.clustered(model.vectors, clusters, tower=model.tower, seed=seed)


def train_similarity(
    model: WordModel,
    pairs: Any,
    *,
    relations: Collection[str] = SYNONYMOUS,
    max_epochs: int = 200,
    patience: int = 10,
    seed: int = 0,
    progress: Callable[[str], None] | None = None,
) -> tuple[WordModel, Training]:
    """Learn a similarity from a table of synonyms. Return the model clustered under it, and how training went."""
    synonyms = read_synonyms(pairs, relations)
    tower, training = train_tower(model.vectors, synonyms, max_epochs, patience, seed, progress)
    return WordModel.clustered(model.vectors, len(model.centres), tower=tower, seed=seed), training
