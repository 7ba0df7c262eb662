import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from issuetree.text.language import LANGUAGES
from issuetree.text.lexicon import Lexicon
from issuetree.text.word import NOMINAL, written
from issuetree.text.words import content_words, nouns, words_of


def shown(sentences, language, lexicon=None):
    return [word.text for words in words_of(sentences, language, lexicon) for word in words if word.kind in NOMINAL]


def test_korean_compounds_are_whole_to_show_and_apart_to_count():
    assert shown(["정부가 기준금리를 인상했다"], "ko") == ["정부", "기준금리", "인상"]
    assert nouns("정부가 기준금리를 인상했다", "ko") == ["정부", "기준", "금리", "인상"]
    assert shown(["여사의 국무회의"], "ko") == ["여사", "국무회의"]
    assert content_words("값이 올랐다", "ko") == ["값", "오르다"]


def test_a_name_that_ends_like_a_particle_is_mended_by_its_other_uses():
    assert shown(["마두로 체포", "마두로 압송", "마두로 재판"], "ko")[::2] == ["마두로"] * 3
    assert shown(["서울로 이사", "서울로 출근", "서울로 복귀"], "ko")[::2] == ["서울"] * 3


def test_traditional_words_keep_their_script_and_share_their_keys():
    assert shown(["經濟學家談颱風"], "zh") == ["經濟學家", "颱風"]
    assert nouns("經濟學家談颱風", "zh") == nouns("经济学家谈台风", "zh") == ["经济学家", "台风"]


def test_english():
    assert content_words("The banks aren't cutting O'Hara's rates", "en") == ["bank", "cut", "o'hara", "rate"]
    assert nouns("Acme plans pea recall", "en", stem=False) == ["acme", "pea", "recall"]
    assert nouns("Companies sued the U.S. agencies", "en", stem=False) == ["companies", "u.s.", "agencies"]


def test_other_languages_need_only_spaces():
    assert nouns("El banco subió los tipos", "other") == ["banco", "subió", "tipos"]
    assert nouns("भारत सरकार", "other") == ["भारत", "सरकार"]


@pytest.mark.parametrize(
    ("language", "text", "lexicon", "expected"),
    [
        ("en", "Banks raise rates", Lexicon(stop_words=frozenset({"bank"})), ["rate"]),
        ("en", "The Fed met", Lexicon(synonyms={"Fed": "Federal Reserve"}), ["feder reserv"]),
        (
            "en",
            "A bank of america loan",
            Lexicon(whole_words=frozenset({"Bank of America"})),
            ["bank of america", "loan"],
        ),
        ("ko", "기준금리를 인상", Lexicon(whole_words=frozenset({"기준금리"})), ["기준금리", "인상"]),
        ("ko", "기준금리를 인상", Lexicon(stop_words=frozenset({"기준", "인상"})), ["금리"]),
        ("ko", "한은이 동결", Lexicon(synonyms={"한은": "한국은행"}), ["한국은행", "동결"]),
        ("zh", "青嵐快線的乘客", Lexicon(whole_words=frozenset({"青岚快线"})), ["青岚快线", "乘客"]),
        ("zh", "央行的政策", Lexicon(synonyms={"央行": "人民银行"}, stop_words=frozenset({"政策"})), ["人民银行"]),
    ],
)
def test_lexicon(language, text, lexicon, expected):
    assert nouns(text, language, lexicon) == expected


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("가나은를했다금리臺灣的aB's.,-1% \t_👩‍💻ㅋ·", max_size=30), st.sampled_from(LANGUAGES))
def test_words_spell_the_text(text, language):
    assert written(words_of([text], language)[0]).split() == text.split()
