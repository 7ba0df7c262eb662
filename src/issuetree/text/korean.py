"""Korean words, by Mecab-ko. A compound noun stays one word; its particles and endings are another."""

import re
import threading
from collections import Counter
from functools import cache
from itertools import chain, pairwise
from typing import Any

from issuetree.text.vocabulary import rarities
from issuetree.text.word import FUNCTION, MARK, NAME, NOMINAL, NOUN, NUMBER, VERB, Memo, Word, word_set

_PIECE = re.compile(
    r"((?:[^\W_]|(?<=[A-Za-z0-9])[.,·&-](?=[0-9])|(?<=[A-Za-z])(?:[&-](?=\w)|\.(?=[A-Z]))|(?<=\d)%)+)|(.)"
)
_LONGEST_WORD = 40  # Mecab's time grows faster than the length of an unbroken run
_NOUN_TAGS = frozenset(("NNG", "NNP"))
_NOMINAL_TAGS = _NOUN_TAGS | {"SL", "SH", "SN", "SY", "SC", "SF", "NR", "NNB", "NNBC", "XPN", "XSN", "UNKNOWN"}
_NAME_TAGS = frozenset(("NNP", "SL", "UNKNOWN"))
_CANNOT_END = frozenset(("VV", "VA", "VX", "NNBC", "MM", "IC"))
_NOT_OF_THE_NOUN = word_set("들 님 씨 께 쯤 등 뿐 대로 만큼 끼리 의")
_STOP_WORDS = word_set(
    "기자 특파원 앵커 사진 뉴스 이날 이번 지난해 올해 내년 작년 오늘 내일 어제 오전 오후 최근 현재 당시 이후 이전 "
    "관련 관계자 경우 가운데 정도 이상 이하 때문 가능 대상 자신 다음 지난달 전날 이달 동안 하나 한편 해당 각종 "
    "현지시간 가량 나름 대신 만큼 연합뉴스 뉴시스 뉴스1 하다 되다 있다 없다 않다 같다 대하다 위하다 통하다 따르다 "
    "밝히다 말하다 보다 받다 전하다 수 것 때 중 간 바 측 뒤 안 데"
)
_PARTICLES = word_set("이 가 은 는 을 를 의 에 와 과 도 만 로 으로 에서 서 고 라고 이라고 라는 이라는 며 라며 인")
_NAME_ENDINGS = word_set("이 가 은 의 와 과 도 만 로 나 라 야 요 기 서 인 한 리 고 지")

_tagging = threading.Lock()


def words(text: str) -> list[Word]:
    return list(chain.from_iterable(map(_CHUNKS.__getitem__, text.split())))


def with_whole_names(sentences: list[list[Word]]) -> list[list[Word]]:
    """Mend names whose last syllable looks like a particle, such as 마두로, by how the sentences use them.

    It is one if it takes particles of its own, or if the part before it never occurs in any other way.
    """
    common = rarities("ko")
    stems: Counter[str] = Counter()
    endings: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        stems.update([word.text for word in sentence if word.kind in NOMINAL])
        endings.update(
            [
                (word.text, after.text)
                for word, after in pairwise(sentence)
                if after.text in _NAME_ENDINGS and not after.gap and word.kind in NOMINAL and word.key not in common
            ]
        )
    names = {
        (stem, ending)
        for (stem, ending), count in endings.items()
        if stem + ending in stems or (count >= 3 and count >= 0.9 * stems[stem] and ending not in "이가은의와과")
    }
    return [_joined(sentence, names) for sentence in sentences] if names else sentences


def _joined(sentence: list[Word], names: set[tuple[str, str]]) -> list[Word]:
    joined: list[Word] = []
    for word in sentence:
        if joined and not word.gap and (joined[-1].text, word.text) in names:
            name = joined[-1].text + word.text
            joined[-1] = Word(name, name.lower(), NAME, joined[-1].gap, (name,))
        else:
            joined.append(word)
    return joined


def _chunk(chunk: str) -> tuple[Word, ...]:
    """The words of a run of characters without a space."""
    found: list[Word] = []
    for run, mark in _PIECE.findall(chunk):
        if mark:
            found.append(Word(mark, mark, MARK))
        elif len(run) > _LONGEST_WORD or (found and run in _PARTICLES):  # as after a closing quote
            found.append(Word(run, run, FUNCTION))
        else:
            found += _RUNS[run]
    text, key, kind, _, parts = found[0]
    found[0] = Word(text, key, kind, " ", parts)
    return tuple(found)


def _run(run: str) -> tuple[Word, ...]:
    if run.isascii():
        return (Word(run, run.lower(), NUMBER if run[0].isdigit() else NAME),)
    # At the end of its input Mecab expects no possessive, and would read 여사의 as 여 and 사의.
    possessive = run[-1] == "의" and len(run) > 2
    with _tagging:
        lines = _tagger().parse(run + " 집" * possessive).split("\n")
    rows = [line.split("\t") for line in lines[: -1 - possessive]]
    forms, tags = [row[0] for row in rows], [row[1] for row in rows]
    end = _end_of_noun(forms, tags)
    if not end:
        lemma = _lemma(*rows[0]) if rows else None
        return (Word(run, lemma, VERB) if lemma and lemma not in _STOP_WORDS else Word(run, run, FUNCTION),)
    text, found = "".join(forms[:end]), set(tags[:end])
    parts = tuple([form for form, tag in zip(forms[:end], tags, strict=False) if tag in _NOUN_TAGS])
    if tags[0] in ("SN", "NR") and not any(len(part) > 1 for part in parts):
        kind = NUMBER
    elif not found <= _NOMINAL_TAGS:
        kind, parts = NAME, (text,)
    else:
        parts = tuple([part for part in parts if part not in _STOP_WORDS])
        kind = NAME if found & _NAME_TAGS else NOUN if parts or "SH" in found else FUNCTION
    noun, rest = Word(text, text.lower(), FUNCTION if text in _STOP_WORDS else kind, "", parts), run[len(text) :]
    return (noun, Word(rest, rest, FUNCTION)) if rest else (noun,)


def _end_of_noun(forms: list[str], tags: list[str]) -> int:
    """How many morphemes the noun takes. A sequence that no grammar allows is a name that Mecab doesn't know."""
    end = 0
    for at, (form, tag) in enumerate(zip(forms, tags, strict=True)):
        is_particle = form in _NOT_OF_THE_NOUN or (
            form in ("서", "명의") and at > 0 and tags[at - 1] in ("SN", "NR", "SL")
        )
        if not is_particle and (tag in _NOUN_TAGS or (tag in _NOMINAL_TAGS and at == end)):
            end = at + 1
        elif tag.startswith(("XSV", "XSA", "EP")) or (at == end > 0 and len(form) > 1 and tag[0] == "J"):
            return end
    return len(tags) if len(tags) > 1 and end < len(tags) and tags[-1] in _CANNOT_END else end


def _lemma(form: str, tag: str, expression: str) -> str | None:
    if tag == "XR":
        return form + "하다"
    return (expression.partition("/")[0] or form) + "다" if tag.startswith(("VV", "VA")) else None


@cache
def _tagger() -> Any:
    import mecab_ko

    return mecab_ko.Tagger(r'-O "" -F "%m\t%f[0]\t%f[7]\n" -U "%m\t%f[0]\t\n" -E ""')


_CHUNKS = Memo(_chunk)
_RUNS = Memo(_run)
