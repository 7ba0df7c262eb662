"""Rebuild the bundled model and syllable pairs: python -m issuetree.comments.training.bundle DATA

DATA holds comments/train/{kmhas,curse,beep}, comments/threads/comments and streams/{ko_portal,ko_daily}, each as
.jsonl.gz. docs/comment-model.md says where they come from.
"""

import re
import sys
from pathlib import Path
from random import Random

import numpy as np

from issuetree import sources
from issuetree.comments import model, ordinary
from issuetree.comments.training import train_comments
from issuetree.comments.training.corpus import Corpus
from issuetree.comments.training.labels import read_labelled
from issuetree.comments.training.report import table
from issuetree.comments.wordlist import Tier

_OPENING = 1000  # characters of each article
_SENTENCES, _PHRASES, _USES_OF_A_WORD = 2500, 3000, 60
_TWO_SENSES = (
    "새끼 쓰레기 걸레 홍어 한남 보지 자지 벌레 돼지 미친 미쳤 호구 틀니 치매 김치 졸라 씹 시바 장애인 재앙 발광 뒤져"
)
_SENTENCE = re.compile(r"(?<=\. )[가-힣][가-힣\d ,]{8,60}다(?=\.)")


def rebuild(data: Path) -> None:
    narrow = [data / f"comments/train/{name}.jsonl.gz" for name in ("kmhas", "curse")]
    wide = [data / "comments/train/beep.jsonl.gz"]
    streams = (data / f"streams/{name}.jsonl.gz" for name in ("ko_portal", "ko_daily"))
    news = [article.body[:_OPENING] for stream in streams for article in sources.read(stream)]
    labelled = read_labelled(narrow, wide)
    clean = labelled[np.nanmax(labelled.targets, axis=1) == 0].texts
    ordinary.count_pairs(news + 2 * clean, ordinary.BUNDLED)  # twice, as there is far less of it

    neutral = [{"text": text, "label": "clean"} for text in _neutral(news)]
    figures = train_comments(
        [*narrow, neutral],
        model.BUNDLED,
        offensive=wide,
        unlabelled=[data / "comments/threads/comments.jsonl.gz"],
        from_scratch=True,
        on_step=lambda step: print(step, file=sys.stderr),
    )
    print(*table(figures), sep="\n")


def _neutral(news: list[str]) -> list[str]:
    """Plain statements, short phrases, and harmless uses of words with two senses. The labelled sets have few."""
    random = Random(0)
    sentences = sorted({sentence for body in news for sentence in _SENTENCE.findall(body)})
    phrases = [
        sentence.split()[random.randrange(3) :][: random.randint(2, 4)]
        for sentence in random.sample(sentences, _PHRASES)
    ]
    texts = random.sample(sentences, _SENTENCES) + [" ".join(words) for words in phrases if words]
    everything = "\n".join(news)
    for word in _TWO_SENSES.split():
        around = (
            everything[found.start() - 16 : found.end() + 20].split()[1:-1] for found in re.finditer(word, everything)
        )
        uses = sorted({" ".join(words) for words in around if words})
        texts += random.sample(uses, min(len(uses), _USES_OF_A_WORD))
    return [text for text, tier in zip(texts, Corpus.of(texts).gravest, strict=True) if tier < Tier.OFFENSIVE]


if __name__ == "__main__":
    rebuild(Path(sys.argv[1]))
