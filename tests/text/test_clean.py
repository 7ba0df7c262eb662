import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from issuetree.text.clean import clean_body, clean_title
from issuetree.text.language import LANGUAGES
from issuetree.text.script import simplified, simplified_table

KO = "가온시가 새 도서관을 열었다."
ZH = "青岚市新图书馆正式开放。"
EN = "The town opened a new library."


@pytest.mark.parametrize(
    ("title", "cleaned"),
    [
        ("[속보][단독] 가온시 도서관 개관(종합2보)", "가온시 도서관 개관"),
        ("가온시 도서관 개관 [현장의 눈]", "가온시 도서관 개관"),
        ("【聚焦】青岚市图书馆开放(图)", "青岚市图书馆开放"),
        ("（城市观察）青岚市图书馆开放", "青岚市图书馆开放"),
        ("UPDATE 2-Town opens library", "Town opens library"),
        ("Town opens its long-awaited library - Harbour Times | News", "Town opens its long-awaited library"),
        ("Council votes on the new library - and then thinks again", None),
        ("가온연구원(GRI)", None),
        ("[부고]", None),
    ],
)
def test_title(title, cleaned):
    assert clean_title(title) == (cleaned or title)


@pytest.mark.parametrize(
    ("language", "before", "after"),
    [
        ("ko", "(서울=연합뉴스) 홍길동 기자 = ", " hong@example.com"),
        ("ko", "[가온=가온일보]홍길동 임꺽정 기자 = ", "\n홍길동 기자(hong@example.com)"),
        ("ko", "(워싱턴=가온뉴스) 홍길동 특파원 = ", " ▶ 제보하기"),
        ("ko", "[가온일보 홍길동 기자]", " 무단 전재 및 재배포 금지"),
        ("ko", "(가온=가온뉴스) 취재팀 = ", ""),
        ("ko", "◀ 앵커 ▶", "홍길동 기자가 보도합니다."),
        ("ko", "", "\n<저작권자 ⓒ 가온일보, 무단전재 및 재배포 금지>"),
        ("ko", "", "\nⓒ 가온일보. 무단 전재, 재배포 및 AI 학습 이용 금지"),
        ("ko", "", "※ 여러분의 제보를 기다립니다\n[전화] 02-000-0000\n[메일] tips@example.com"),
        ("ko", "", "\n▶ 가온일보 채널 구독하기"),
        ("ko", "", "(사진=가온시 제공)"),
        ("ko", "", "가온뉴스 홍길동입니다."),
        ("ko", "무단 전재 및 재배포 금지 ", " https://example.com/a?b=1"),
        ("zh", "青岚社青岚5月2日电(记者张三)", "(完)【编辑:李四】"),
        ("zh", "青岚社青岚5月2日电 (记者 张三) ", "责任编辑：李四"),
        ("zh", "本报讯（记者张三）", "\n（责编：李四、王五）"),
        ("zh", "青岚网消息：", "\n来源：青岚日报\n未经授权，不得转载。"),
        ("zh", "青嵐社記者張三\n", "\n責任編輯：李四"),
        ("en", "NEW HARBOUR  (Wire) - ", " (Reporting by A. Writer; Editing by B. Reader)"),
        ("en", "By Ann Writer\nPORTSEA, Calif. — ", "\nCopyright 2026 Harbour Times. All rights reserved."),
        ("en", "", "\nAdvertisement\nRead more: Ten libraries to visit"),
    ],
)
def test_only_the_report_is_left(language, before, after):
    report = {"ko": KO, "zh": ZH, "en": EN}[language]
    assert clean_body(before + report + after, language) == report


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ko", "시장은 기자들과 만나 흡연을 금지하겠다고 말했다."),
        ("ko", "경찰은 제보를 받고 출동했다. 물가지수는 117(2020년=100)이다."),
        ("ko", "영화 [가을밤]이 개봉했다. 시는 점심을 제공했다."),
        ("zh", "5月2日电影《青岚》上映，记者在现场看到观众排起长队。"),
        ("zh", "他说，收入来源：工资和奖金。"),
        ("en", "The fund (worth $3 million) reserved seats for the U.S. (and Canada)."),
    ],
)
def test_reporting_is_not_mistaken_for_boilerplate(language, text):
    assert clean_body(text, language) == text


def test_a_caption_goes_unless_it_is_the_whole_article():
    caption = "시민들이 도서관을 둘러보고 있다."
    assert clean_body(f"{caption} (사진=가온시)\n{KO * 9}", "ko") == KO * 9
    assert clean_body(f"{caption} 2026.03.02. photo@example.com", "ko") == caption


def test_a_byline_glued_to_the_report():
    assert clean_body("가온=홍길동 기자시청이 문을 열었다.", "ko") == "시청이 문을 열었다."


def test_limit():
    assert clean_body(EN * 100, "en", len(EN)) == EN


PIECES = [
    "[",
    "]",
    "(",
    ")",
    "=",
    "기자",
    " ",
    "\n",
    "@",
    "a.b",
    "제보",
    "금지",
    "ⓒ",
    "日电",
    "编辑：",
    "다.",
    "\x1e",
    "/",
]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join), st.sampled_from(LANGUAGES))
def test_cleaning_only_removes(text, language):
    for cleaned in (clean_body(text, language), clean_title(text)):
        original = iter(text.replace("．", "."))
        assert all(character in original for character in "".join(cleaned.replace("．", ".").split()))


def test_traditional_folds_in_place():
    assert simplified("臺灣發佈颱風警報, OK") == "台湾发布台风警报, OK"
    assert simplified_table().keys().isdisjoint(simplified_table().values())
