import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from issuetree.text.sentences import sentences


@pytest.mark.parametrize(
    "marked",
    [
        "그는 “곧 끝난다”며 “걱정 말라”고 말했다.",
        "그는 “곧 끝난다. 걱정 말라.”고 말했다.",
        '그는 "정말인가?" 하고 물었다.',
        "그는 '끝났다.'고 적었다.",
        "3.5% 올랐다.",
        "2026. 3. 2. 문을 열었다.",
        "정부가 발표했다.|야당은 반발했다.",
        "값진 성과다.|29일 집계했다.|“기쁘다”고 했다.",
        "“처음이에요.” |그가 웃었다.",
        "왜 그럴까? |이유는 간단하다.",
        "Mr. Kim left the U.S. today.",
        "J. K. Park met Gov. Lee at 3 p.m. on Jan. 5 at Acme Inc. in St. Louis.",
        "The U.S. Senate paid $1.5 million to example.com and its No. 2 rival.",
        "It rained.|Roads closed.",
        "He left the U.S. |The rest stayed.",
        "The answer was no. |Nobody minded.",
        "Sales rose in 2025. |Costs fell.",
        '"We won. It is over," he said. |"Go home." |They went.',
        '"Why?" she asked. |Nobody knew!',
        "他说：“好。很好。”|大家笑了。|“走吧。”他说。",
        "增长3.5%。|为什么？|没人知道！",
        "《你好！青岚》今天上映。",
        "소제목\n|본문이다",
    ],
)
def test_boundaries(marked):
    assert sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_a_wrapped_line_is_one_sentence():
    assert sentences("The bank is considering\nselling the unit.") == ["The bank is considering selling the unit."]


def test_a_quote_left_open_hides_no_boundary():
    assert len(sentences("그는 “끝났다. 모두 떠났다. 비가 왔다.")) == 3


@settings(derandomize=True, deadline=None)
@given(st.text("ab A다요好.!?。\"“”'()（）\n 1", max_size=60))
def test_nothing_is_lost_or_added(text):
    found = sentences(text)
    assert all(found)
    assert "".join("".join(found).split()) == "".join(text.split())
