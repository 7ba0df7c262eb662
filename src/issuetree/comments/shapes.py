"""What single characters stand for: other forms of a letter, and shapes that pass for jamo."""

import unicodedata

from issuetree.comments.jamo import INITIALS, MEDIALS, compose

INVISIBLE = "\0"


def _by_shape(shapes: dict[str, str]) -> dict[str, str]:
    return {shape: jamo for jamo, alike in shapes.items() for shape in alike.split()}


CONSONANT_SHAPES = _by_shape(
    {
        "ㄱ": "7 フ ヿ ┐ ┓ ¬ ⌝ ⅂ ヲ",
        "ㄲ": "77 刀 TT π",
        "ㄴ": "L └ ┗ ∟ ⌞ レ し 乚 ∠",
        "ㄷ": "C ⊂ 匚 ⊏ [ с С",
        "ㄹ": "2 己 乙 已 Z ƨ 弓",
        "ㅁ": "口 □ ロ ■ ◻ ⬜ 囗",
        "ㅂ": "日 廿 甘 ∀ ヒ 巳 曰 н",
        "ㅅ": "^ A 人 入 八 ∧ Λ λ ʌ Ʌ へ ヘ 乂 亼 Л л ⋀ /\\",
        "ㅆ": "^^ AA 从 人人 ∧∧ ΛΛ λλ ʌʌ M ₩",
        "ㅇ": "O o 0 ○ ◯ 〇 ⭕ ● ο Ο о О @ ◎",
        "ㅈ": "ス 又 ヌ 天 不 久",
        "ㅊ": "大 太 六 夫",
        "ㅋ": "ヨ ∃",
        "ㅌ": "E ∈ ε Е Ε €",
        "ㅍ": "Ⅱ 立 亚 Π П",
        "ㅎ": "ô ō 古",
    }
)
VOWEL_SHAPES = _by_shape(
    {
        "ㅏ": "r ト 卜 ├ ┣ ⊢ |- Ͱ",
        "ㅐ": "H Н Η 片",
        "ㅑ": "F ╞ ⊨",
        "ㅓ": "┤ ┫ ⊣ -|",
        "ㅕ": "╡ ∃ ヨ =| ⫤ ╣",
        "ㅗ": "⊥ ┴ ┻ 丄 上",
        "ㅛ": "╨ ⫫",
        "ㅜ": "T ┬ ┳ 丅 丁 ⊤",
        "ㅠ": "π ╥",
        "ㅡ": "一 ─ ━ ー _",
        "ㅣ": "1 l I i | ! / 丨 │ ┃ ∣ ǀ ¦ І і Ι ι ❗ ❕ ノ",
    }
)
ASCII_SYLLABLES = {"7H", "Al", "A1"}  # other pairs of letters and digits are themselves: AI, 71, 01
# Pictures and Chinese characters that are read aloud in place of a syllable.
_READINGS = _by_shape(
    {"개": "🐶 🐕 🐩 🦮", "새": "🐦 🐤", "발": "🦶 👣", "씨": "🌱", "ㅗ": "🖕", "좆": "🌶", "똥": "💩"}
)
SOUNDS = _by_shape(
    {"개": "犬 狗", "발": "發 足", "병": "病 兵", "신": "神 身 新", "년": "年", "시": "詩 市 時", "씨": "氏"}
)

_FILLERS = "\u115f\u1160\u3164\uffa0\u2800"  # letters and symbols that are drawn as nothing
_KEPT_SHAPES = {*CONSONANT_SHAPES, *VOWEL_SHAPES}


def plain(character: str) -> str:
    """The one plain character for a wide, circled, accented or conjoining one, or INVISIBLE.

    >>> [plain(character) for character in "Ａé㉦㈛ᆫ🐶"]
    ['A', 'e', 'ㅅ', '하', 'ㄴ', '개']
    """
    if character.isspace():
        return " "
    if character in _FILLERS or unicodedata.category(character) in ("Cf", "Cc", "Cs", "Mn", "Me"):
        return INVISIBLE
    if "ㄱ" <= character <= "ㅣ" or "가" <= character <= "힣" or character in _KEPT_SHAPES:
        return character
    if character in _READINGS:
        return _READINGS[character]
    pieces = [_stand_alone(piece) for piece in unicodedata.normalize("NFKD", character).strip("() ")]
    if len(pieces) > 1 and pieces[0] in INITIALS and pieces[1] in MEDIALS:
        return compose("".join(pieces))[0]
    return pieces[0] if pieces and not unicodedata.combining(pieces[0]) else character


def _stand_alone(piece: str) -> str:
    if "\u1100" <= piece <= "\u11ff":
        try:
            return unicodedata.lookup("HANGUL LETTER " + unicodedata.name(piece).split(" ", 2)[2])
        except KeyError:
            pass  # an archaic jamo
    return piece
