"""How far a letter is from a syllable that it might stand for."""

import numpy as np
from numpy.typing import NDArray

from issuetree.comments.jamo import FINALS, FIRST_SYLLABLE, INITIALS, MEDIALS, SYLLABLE_COUNT, all_parts

NEAR_INITIALS = ("ㄱㄲㅋ", "ㄷㄸㅌ", "ㅂㅃㅍ", "ㅅㅆ", "ㅈㅉㅊ")
NEAR_MEDIALS = ("ㅏㅑㅘ", "ㅓㅕㅝ", "ㅐㅔㅒㅖㅙㅞㅚ", "ㅗㅛ", "ㅜㅠ", "ㅣㅟㅢ")
NEAR_FINALS = ("ㄱㄲㅋㄳㄺ", "ㄴㄵㄶ", "ㄷㅅㅆㅈㅊㅌㅎ", "ㄹㄼㄽㄾㅀ", "ㅁㄻ", "ㅂㅍㅄㄿ")

NEAR, LONE_JAMO, FINAL_ADDED_OR_LOST, FAR, UNRELATED = 1, 2, 2, 3, 40


def sound_classes(jamo: str | tuple[str, ...], groups: tuple[str, ...]) -> NDArray[np.intp]:
    """For each jamo, the index of the first one that sounds nearly the same."""
    return np.array([jamo.index(next((group[0] for group in groups if one and one in group), one)) for one in jamo])


def _distances(jamo: str | tuple[str, ...], groups: tuple[str, ...], otherwise: int) -> NDArray[np.uint8]:
    classes = sound_classes(jamo, groups)
    distances = np.where(classes[:, None] == classes, NEAR, otherwise).astype(np.uint8)
    np.fill_diagonal(distances, 0)
    return distances


def distances(letters: NDArray[np.uint32], targets: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """A matrix with a row for each letter and a column for each target."""
    tables = [
        _distances(INITIALS, NEAR_INITIALS, UNRELATED),
        _distances(MEDIALS, NEAR_MEDIALS, FAR),
        _distances(FINALS, NEAR_FINALS, FAR),
    ]
    tables[2][0, 1:] = tables[2][1:, 0] = FINAL_ADDED_OR_LOST
    rows, columns = (np.flatnonzero(codes - FIRST_SYLLABLE < SYLLABLE_COUNT) for codes in (letters, targets))
    row_parts = [part[letters[rows] - FIRST_SYLLABLE] for part in all_parts()]
    column_parts = [part[targets[columns] - FIRST_SYLLABLE] for part in all_parts()]

    to_syllables = np.full((len(letters), len(columns)), UNRELATED, np.uint8)
    to_syllables[rows] = sum(table[:, b][a] for table, a, b in zip(tables, row_parts, column_parts, strict=True))
    for index, initial in enumerate(INITIALS):
        is_same = (column_parts[0] == index) | ((initial == "ㅆ") & (column_parts[0] == INITIALS.index("ㅅ")))
        if initial != "ㅋ":  # laughter
            to_syllables[letters == ord(initial)] = np.where(is_same, LONE_JAMO, UNRELATED)
    for index, medial in enumerate(MEDIALS):
        to_syllables[letters == ord(medial)] = np.where(column_parts[1] == index, LONE_JAMO, UNRELATED)

    result = np.full((len(letters), len(targets)), UNRELATED, np.uint8)
    result[:, columns] = to_syllables
    result[letters[:, None] == targets] = 0
    return result
