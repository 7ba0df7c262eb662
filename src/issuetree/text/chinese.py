"""Chinese words, by jieba. Traditional text is segmented as Simplified and keeps its own characters."""

import re

from issuetree.text.script import simplified
from issuetree.text.word import ADJECTIVE, FUNCTION, MARK, NAME, NOUN, NUMBER, VERB, Memo, Word, word_set

_LETTER = re.compile(r"[^\W_丨]")
_TWO_COUNTRIES = re.compile("[中美俄][美俄乌日韩朝欧非拉巴伊印法德英澳越菲泰阿]|巴以|印巴|以伊|伊以|朝韩")
_NAME_TAGS = word_set("nr nrt nrfg ns nt nz eng x j")
_NOUN_TAGS = word_set("n ng vn an l i s")
_STOP_WORDS = word_set(
    "记者 报道 消息 日电 表示 指出 认为 介绍 进行 没有 可以 能够 成为 作为 包括 相关 有关 方面 情况 时间 据悉 "
    "目前 当地 已经 需要 可能 应该 开始 通过 其中 是否 编辑 中新网 中新社 新华社 显示 强调 进一步 时候 出现 继续"
)


def words(text: str) -> list[Word]:
    import rjieba

    folded = simplified(text)
    found = list(map(_TAGGED.__getitem__, rjieba.tag(folded)))
    if _TWO_COUNTRIES.search(folded):
        found = _with_pairs_of_countries(found)
    if folded != text:
        at = 0
        for index, word in enumerate(found):
            found[index] = word._replace(text=text[at : at + len(word.text)])
            at += len(word.text)
    return found


def _with_pairs_of_countries(words: list[Word]) -> list[Word]:
    """jieba cuts 中美 into a preposition and a name."""
    joined: list[Word] = []
    for word in words:
        if joined and _TWO_COUNTRIES.fullmatch(pair := joined[-1].text + word.text):
            joined[-1] = Word(pair, pair, NAME)
        else:
            joined.append(word)
    return joined


def _word(tagged: tuple[str, str]) -> Word:
    text, tag = tagged
    if not _LETTER.search(text):
        kind = MARK
    elif tag in ("m", "mq") or text[0].isdigit():
        kind = NUMBER
    elif text in _STOP_WORDS:
        kind = FUNCTION
    elif tag in _NAME_TAGS:
        kind = NAME
    elif tag in _NOUN_TAGS:
        kind = NOUN
    elif len(text) > 1 and tag[0] in "vab":
        kind = VERB if tag[0] == "v" else ADJECTIVE
    else:
        kind = FUNCTION
    return Word(text, text.lower(), kind)


_TAGGED = Memo(_word)
