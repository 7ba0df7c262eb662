"""Disguise words, to augment the training data and to measure what each kind of disguise costs.

Where a kind has substitutions to choose from, there are two sets with nothing in common: SEEN for training and
UNSEEN for measuring.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from issuetree.comments.jamo import COMPOUNDS, KEYBOARD, is_syllable, parts, syllable

WORD = re.compile("[가-힣]{2,3}")  # as long as the words that get disguised


@dataclass(frozen=True)
class Substitutions:
    spaces: tuple[str, ...]
    digits: str
    symbols: str
    invisible: str
    shapes: dict[str, tuple[str, ...]]
    sounds: dict[str, str]  # a jamo and those that may replace it
    finals: str  # added to an open syllable
    stretches: tuple[int, ...]


def _shapes(table: str) -> dict[str, tuple[str, ...]]:
    return {jamo: tuple(shapes) for jamo, *shapes in map(str.split, table.split(";"))}


def _sounds(table: str) -> dict[str, str]:
    return {group[0]: group[1:] for group in table.split()}


SEEN = Substitutions(
    spaces=(" ",),
    digits="1245",
    symbols=".,*-_!",
    invisible="\u200b\u00ad",
    shapes=_shapes(
        "ㄱ 7; ㄴ L ⌊; ㄷ C; ㄹ 2; ㅁ 口; ㅅ ^ ⛺; ㅆ ^^; ㅇ O 🟢; ㅈ ス; ㅌ E; ㅏ r ꜔; ㅐ H; ㅣ 1 l ▍; ㅜ T"
    ),
    sounds=_sounds("ㄱㄲ ㄷㄸ ㅂㅃ ㅅㅆ ㅈㅉ ㅆㅅ ㅏㅑ ㅓㅕ ㅐㅔ ㅔㅐ ㅗㅛ ㅣㅢ"),
    finals="ㅅㅇ",
    stretches=(1,),
)
UNSEEN = Substitutions(
    spaces=("  ", "\u3000", "\u00a0"),
    digits="036789",
    symbols="@#~/+♥★·😀",
    invisible="\u200c\u200d\u2060\ufeff\u3164",
    shapes=_shapes(
        "ㄱ フ ᒣ; ㄲ 77; ㄴ ∟ ᒪ; ㄷ ⊂; ㄹ 己; ㅁ □ 🔲; ㅂ 日 ᗌ; ㅅ 人 ∧ 🔺; ㅆ 从; ㅇ 0 ⭕; ㅈ 又; ㅊ 大; ㅌ ∈; ㅍ 立; "
        "ㅏ ト ├; ㅓ ┤; ㅗ ⊥; ㅜ ┬; ㅡ 一; ㅣ | I ❗ 📍"
    ),
    sounds=_sounds("ㄱㅋ ㄲㅋㄱ ㄷㅌ ㄸㅌ ㅂㅍ ㅈㅊ ㅉㅊ ㅊㅉ ㅏㅘ ㅓㅝ ㅕㅓ ㅐㅒㅙ ㅔㅖㅞ ㅜㅠ ㅣㅟ ㅡㅜ"),
    finals="ㄱㅂ",
    stretches=(2, 3),
)

_KEYS = {jamo: key for key, jamo in KEYBOARD.items()}
_KEYS |= {compound: _KEYS[pair[0]] + _KEYS[pair[1]] for pair, compound in COMPOUNDS.items()}
_HELD = dict(zip("ㅑㅘㅕㅝㅒㅙㅖㅞㅚㅛㅠㅟㅢ", "ㅏㅏㅓㅓㅐㅐㅔㅔㅔㅗㅜㅣㅣ", strict=True))

Disguise = Callable[[str, Substitutions, Random], str]


def _each(word: str, change: Callable[[str], str]) -> str:
    return "".join(change(letter) if is_syllable(letter) else letter for letter in word)


def _one(word: str, random: Random, options: Callable[[str], list[str]]) -> str:
    """Replace one syllable by one of its options."""
    choices = [(at, option) for at, letter in enumerate(word) if is_syllable(letter) for option in options(letter)]
    if not choices:
        return word
    at, option = random.choice(choices)
    return word[:at] + option + word[at + 1 :]


def _look_alike(word: str, using: Substitutions, random: Random) -> str:
    def options(letter: str) -> list[str]:
        jamo = parts(letter)
        return [
            "".join([*jamo[:at], shape, *jamo[at + 1 :]]) for at in range(3) for shape in using.shapes.get(jamo[at], ())
        ]

    return _one(word, random, options)


def _respelled(word: str, using: Substitutions, random: Random) -> str:
    def options(letter: str) -> list[str]:
        initial, medial, final = parts(letter)
        return [
            *(syllable(other, medial, final) for other in using.sounds.get(initial, "")),
            *(syllable(initial, other, final) for other in using.sounds.get(medial, "")),
            *([] if final else [syllable(initial, medial, random.choice(using.finals))]),
        ]

    return _one(word, random, options)


def _stretched(word: str, using: Substitutions, random: Random) -> str:
    def options(letter: str) -> list[str]:
        initial, medial, final = parts(letter)
        held = _HELD.get(medial, medial)
        echoes = syllable("ㅇ", held) * (random.choice(using.stretches) - 1)
        return [syllable(initial, medial) + echoes + syllable("ㅇ", held, final)]

    return _one(word, random, options)


KINDS: dict[str, Disguise] = {
    "spaces": lambda word, using, random: random.choice(using.spaces).join(word),
    "digits": lambda word, using, random: random.choice(using.digits).join(word),
    "symbols": lambda word, using, random: random.choice(using.symbols).join(word),
    "invisible": lambda word, using, random: random.choice(using.invisible).join(word),
    "consonants": lambda word, *_: _each(word, lambda letter: parts(letter)[0]),
    "split jamo": lambda word, *_: _each(word, lambda letter: "".join(parts(letter))),
    "keyboard": lambda word, *_: _each(word, lambda letter: "".join(_KEYS[jamo] for jamo in parts(letter) if jamo)),
    "look-alikes": _look_alike,
    "stretched": _stretched,
    "respelled": _respelled,
}


def disguised(text: str, spans: Iterable[tuple[int, int]], kind: str, using: Substitutions, random: Random) -> str:
    """The text with each span disguised. Spans that overlap an earlier one are left alone."""
    pieces, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            pieces += [text[done:start], KINDS[kind](text[start:end], using, random)]
            done = end
    return "".join(pieces) + text[done:]
