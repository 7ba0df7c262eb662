import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from issuetree import summarize

SENTENCES = [
    "Snow fell lightly on the hills above the town on Monday morning.",
    "The council approved a tidal barrier to protect the harbour from floods.",
    "A local bakery handed out free buns to people waiting outside.",
    "The barrier will cost 40 million and the council will borrow the money.",
    "Floods have closed the harbour three times in two years, fishermen said.",
]


@pytest.mark.parametrize("scoring", ["default", "textrank"])
def test_central_sentences_in_their_order(scoring):
    assert summarize(" ".join(SENTENCES), 3, scoring=scoring) == [SENTENCES[1], SENTENCES[3], SENTENCES[4]]


def test_published_scoring_keeps_a_fifth():
    assert summarize(" ".join(SENTENCES), scoring="textrank") == [SENTENCES[1]]


def test_a_repeated_sentence_is_given_once():
    assert summarize(" ".join([SENTENCES[1]] * 3 + [SENTENCES[3]])) == [SENTENCES[1], SENTENCES[3]]


def test_headings_captions_and_boilerplate_are_passed_over():
    report = ["가온시가 2일 시립 도서관을 열고 첫 손님을 맞았다.", "도서관은 장서 10만 권과 열람석 500석을 갖췄다."]
    text = (
        "가온시 시립 도서관 장서 10만 권\n▲ 가온시 시립 도서관에서 시장이 발언하고 있다.\n"
        f"(가온=가온뉴스) 홍길동 기자 = {''.join(report)} 무단 전재 및 재배포 금지"
    )
    assert summarize(text, 2) == report


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(st.sampled_from([*SENTENCES, "It is.", "!"]), max_size=7, unique=True), st.integers(0, 8))
def test_gives_as_many_as_asked_or_exist(given_sentences, wanted):
    found = summarize("\n".join(given_sentences), wanted)
    assert len(found) == min(wanted, len(given_sentences))
    assert found == [sentence for sentence in given_sentences if sentence in found]


def test_a_sub_heading_glued_to_the_lead_is_left_behind():
    lead = "가온도서관은 다음 달부터 주말에도 밤 10시까지 문을 연다고 2일 밝혔다."
    assert summarize(f"청소년 열람실 새로 개관{lead}", 1, title="가온도서관 야간 개방") == [lead]
    whole = f"시민들의 오랜 요청을 받아 온 시립{lead}"
    assert summarize(whole, 1, title="가온도서관 야간 개방") == [whole]
