import pytest

from issuetree.describe.headlines import shortened
from issuetree.describe.label_words import Headline, word_scores
from issuetree.describe.labels import labels
from issuetree.text.words import words_of


def label(titles, language, siblings=()):
    headlines = list(map(Headline, words_of(titles, language)))
    return labels(headlines, word_scores(headlines, siblings, language), language)[:1]


@pytest.mark.parametrize(
    ("language", "expected", "titles"),
    [
        (
            "ko",
            "가온전자 배터리 리콜",
            "가온전자, 노트북 배터리 리콜|가온전자가 2일 배터리 리콜을 시작했다|“불날라”…가온전자 결국 배터리 리콜|"
            "가온전자 3만 대 배터리 리콜에 주가 뚝|2일 답변하는 가온전자 대표|2일 답변하는 가온전자 사장",
        ),
        (
            "en",
            "Harbour Mutual bailout",
            "Senate clears Harbour Mutual bailout: sources|Harbour Mutual bailout angers savers|"
            "Who pays for the Harbour Mutual bailout?|Harbour Mutual chief quits, sources say|"
            "Markets shrug at Harbour Mutual bailout",
        ),
        (
            "zh",
            "中美关税会谈",
            "中美关税会谈在海边举行|专家解读中美关税会谈|中美关税会谈：双方各有期待|市场关注中美关税会谈",
        ),
        (
            "zh",
            "中美關稅會談",
            "中美關稅會談在海邊舉行|專家解讀中美關稅會談|中美關稅會談：雙方各有期待|市場關注中美關稅會談",
        ),
    ],
)
def test_a_label_is_the_phrase_that_headlines_share(language, expected, titles):
    assert label(titles.split("|"), language) == [expected]


def test_a_label_keeps_the_subject_and_says_what_its_siblings_dont():
    places = [f"Town{letter}" for letter in "abcdefghijkl"]
    titles = [f"{place}: Acme leak" for place in places[:6]]
    titles += [f"{place}: Acme inquiry" for place in places[6:]]
    assert label(titles, "en", ["acme leak spreads"] * 5) == ["Acme inquiry"]
    assert label(titles, "en", ["acme inquiry starts"] * 5) == ["Acme leak"]


@pytest.mark.parametrize(
    ("language", "expected", "subject", "others", "telling"),
    [
        (
            "en",
            "Acme Foods recall",
            "Acme Foods",
            "{} chief speaks|{} chief in Town{}",
            "{} recalls peas|Bill for recall hits {}",
        ),
        ("ko", "가온전자 청문회", "가온전자", "{} 대표|{} 대표 구역{}", "{}, 오늘 청문회|청문회에 선 {}"),
        ("zh", "星河银行破产", "星河银行", "{}董事长|{}董事长{}", "{}今天破产|破产之后的{}"),
    ],
)
def test_a_label_says_what_happened_rather_than_who_holds_a_post(language, expected, subject, others, telling):
    titles = [title.format(subject, at) for at in range(5) for title in others.split("|")]
    titles += [f"{title.format(subject)} {at}" for at in range(10, 13) for title in telling.split("|")]
    assert label(titles, language) == [expected]


def test_what_was_done_counts_for_more_than_what_was_said():
    titles = [f'가온시장 "{at}구역 공사 실수 책임"…결국 사과' for at in range(14)]
    assert label(titles, "ko") == ["가온시장 사과"]


def test_headlines_with_nothing_in_common_give_none():
    assert label(["Rain closes roads", "Bank lifts rates", "Ferry strike ends", "Choir wins prize"], "en") == []


@pytest.mark.parametrize(
    ("language", "headline", "expected"),
    [
        ("en", "Ferry strike ends", "Ferry strike ends"),
        (
            "en",
            "Council approves a tidal barrier for the old harbour at the end of a decade of bitter argument",
            "Council approves a tidal barrier for the old harbour at the end…",
        ),
        ("ko", '가온시장 "도서관을 밤 10시까지 열겠다…주말에도 쉬지 않을 것"', "가온시장 도서관을 밤 10시까지 열겠다"),
        ("zh", "青岚市新图书馆今天正式向公众开放 市民排起长队等候入馆参观", "青岚市新图书馆今天正式向公众开放"),
    ],
)
def test_a_headline_is_cut_between_words(language, headline, expected):
    assert shortened(headline, language) == expected


def test_a_large_node_with_no_one_subject_lists_its_themes():
    titles = [f"{theme} news{at} item{at}" for at, theme in enumerate(["opera"] * 15 + ["ballet"] * 14 + ["jazz"] * 13)]
    titles += [f"piano{at} solo{at}" for at in range(6)] + ["opera festival cancelled", "opera festival delayed"]
    assert label(titles, "en") == ["Ballet, jazz, opera"]
