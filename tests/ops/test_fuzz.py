"""Our own parsers, on text that is nearly right. They give a sound result or an InputError, and nothing else."""

import os
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta, timezone

from hypothesis import given, settings
from hypothesis import strategies as st

import issuetree
from issuetree import InputError
from issuetree.comments import jamo
from issuetree.sources import columns
from issuetree.sources.dates import parse_date
from issuetree.text.sentences import sentences

fuzzed = settings(derandomize=True, deadline=None, max_examples=int(os.environ.get("FUZZ_EXAMPLES", 100)))


def pieces(*known, size=12):
    odd = st.characters(exclude_categories=()) | st.sampled_from("\0\n\t \u200d\u3000\ufeff²٣１")
    return st.lists(st.sampled_from(known) | st.sampled_from(known) | odd, max_size=size).map("".join)


DATE_PIECES = (
    "2026 2026 1600 9998 0000 03 03 3 02 2 12 24 29 31 60 99 20260302 1772400000 09:00 23:59:60 24:00 +09:00 -2359 "
    "년 월 일 오후 오전 시 분 年 月 日 下午 点 Mar Mon, pm a.m. KST CST ET Z T th . . - - / : , ( ) 입력 수정 e9"
)
DATES = pieces(*DATE_PIECES.split(), " ", " ", " ", "2026-03-02", "2026.03.02 ", "2 Mar 2026 ", "03/02/26")
SPELLINGS = [
    "{m:%Y-%m-%dT%H:%M}",
    "{m:%Y.%m.%d %H:%M}",
    "{m:%Y%m%d%H%M}",
    "기사입력 {m:%Y.%m.%d.} {korean} {hour}:{m:%M}",
    "{m.year}년 {m.month}월 {m.day}일 {korean} {hour}시 {m.minute}분",
    "{m.year}年{m.month}月{m.day}日 {m:%H:%M}",
    "{m:%a, %d %b %Y %H:%M:%S}",
    "{m:%B} {m.day}, {m.year} at {hour}:{m:%M %p}",
]
MOMENTS = st.datetimes(datetime(1900, 1, 1), datetime(2099, 12, 31)).map(lambda m: m.replace(second=0, microsecond=0))


@fuzzed
@given(MOMENTS, st.sampled_from(SPELLINGS))
def test_a_date_reads_back_in_every_spelling(moment, spelling):
    text = spelling.format(m=moment, hour=moment.hour % 12 or 12, korean="오후" if moment.hour > 11 else "오전")
    assert parse_date(text) == moment


@fuzzed
@given(MOMENTS, st.integers(-48, 56), st.sampled_from(["%a, %d %b %Y %H:%M:%S %z", "%Y/%m/%d %H:%M GMT%z"]))
def test_an_offset_reads_back(moment, quarters, spelling):
    moment = moment.replace(tzinfo=timezone(timedelta(minutes=15 * quarters)))
    assert parse_date(f"{moment:{spelling}}").isoformat() == moment.isoformat()


@fuzzed
@given(DATES)
def test_a_date_that_is_read_can_be_stored_and_read_again(text):
    try:
        moment = parse_date(text)
    except InputError:
        return
    assert parse_date(moment.isoformat()).timestamp() == moment.timestamp()


@fuzzed
@given(pieces(*"다요며好a3..!?。“”\"'()「」  ", "Mr", "U.S", "The", "...", "\r\n", size=30))
def test_sentences_hold_all_of_the_text_and_no_more(text):
    found = sentences(text)
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())


NAMES = st.sampled_from(["id", "Title", "본문", "published", "time", "URL", "source", "data", "1", ""]) | pieces("date")
CELLS = DATES | pieces("The council met. ", "금리 인상", "<b>", "&amp;", "https://example.com/", "=1+1")
VALUES = st.recursive(
    CELLS | st.none() | st.booleans() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=2),
    max_leaves=3,
)


def assert_fit_to_store(article):
    text = f"{article.id}{article.title}{article.body}{article.source}{article.url}{article.keywords}{article.extra}"
    assert b"\0" not in text.encode()
    assert article.id != "" and unicodedata.is_normalized("NFC", article.title)
    assert article.published is None or article.published.utcoffset() is not None


@fuzzed
@given(st.lists(st.dictionaries(NAMES, VALUES, min_size=1, max_size=5), min_size=1, max_size=3))
def test_any_columns_give_articles_or_a_reason(rows):
    problems = []
    try:
        articles = list(issuetree.read(rows, on_problem=problems.append))
    except InputError:
        return
    assert len(articles) + sum(problem.rejected for problem in problems) <= len(rows)
    for article in articles:
        assert_fit_to_store(article)


@fuzzed
@given(pieces("title", "body", "date", "A long enough headline", "2026-03-02", *',,;\t"\n\n\r', size=40))
def test_any_table_gives_articles_or_a_reason(text):
    content = text.encode(errors="surrogatepass")
    with suppress(InputError):
        for article in issuetree.read(content, format="csv", on_problem=lambda _: None):
            assert_fit_to_store(article)


@fuzzed
@given(st.sampled_from(sorted(columns.CANDIDATES["title"])), st.sampled_from(["{}", " {} ", "_{}_", "{} (main)"]))
def test_a_column_is_found_however_it_is_dressed(name, dress):
    dressed = dress.format(name).upper()
    assert columns.find_column(["other", dressed], columns.CANDIDATES["title"]) == dressed


@fuzzed
@given(st.text(st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3), max_size=6))
def test_syllables_come_apart_as_unicode_says_and_go_together_again(word):
    for letter in word:
        names = [unicodedata.name(part).split()[-1] for part in "".join(jamo.parts(letter))]
        assert names == [unicodedata.name(part).split()[-1] for part in unicodedata.normalize("NFD", letter)]
    if not any(jamo.parts(letter)[2] == "ㅋ" for letter in word):  # a final ㅋ is taken for laughter
        assert jamo.compose("".join(part for letter in word for part in jamo.parts(letter))) == word


JAMO = pieces(*jamo.INITIALS, *jamo.MEDIALS, *jamo.FINALS, *"시발1^ tlq", "\u1100", "\u1161", size=20)


@fuzzed
@given(JAMO)
def test_composing_keeps_every_position(text):
    assert len(jamo.compose(text, "_")) == len(text)


@fuzzed
@given(st.lists(JAMO, min_size=1, max_size=3))
def test_any_jamo_get_a_verdict_with_spans_inside_the_text(texts):
    checks = issuetree.check_comments(texts, explain=True)
    assert len(checks) == len(texts)
    for check in checks:
        assert check.score is None or 0 <= check.score <= 1
        assert all(check.text[span.start : span.end] == span.text != "" for span in check.spans)
