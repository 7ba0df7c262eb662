"""Cut a headline down to a label."""

import re

from issuetree.text.language import Language

_WIDTH: dict[Language, int] = {"ko": 30, "zh": 24, "en": 64, "other": 64}
_CLAUSE_END = re.compile(r"…+|\.{2,}|···|‥| [-–—|] |——|[丨｜；;]|(?<=[?!？！]) ")
_CHINESE_PAUSE = re.compile(r"[，：,:]|(?<![A-Za-z0-9]) ")
_DOUBLE_QUOTES = re.compile(r'["“”]')
_NOT_A_STATEMENT = re.compile(r'["“”?？]|‘.{12,}’')
_LOOSE_END = re.compile(r"(?:[ ,，、:：]+(?:a|an|the|to|of|in|on|for|and|as|at|by|with|after|from|over)?)+\Z")
_PAIRS = tuple(zip("‘([《「（", "’)]》」）", strict=True))


def shortened(headline: str, language: Language) -> str:
    """The headline if it is short, else its most factual clause, else as many whole words as fit.

    >>> shortened("“끝까지 책임지겠다”…가온전자, 배터리 결함으로 3만 대 리콜", "ko")
    '가온전자, 배터리 결함으로 3만 대 리콜'
    """
    width = _WIDTH[language]
    text = " ".join(headline[: 8 * width].split())
    if len(text) <= width:
        return text
    clauses = [clause.strip() for clause in _CLAUSE_END.split(text)]
    if language == "zh":
        clauses = [part for clause in clauses for part in _fitting_parts(clause, width)]
    full = [clause for clause in clauses if len(clause) >= width / 2.2]
    text = next((clause for clause in full if not _DOUBLE_QUOTES.match(clause)), full[0] if full else text)
    if len(text) > width * 1.2:
        text = _LOOSE_END.sub("", _whole_words(text, width, language)) + "…"
    return balanced(text)


def is_label_already(headline: str, language: Language) -> bool:
    """Whether it is short, and a statement rather than a quotation or a question."""
    return len(headline) <= _WIDTH[language] and not _NOT_A_STATEMENT.search(headline)


def _fitting_parts(clause: str, width: int) -> list[str]:
    return _CHINESE_PAUSE.split(clause) if len(clause) > width else [clause]


def _whole_words(text: str, width: int, language: Language) -> str:
    if language != "zh":
        return text[: width + 1].rpartition(" ")[0] or text[:width]
    from issuetree.text.chinese import words

    kept = ""
    for word in words(text):
        if len(kept) + len(word.text) > width:
            break
        kept += word.text
    return kept or text[:width]


def balanced(text: str) -> str:
    """Without the quotes and brackets whose other half was cut off."""
    if len(_DOUBLE_QUOTES.findall(text)) % 2:
        text = _DOUBLE_QUOTES.sub("", text)
    for opening, closing in _PAIRS:
        if text.count(opening) > text.count(closing):
            text = "".join(text.rsplit(opening, 1))
        elif text.count(opening) < text.count(closing) and closing != "’":  # which may be an apostrophe
            text = text.replace(closing, "", 1)
    return " ".join(text.split())
