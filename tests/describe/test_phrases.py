import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from issuetree import InputError, Lexicon, LimitError, keywords

EN = (
    "PORTSEA (Wire) - Mara Quill opened the tidal barrier on Monday. The tidal barrier will shield the old harbour "
    "from storm surges, Quill said. Engineers tested the tidal barrier against storm surges for a year. "
    "Quill thanked the engineers. (Reporting by Ann Writer)"
)
KO = (
    "(가온=가온뉴스) 홍길동 기자 = 가온전자가 배터리 결함을 이유로 노트북 리콜을 시작했다. 배터리 결함은 화재로 이어질 "
    "수 있다. 가온전자는 배터리 결함이 확인된 노트북을 교환한다. hong@example.com"
)
ZH = "青嵐港啟用自動化碼頭。自動化碼頭提高了貨物吞吐量。專家說，貨物吞吐量還會增長。責任編輯：李四"


def test_names_and_noun_phrases_stay_whole():
    found = keywords(EN, 4)
    assert found[0] == "tidal barrier"
    assert {"Mara Quill", "storm surges"} <= set(found)
    assert not {"Quill", "barrier", "Ann Writer", "Wire", "PORTSEA"} & set(keywords(EN, 30))


def test_korean_phrases_have_no_particles_or_bylines():
    assert set(keywords(KO, 2)) == {"배터리 결함", "가온전자"}
    assert "홍길동" not in " ".join(keywords(KO, 30))
    assert keywords(unicodedata.normalize("NFD", KO)) == keywords(KO)


def test_traditional_chinese_stays_traditional():
    assert set(keywords(ZH, 2)) == {"自動化碼頭", "貨物吞吐量"}


def test_published_scoring_chains_keywords():
    found = keywords(EN, 5, scoring="textrank")
    assert "tidal barrier" in found[0]
    words = " ".join(found).lower().split()
    assert len(words) == len(set(words))


@pytest.mark.parametrize("scoring", ["default", "textrank"])
def test_a_short_text_gives_those_that_exist(scoring):
    found = keywords("The river flooded the valley and the farmers left it", 30, scoring=scoring)
    assert sorted(" ".join(found).split()) == ["farmers", "flooded", "left", "river", "valley"]
    assert keywords("", scoring=scoring) == keywords("... 👩‍💻 \ud800\0", scoring=scoring) == []


def test_lexicon():
    assert "engineers" not in " ".join(keywords(EN, 30, lexicon=Lexicon(frozenset({"engineer"})))).lower()


def test_bad_arguments():
    for call in (lambda: keywords(None), lambda: keywords("a", -1), lambda: keywords("a", scoring="x")):
        with pytest.raises(InputError):
            call()
    with pytest.raises(LimitError):
        keywords("a" * 10_000_001)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    st.lists(st.sampled_from([*EN.split()[:20], *KO.split()[:12], "碼頭", "。", "\n"]), max_size=25).map(" ".join),
    st.sampled_from(["default", "textrank"]),
)
def test_phrases_are_distinct_and_from_the_text(text, scoring):
    found = keywords(text, 5, scoring=scoring)
    assert len(set(found)) == len(found) <= 5
    assert all(word in text for phrase in found for word in phrase.split())
