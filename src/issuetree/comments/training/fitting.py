"""Fit the network's three parts: the CNN, the n-gram companion, and the blend that calibrates them."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import optimize, sparse
from sklearn.linear_model import LogisticRegression
from torch import nn

from issuetree.comments.features import GRAM_BUCKETS
from issuetree.comments.training.corpus import COPIES, Corpus
from issuetree.comments.training.network import LENGTH_POWER, LINES, WIDTH, Network
from issuetree.comments.wordlist import Tier

_BATCH = 96
_HEAVIEST_SET = 2.5
_DISGUISED_SHARE = 0.3
_OTHER_LINE_WEIGHT = 0.3
_COMPANION_C = 0.25
_BLEND_STIFFNESS = 10.0  # keeps the blend near its start when few comments are held out


def set_weights(sets: NDArray[np.str_]) -> NDArray[np.float32]:
    """A weight for each comment, so that a small set is not drowned by a large one."""
    _, which, sizes = np.unique(sets, return_inverse=True, return_counts=True)
    weights = np.minimum(np.sqrt(sizes.max() / sizes), _HEAVIEST_SET)[which]
    return (weights / weights.mean()).astype(np.float32)


def fit_cnn(
    network: Network,
    corpus: Corpus,
    targets: NDArray[np.float32],
    weights: NDArray[np.float32],
    comments: NDArray[np.intp],
    *,
    epochs: int,
    rate: float,
    pretrained: tuple[NDArray[np.float32], NDArray[np.float32]] | None,
    seed: int,
    on_epoch: Callable[[int], None],
) -> None:
    """The corpus holds the comments, then whole disguised copies of them. Only those in `comments` are learnt."""
    if pretrained:
        pairs, syllables = map(torch.from_numpy, pretrained)
        network.syllables.weight.data = 0.7 * syllables[:, :WIDTH].contiguous()
        projection = nn.Linear(pairs.shape[1], WIDTH, bias=False)
        projection.weight.data *= 2
        network.words = nn.Sequential(nn.Embedding.from_pretrained(pairs), projection)
    random = np.random.default_rng(seed)
    batches = -(-len(comments) // _BATCH)
    optimiser = torch.optim.AdamW(
        [p for p in network.parameters() if p.requires_grad], rate, weight_decay=0.1, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: float(np.interp((step + 0.5) / (epochs * batches), [0, 0.15, 1], [0, 1, 0]))
    )
    known, labels = torch.from_numpy(~np.isnan(targets) * weights[:, None]), torch.from_numpy(np.nan_to_num(targets))
    network.train()
    for epoch in range(epochs):
        on_epoch(epoch)
        copy = random.integers(1, len(COPIES) + 1, len(comments)) * (random.random(len(comments)) < _DISGUISED_SHARE)
        chosen = comments + len(targets) * copy
        by_length = chosen[np.argsort(corpus.lengths[chosen] * random.uniform(0.85, 1.15, len(chosen)))]
        parts = np.array_split(by_length, batches)
        for number in random.permutation(batches):
            rows = parts[number] % len(targets)
            logits = network.cnn(torch.from_numpy(corpus.batch(parts[number]).letters))
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(logits, labels[rows], known[rows]).backward()
            optimiser.step()
            schedule.step()
    if pretrained:
        network.words = nn.Embedding.from_pretrained(projection(pairs).detach())
    network.eval()


def fit_companion(
    network: Network,
    corpus: Corpus,
    targets: NDArray[np.float32],
    weights: NDArray[np.float32],
    comments: NDArray[np.intp],
) -> None:
    """Logistic regression on n-grams scaled by their naive Bayes ratios (Wang and Manning, 2012).

    Each line also learns from comments that are labelled only for the other, at less weight and with an intercept of
    their own. What the companion knows already comes in as one more feature.
    """
    grams = corpus.rows.grams[:-1]
    bounds = np.append(corpus.starts, len(grams)) * grams.shape[1]
    counts = sparse.csr_matrix((np.ones(grams.size), grams.ravel(), bounds), shape=(len(corpus.starts), GRAM_BUCKETS))
    rows = np.concatenate([comments + copy * len(targets) for copy in range(1 + len(COPIES))])
    counts = counts[rows]
    counts.sum_duplicates()
    weights, targets = weights[rows % len(targets)], targets[rows % len(targets)]
    copy_weights = np.where(np.arange(len(rows)) < len(comments), 1 - _DISGUISED_SHARE, _DISGUISED_SHARE / len(COPIES))

    either = np.nanmax(targets, axis=1)
    bad, good = (counts.sign().T @ (copy_weights * (either == label)) + 1 for label in (1, 0))
    used = np.flatnonzero(bad + good > 3.1)  # in two comments or more
    ratios = np.abs(np.log(bad[used] / bad[used].sum() / (good[used] / good[used].sum()))) + 0.4
    counts = sparse.diags(corpus.lengths[rows] ** -LENGTH_POWER) @ counts
    scaled = counts[:, used] @ sparse.diags(ratios)

    table, biases = network.grams.weight.numpy(), network.gram_bias.numpy()
    for line in range(LINES):
        borrowed = np.isnan(targets[:, line])
        if borrowed.all():
            continue
        before = counts @ table[:, line] + biases[line]
        design = sparse.hstack([scaled, np.column_stack([before, 3.0 * borrowed])], format="csr")
        regression = LogisticRegression(
            C=_COMPANION_C, solver="liblinear", dual=True, tol=0.1, intercept_scaling=3, max_iter=1000, random_state=0
        )
        regression.fit(
            design,
            np.where(borrowed, either, targets[:, line]),
            weights * copy_weights * np.where(borrowed, _OTHER_LINE_WEIGHT, 1),
        )
        *learnt, kept, _ = regression.coef_[0]
        table[:, line] *= kept
        table[used, line] += ratios * learnt
        biases[line] = kept * biases[line] + regression.intercept_[0]


def fit_blend(
    network: Network,
    corpus: Corpus,
    targets: NDArray[np.float32],
    weights: NDArray[np.float32],
    comments: NDArray[np.intp],
) -> None:
    """Platt scaling, on comments that neither part has learnt and that the word list doesn't settle."""
    comments = comments[np.argsort(corpus.lengths[comments])]
    parts = []
    with torch.no_grad():
        for batch in np.array_split(comments, -(-len(comments) // _BATCH)):
            letters, grams = map(torch.from_numpy, corpus.batch(batch))
            cnn = network.cnn(letters)
            parts.append(torch.stack([cnn, network.companion(letters, grams), torch.ones_like(cnn)], 1).numpy())
    logits, blend = np.concatenate(parts).astype(np.float64), network.blend.numpy()
    for line, tier in enumerate((Tier.ABUSIVE, Tier.OFFENSIVE)):
        usable = ~np.isnan(targets[comments, line]) & (corpus.gravest[comments] < tier)
        signed = logits[usable, :, line] * (2 * targets[comments[usable], line, None] - 1)
        start = blend[:, line].astype(np.float64)
        blend[:, line] = optimize.minimize(_blend_loss, start, (signed, weights[comments[usable]], start)).x


def _blend_loss(
    blend: NDArray[np.float64], signed: NDArray[np.float64], weights: NDArray[np.float32], start: NDArray[np.float64]
) -> float:
    return float(weights @ np.logaddexp(0, -signed @ blend) + _BLEND_STIFFNESS * ((blend - start) ** 2).sum())
