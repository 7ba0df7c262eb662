"""What both published methods do: count an article's words, and start nodes from the top."""

from itertools import chain

import numpy as np
from scipy import sparse

from issuetree.cluster.groups import Floats, Groups, Indices, blank
from issuetree.cluster.rows import TERMS
from issuetree.cluster.sparse import unit_rows
from issuetree.engine.batch import Batch
from issuetree.engine.edit import TreeEdit


def words_of(batch: Batch) -> list[list[str]]:
    return [words for part in batch.slices for words in part.words]


def give_rows(articles: Groups, documents: list[list[str]], words: list[str], terms: Indices, weights: Floats) -> None:
    """Each time a word occurs, it adds its weight to its term. The rows then get unit length."""
    number = {word: place for place, word in enumerate(words)}
    found = np.fromiter(map(number.__getitem__, chain.from_iterable(documents)), np.int64)
    starts = np.cumsum([0, *map(len, documents)])
    sums = sparse.csr_array((weights[found], terms[found], starts), (len(documents), TERMS))
    sums.sum_duplicates()
    articles["row"] = unit_rows(sums.indptr, sums.indices, sums.data)
    articles["norm"] = articles["row"][:, 0] != 0


def add_nodes(edit: TreeEdit, level: int, parents: Indices) -> Indices:
    """Start a node under each of `parents`, and return their ids. They are summed up when the edit finishes."""
    nodes = blank(len(parents))
    nodes["id"], nodes["parent"] = edit.new_ids(len(parents)), parents
    edit.insert(level, nodes)
    return np.asarray(nodes["id"])
