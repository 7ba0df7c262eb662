import unicodedata
from random import Random

import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from issuetree import InputError, LimitError, check_comments
from issuetree.comments import model
from issuetree.comments.training.disguises import KINDS, SEEN, UNSEEN

HARMLESS = "오늘 기사 잘 읽었습니다. 다음 소식도 기다릴게요. "
ODD_TEXT = st.text(
    st.sampled_from("시발병신새끼이아 ㅅㅂㅣㅏㄹㅋㅠㅇ^1lAr人tqkf8.\n\0\u200b\u1100\u1161\u11a8\ud800🐶")
    | st.characters(),
    max_size=30,
)


def verdict(text, **options):
    return check_comments(text, **options)[0].verdict


@pytest.mark.parametrize(
    "text",
    [
        "병1신",
        "시 발",
        "ㅅㅂ",
        "^^ㅣ발",
        "생퀴",
        "tlqkf",
        "whssk",
        "씨이이발",
        "ㅂㅕㅇㅅㅣㄴ",
        "ㅅ ㅣ ㅂ ㅏ ㄹ",
        "7ㅐ새ㄲ1",
        "人l발",
        "벼어엉시인",
        "ㅅ1ㅂ",
        "ㅅㅂ!",
        "시바ㄹ",
        "☆ㅕㅇ신",
        "ㅅ★발",
        "시ㅋ발",
        "시8놈",
        "🐶새끼",
        "지ㄹ",
        "벼o신",
        "ㅂㅅㅅㄲ",
        "ssibal",
        "씌뽤",
        "뼝씬",
        "진짜병 신같네",
        "tlqkfzzz",
        "TLQKF",
        "ｔｌｑｋｆ",
        "㉦㉥",
        "ㅄ",
        "진짜 ㅈ같다",
        "병시나",
        "촞문가",
        "시발 점심 맛없네",
    ],
)
def test_disguised_profanity_is_abusive(text):
    assert verdict(text) == "abusive"


@pytest.mark.parametrize(
    "text",
    [
        "논의의 시발점이다",
        "새끼손가락을 다쳤다",
        "3시 발표 예정",
        "선물을 준다",
        "역시 발이 빠르다",
        "결과를 다시발표한다",
        "수박씨 발라 먹었어요",
        "새끼 고양이가 귀엽다",
        "고양이가 새끼를 낳았어요",
        "감염병 예방 수칙을 지킵시다",
        "물가에 미친 영향이 크다",
        "새 신발을 샀다",
        "멋진 변신이네요",
        "하루 세끼 잘 챙기세요",
        "2018년에 처음 봤어요",
        "청소년들에게 추천합니다",
        "고르곤졸라 피자 맛있어요",
        "허리띠를 졸라매야 한다",
        "불이 꺼져 있었다",
        "경제 개발 5개년 계획",
        "시바견을 키웁니다",
        "ㅋㅋㅋ ㅠㅠ 너무 좋아요^^",
        "",
        "👍",
        "ㅈ┤ㄴ화 주세요",
        "ㅁㅗ르ᒣㅔㅆ어요",
    ],
)
def test_harmless_look_alikes_are_clean(text):
    assert verdict(text) == "clean"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("using", [SEEN, UNSEEN], ids=["seen", "unseen"])
def test_each_kind_of_disguise_is_seen_through_and_is_no_offence_itself(kind, using):
    random = Random(0)
    bad = [
        f"오늘 {KINDS[kind](word, using, random)} 봤어요"
        for word in ("시발", "병신", "지랄", "개새끼", "존나", "미친놈")
    ]
    good = [f"오늘 {KINDS[kind](word, using, random)} 봤어요" for word in ("영화", "드라마", "무지개", "공연")]
    assert [check.text for check in check_comments(bad) if check.verdict != "abusive"] == []
    assert [check.text for check in check_comments(good) if check.flagged] == []


def test_the_model_flags_what_no_list_holds():
    assert check_comments("저런 것들은 다 잡아다가 추방해야 한다 한심한 족속들")[0].flagged


def test_rudeness_is_not_abuse():
    check = check_comments("진짜 젠장 늦었네")[0]
    assert check.verdict == "offensive"
    assert check.score < 0.5 <= check.offensive_score


@pytest.mark.parametrize(
    "text", ["Great article, thanks", "go to work", "I use qt at work", "这个人太差了", "これはひどい", "ужас"]
)
def test_other_languages_are_unscored(text):
    check = check_comments(text)[0]
    assert (check.verdict, check.score, check.flagged) == ("unscored", None, False)


@pytest.mark.parametrize("before", [0, 7, 8, 9, 200])
def test_long_comments_are_read_whole(before):
    filler = HARMLESS * before, HARMLESS * (200 - before)
    assert verdict("".join(filler)) == "clean"
    assert verdict("병1신 ".join(filler)) == "abusive"
    assert check_comments(("저런 것들은 다 잡아다가 추방해야 한다 한심한 족속들 " * 8).join(filler))[0].flagged


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(ODD_TEXT, min_size=1, max_size=5))
def test_a_result_depends_on_its_own_text_alone(texts):
    for together, text in zip(check_comments(texts), texts, strict=True):
        alone = check_comments(text)[0]
        assert (together.text, together.verdict) == (text, alone.verdict)
        assert together.score == pytest.approx(alone.score, abs=2e-4)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(ODD_TEXT, ODD_TEXT)
def test_spans_are_disjoint_parts_of_the_text(before, after):
    text = f"{before} 가 개새끼야 가 {after}"
    check = check_comments(text, explain=True)[0]
    assert all(text[span.start : span.end] == span.text != "" for span in check.spans)
    assert "".join(piece for piece, _ in check.pieces()) == text
    assert "개새끼" not in check.masked()


def test_decomposed_hangul_and_invisible_characters_change_nothing():
    text = "이런 한심한 기사는 처음 본다"
    variants = [text, unicodedata.normalize("NFD", text), "\u200d".join(text), f"\0{text}\ud800"]
    assert len({check.score for check in check_comments(variants)}) == 1


def test_many_batches_keep_their_order():
    texts = [f"{number}번 {'병신' if number % 7 == 0 else '감사합니다'} {HARMLESS}" for number in range(4000)]
    assert [check.verdict == "abusive" for check in check_comments(texts)] == [n % 7 == 0 for n in range(4000)]


def test_explanations_point_at_the_original_characters():
    check = check_comments("오늘 날씨 좋은데 ^^ㅣ 발 그리고 qudtls 같네", explain=True)[0]
    assert {span.text for span in check.spans} == {"^^ㅣ 발", "qudtls"}
    assert check.masked() == "오늘 날씨 좋은데 ***** 그리고 ****** 같네"


def test_the_top_span_is_the_one_that_matters():
    check = check_comments("어제 방송을 봤는데 저런 족속들은 추방해야 한다고 생각합니다", explain=True)[0]
    without = check_comments(check.text.replace(check.spans[0].text, ""))[0]
    assert without.offensive_score < check.offensive_score - 0.05


def test_masking_needs_an_explanation():
    with pytest.raises(ValueError, match="explain=True"):
        check_comments("병신")[0].masked()


def test_added_words_are_flagged_in_disguise_too():
    texts = ["저 뿡뿡이 봐", "저 뿡 뿡 이 봐", "저 ㅃㅜㅇ뿡이 봐", "what a muppet", "맹꽁이네"]
    assert not any(check.verdict == "abusive" for check in check_comments(texts))
    words = {"뿡뿡이": "abusive", "Muppet": "abusive", "맹꽁이": "offensive"}
    assert [check.verdict for check in check_comments(texts, words=words)] == ["abusive"] * 4 + ["offensive"]


def test_an_added_latin_word_is_not_found_inside_another():
    checks = check_comments(["what an ass", "first class", "I assume so"], words=["ass"])
    assert [check.verdict for check in checks] == ["abusive", "unscored", "unscored"]


def test_allowed_words_are_hidden_from_the_list_and_the_model():
    texts = ["존나 좋아요", "ㅈㄴ 좋아요", "존나 병신"]
    assert [check.verdict for check in check_comments(texts, allow=["존나"])] == ["clean", "clean", "abusive"]


@pytest.mark.parametrize(
    ("words", "error", "message"),
    [
        (["!!"], InputError, "no letters"),
        (["시*"], InputError, "leaves only"),
        ({"가나": "bad"}, InputError, "abusive or"),
        (["가" * 41], LimitError, "40"),
    ],
)
def test_bad_word_lists_are_refused(words, error, message):
    with pytest.raises(error, match=message):
        check_comments("안녕", words=words)


@pytest.mark.parametrize(
    "make", [list, iter, pd.Series, pl.Series, lambda t: pd.DataFrame({"댓글": t}), lambda t: [{"text": x} for x in t]]
)
def test_any_collection_of_comments(make):
    assert [check.verdict for check in check_comments(make(["감사합니다", "", "병신"]))] == [
        "clean",
        "clean",
        "abusive",
    ]


def test_missing_values_keep_results_in_step():
    assert [check.text for check in check_comments(pd.Series(["가", None, "나"]))] == ["가", "", "나"]


def test_a_comment_past_the_limit_is_refused():
    with pytest.raises(InputError, match="input:2: the comment is over 1,000,000"):
        check_comments(["가", "가" * 1_000_001])


def test_another_file_is_not_taken_for_a_model(tmp_path):
    (tmp_path / "other.onnx").write_text("hello")
    with pytest.raises(InputError, match="not a model"):
        check_comments("안녕", model=tmp_path / "other.onnx")


def test_the_bundled_model_is_small_and_names_no_path():
    content = model.BUNDLED.read_bytes()
    assert len(content) < 5_000_000
    assert b".py" not in content[:20_000] and b"site-packages" not in content
