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
from issuetree.comments.training.labels import read_labelled
from issuetree.comments.training.report import table

_OPENING = 1000  # characters of each article
_NEUTRAL_SENTENCES = 4000
_SENTENCE = re.compile(r"(?<=\. )[가-힣][가-힣\d ,]{8,60}다(?=\.)")


def rebuild(data: Path) -> None:
    narrow = [data / f"comments/train/{name}.jsonl.gz" for name in ("kmhas", "curse")]
    wide = [data / "comments/train/beep.jsonl.gz"]
    streams = (data / f"streams/{name}.jsonl.gz" for name in ("ko_portal", "ko_daily"))
    news = [article.body[:_OPENING] for stream in streams for article in sources.read(stream)]
    labelled = read_labelled(narrow, wide)
    clean = labelled[np.nanmax(labelled.targets, axis=1) == 0].texts
    ordinary.count_pairs(news + 2 * clean, ordinary.BUNDLED)  # twice, as there is far less of it

    # The sets are all heated talk, so without these a plain statement of fact is foreign to the model.
    sentences = sorted({sentence for body in news for sentence in _SENTENCE.findall(body)})
    neutral = [{"text": text, "label": "clean"} for text in Random(0).sample(sentences, _NEUTRAL_SENTENCES)]
    figures = train_comments(
        [*narrow, neutral],
        model.BUNDLED,
        offensive=wide,
        unlabelled=[data / "comments/threads/comments.jsonl.gz"],
        from_scratch=True,
        on_step=lambda step: print(step, file=sys.stderr),
    )
    print(*table(figures), sep="\n")


if __name__ == "__main__":
    rebuild(Path(sys.argv[1]))
