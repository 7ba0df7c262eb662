"""Train fastText with gensim, or load what fastText itself wrote."""

import struct
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from issuetree.errors import InputError, require
from issuetree.words.corpus import spelling
from issuetree.words.vectors import Subwords, WordVectors

_BUCKETS_PER_WORD = 16
_MOST_BUCKETS = 2_000_000  # fastText's own number


def train_fasttext(
    documents: Iterable[list[str]],
    *,
    dimensions: int = 100,
    epochs: int | None = None,
    min_count: int | None = None,
    workers: int = 1,
    seed: int = 0,
    progress: Callable[[str], None] | None = None,
) -> WordVectors:
    """Skip-gram vectors for the words of these documents. One worker gives the same model every time."""
    models = require("gensim.models", "train")
    with tempfile.TemporaryDirectory() as folder:
        corpus, counts = Path(folder, "corpus.txt"), Counter[str]()
        with corpus.open("w", encoding="utf-8") as lines:
            for words in documents:
                counts.update(words)
                lines.write(" ".join(words) + "\n")
        total = counts.total()
        # A small corpus needs every word it has, and more passes over them.
        min_count = min_count or min(5, 1 + total // 100_000)
        epochs = epochs or int(np.clip(15_000_000 // max(total, 1), 3, 20))
        kept = {word: count for word, count in counts.items() if count >= min_count}
        if len(kept) < 2:
            raise InputError(f"too little text to train on: {len(kept)} words occur {min_count} times or more")
        # A Hangul syllable or a Han character is about a morpheme; it takes several letters to make one.
        syllabic = 2 * sum(count for word, count in kept.items() if word[0] >= "\u3400") > sum(kept.values())
        model = models.FastText(
            sg=1,
            vector_size=dimensions,
            min_count=min_count,
            min_n=1 if syllabic else 3,
            max_n=3 if syllabic else 6,
            bucket=min(_BUCKETS_PER_WORD * len(kept), _MOST_BUCKETS),
            alpha=0.05,
            sample=1e-4 if total > 100_000 else 0,
            workers=workers,
            seed=seed,
        )
        model.build_vocab_from_freq(kept)
        if progress:
            progress(f"Training on {total:,} words, {len(kept):,} of them distinct, for {epochs} epochs")
        model.train(corpus_file=str(corpus), total_words=total, epochs=epochs)
    return _from_gensim(model.wv)


def load_fasttext(path: Path) -> WordVectors:
    """Read fastText's .bin, or its .vec, which has no subwords. Either may be gzipped."""
    models = require("gensim.models", "train")
    kind = path.name.lower().removesuffix(".gz").rpartition(".")[2]
    if kind not in ("bin", "vec"):
        raise InputError(
            f"{path}: expected issuetree's .npz, or fastText's .bin or .vec. gensim's own files are pickles, which "
            "can run code; convert one with gensim.models.fasttext.save_facebook_model."
        )
    name = str(path.resolve(strict=True))  # never a URL, which gensim would fetch
    try:
        if kind == "bin":
            return _from_gensim(models.fasttext.load_facebook_vectors(name))
        return _from_gensim(models.KeyedVectors.load_word2vec_format(name))
    except (ValueError, EOFError, AssertionError, NotImplementedError, MemoryError, struct.error) as error:
        raise InputError(f"{path}: not a whole, unsupervised fastText model ({error})") from error


def _from_gensim(keyed: Any) -> WordVectors:
    places: dict[str, int] = {}
    for place, word in enumerate(keyed.index_to_key):
        places.setdefault(spelling(word or ""), place)  # of "Paris" and "paris", the commoner stays
    words, vectors = list(places), keyed.vectors[list(places.values())].astype(np.float16)
    if not getattr(keyed, "bucket", 0):
        return WordVectors(words, vectors, Subwords(0, 0, 0), np.zeros(0, np.int64), vectors[:0])
    buckets = np.unique(np.concatenate(keyed.buckets_word)).astype(np.int64)
    subwords = Subwords(keyed.min_n, keyed.max_n, keyed.bucket)
    return WordVectors(words, vectors, subwords, buckets, keyed.vectors_ngrams[buckets].astype(np.float16))
