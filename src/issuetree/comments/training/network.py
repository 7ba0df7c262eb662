"""The model, defined once: a jamo CNN with a word channel, and a linear n-gram companion."""

import torch
from torch import Tensor, nn

from issuetree.comments import features

LINES = 2  # the outputs: abusive, and offensive or worse
WIDTH, FILTERS, KERNEL = 64, 128, 3
LENGTH_POWER = 0.4  # the companion's sum is divided by the length to this power
CNN_SHARE, COMPANION_SHARE = 0.4, 0.8  # of the final logit, before calibration

_SYLLABLE_DROPOUT, _CHANNEL_DROPOUT, _POOLED_DROPOUT = 0.2, 0.15, 0.4


def _fixed_table(rows: int, columns: int) -> nn.Embedding:
    return nn.Embedding.from_pretrained(torch.zeros(rows, columns))


class Network(nn.Module):
    """A syllable is the sum of its jamo's embeddings, so a respelling lands near the word that it stands for."""

    def __init__(self) -> None:
        super().__init__()
        self.jamo = nn.Embedding(features.ALPHABET_SIZE, WIDTH, padding_idx=0)
        self.context = nn.Embedding(features.CONTEXT_SIZE, WIDTH, padding_idx=0)
        self.syllables = nn.Embedding(features.SYLLABLE_BUCKETS, WIDTH, padding_idx=0)
        self.words: nn.Module = _fixed_table(features.PAIR_BUCKETS, WIDTH)
        self.convolution = nn.Linear(KERNEL * WIDTH, FILTERS)  # over shifted copies, which is quicker than Conv1d
        self.shared = nn.Linear(2 * FILTERS, 1)  # how bad, whichever line is drawn
        self.lines = nn.Linear(2 * FILTERS, LINES)
        self.grams = _fixed_table(features.GRAM_BUCKETS, LINES)
        self.gram_bias = nn.Parameter(torch.zeros(LINES), requires_grad=False)
        self.blend = nn.Parameter(
            torch.tensor([[CNN_SHARE], [COMPANION_SHARE], [0.0]]).repeat(1, LINES), requires_grad=False
        )
        for table in (self.jamo, self.context, self.syllables):
            table.weight.data *= 0.1

    def forward(self, letters: Tensor, grams: Tensor) -> Tensor:
        cnn, companion, bias = self.blend
        return cnn * self.cnn(letters) + companion * self.companion(letters, grams) + bias

    def cnn(self, letters: Tensor) -> Tensor:
        initial, medial, final, context, syllable, pair = letters.unbind(-1)
        present = (initial > 0).unsqueeze(-1).float()
        if self.training:  # so that the jamo alone can carry a word
            syllable, pair = (ids * (torch.rand(ids.shape) > _SYLLABLE_DROPOUT) for ids in (syllable, pair))
        embedded = self.jamo(initial) + self.jamo(medial) + self.jamo(final) + self.context(context)
        embedded = embedded + self.syllables(syllable) + self.words(pair)
        if self.training:
            embedded = embedded * nn.functional.dropout(torch.ones(len(letters), 1, WIDTH), _CHANNEL_DROPOUT)
        wide = nn.functional.pad(embedded, (0, 0, KERNEL // 2, KERNEL // 2))
        windows = torch.cat([wide[:, shift : shift + 1 - KERNEL or None] for shift in range(KERNEL)], -1)
        found = self.convolution(windows).relu() * present
        pooled = torch.cat([found.amax(1), found.sum(1) / (4 * present.sum(1).sqrt())], -1)
        if self.training:
            pooled = nn.functional.dropout(pooled, _POOLED_DROPOUT)
        return self.shared(pooled) + self.lines(pooled) / 2

    def companion(self, letters: Tensor, grams: Tensor) -> Tensor:
        length = (letters[..., 0] > 0).float().sum(1, keepdim=True)
        return self.grams(grams.flatten(1)).sum(1) / length**LENGTH_POWER + self.gram_bias
