"""Syllables that were written jamo by jamo: ㅂㅕㅇ신, 시바ㄹ."""

import re
from collections.abc import Container
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from issuetree.comments import jamo
from issuetree.comments.letters import SHAPE_MARKS
from issuetree.comments.shapes import INVISIBLE

LETTER_AND_JAMO = re.compile("[^ㄱ-ㅣ][ㄱ-ㅣ]+")

_EMOTICON = re.compile("(?:^|(?<=[ㅋㅎㅂㄷ]))[ㅠㅜㅡㅗ]{2,}")
_USUAL_FINALS = "ㄱㄴㄹㅁㅇ"  # other consonants after a syllable are more often initials: 개ㅈ같
_ORPHAN_FINAL = re.compile(f"(?<=[ㅏ-ㅣ])[{_USUAL_FINALS}ㅂㅅㅆ](?![ㄱ-ㅎ])|(?<=[ㅏ-ㅣ])[{_USUAL_FINALS}]")


def rejoined(listed: Container[str], marks: NDArray[np.uint8], found: re.Match[str]) -> str:
    """Compose a run of jamo. The letter before it may take the first as its final."""
    before, run = found[0][0], found[0][1:]
    if not run.strip("ㅋㅎㄷㅉ"):
        return found[0]
    gap_before, *gaps = marks[found.start() : found.end() - 1].tolist()
    cuts = set() if all(gaps) else {at + 1 for at, gap in enumerate(gaps) if gap}  # unless every jamo is set apart
    cuts.update(edge for emoticon in _EMOTICON.finditer(run) for edge in emoticon.span())
    joined = "".join(jamo.compose(run[a:b], INVISIBLE) for a, b in pairwise(sorted({0, len(run), *cuts})))

    # Where an unknown shape took the place of the initial or the vowel, one jamo is left to stand for the syllable.
    joined = _ORPHAN_FINAL.sub(INVISIBLE, joined)
    if len(run) == 2 and joined == run and run[1] in _USUAL_FINALS and gaps[0] in SHAPE_MARKS and run not in listed:
        return before + run[0]

    final, following = joined[0], joined[1:2]
    is_final = final in _USUAL_FINALS and not gap_before and (following == "ㅋ" or not jamo.is_consonant(following))
    if is_final and jamo.is_open(before) and before + final not in listed:
        return jamo.syllable(*jamo.parts(before)[:2], final) + INVISIBLE + joined[1:]
    return before + joined
