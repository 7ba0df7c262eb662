"""How well a sentence would read on its own, in a summary."""

import re

from issuetree.text.language import Language

_LATIN_END = r"[.!?][\"”’')]?\Z"
_FINISHED = {
    "ko": re.compile(r"(?:[다요까죠][.!?]?|[가-힣]\.)[\"”’']?\Z"),
    "zh": re.compile(r"[。！？.!?][”」]?\Z"),
    "en": re.compile(_LATIN_END),
    "other": re.compile(_LATIN_END),
}
_LEANS_ON_ANOTHER = {
    "ko": re.compile(
        r"(?:이어서?|그러면서|그러나|하지만|그런데|그리고|그래서|따라서|또한?|아울러|다만|한편|반면|특히|앞서"
        r"|이에|이는|이를|이후|이런|이러한|이같은|이 같은|이와"
        r"|이들은?|이날|이번|그는|그녀는|해당|여기에|실제로?|[가-힣] [가-힣]{1,6}[은는]|\S+ 이날) "
    ),
    "zh": re.compile(
        r"此外|同[时時]|另外|但|而|其中|[他她它其这這该該此]|[对對]此|因此|[随隨][后後]|[与與]此|不[过過]|[报報]道|经查|据悉"
    ),
    "en": re.compile(r"(?:He|She|It|They|This|That|These|Those|But|And|However|Also|Still|Meanwhile|His|Her|Its)\b"),
    "other": re.compile("(?!)"),
}
_NOT_A_REPORT = re.compile(
    r"^[▲△▶▷■□◆◇●※#◀*]|[▲△◇][^▲△◇]{1,30}[▲△◇][^▲△◇]{1,30}[▲△◇][^▲△◇]{1,30}[▲△◇]"  # captions and lists
    r"|(?:발언|답변|질의|인사|촬영|포즈|악수|입장|참석|출석|이동|대화|박수|선서|살펴|둘러|두드리|취재진)"
    r"[가-힣 ]{0,8}고 있다\.?\Z"
    r"|^.{0,70}(?:[가-힣”’\"](?:[…⋯]|\.\.\.)|[가-힣]{2}[一-鿿])"  # a heading that has run into a sentence
    r"|^[一-鿿][가-힣]"  # only headings abbreviate so
    r"|(?:일 오[전후]|열린|\d일 .{0,30}에서) .{0,120}고 있다\.?\Z"
    r"|[(（](?:왼쪽|오른쪽|가운데|左|右)|^[图圖][为為]|[资資]料[图圖]|^(?:The following|Below) (?:is|are) "
    r"|(?:기자|뉴스|YTN|TV) ?[가-힣]{0,4}(?:입니다|였습니다)|(?:연결|알아|들어|살펴|짚어)[가-힣 ]{0,4}겠습니다"
)
_REACTION = {
    "ko": re.compile(
        r'["“].{12,}["”]|(?:주장|비판|촉구|요구|강조|지적|반발|우려|전망)(?:했|하고|이 나)|[와과] 관련해?,? '
    ),
    "zh": re.compile(r"表示|[认認][为為]|指出|[强強][调調]|回[应應]|[问問]：|估[计計]"),
    "en": re.compile(r'["“].{25,}["”]|\b(?:could|might|would|analysts?|rumou?rs?|urged|is not|are not|did not)\b'),
    "other": re.compile(r'["“].{25,}["”]'),
}
_AFTERTHOUGHTS = (
    "이같이 말했다.",
    "이같이 밝혔다.",
    "이유다.",
    "만이다.",
    "째다.",
    "것이다.",
    "셈이다.",
    "때문이다.",
    "처음이다.",
    "겁니다.",
    "데요.",
)
_ENDS_WITH_A_NOUN = re.compile(r"(?![다요까죠])[가-힣]\.\Z")  # as a broadcast's teaser does
_COMFORTABLE_LENGTH = {"ko": (25, 150), "zh": (20, 130), "en": (50, 300), "other": (50, 300)}


def is_finished(sentence: str, language: Language) -> bool:
    """False for a sub-heading, a table row or a fragment."""
    return bool(_FINISHED[language].search(sentence, len(sentence) - 3))


def is_reaction(sentence: str, language: Language) -> bool:
    """Whether it tells what someone says or thinks of an event, rather than the event."""
    return sentence[-1] in "?？" or bool(_REACTION[language].search(sentence))


def readability(sentence: str, language: Language) -> float:
    """1 for a whole, self-contained sentence of a usual length; near 0 for a caption or a heading."""
    shortest, longest = _COMFORTABLE_LENGTH[language]
    score = min(1.0, len(sentence) / shortest, (longest / len(sentence)) ** 2)
    if not is_finished(sentence, language):
        score *= 0.1
    if _NOT_A_REPORT.search(sentence):
        score *= 0.05
    if sentence.endswith(_AFTERTHOUGHTS) or (
        language == "ko" and _ENDS_WITH_A_NOUN.search(sentence, len(sentence) - 2)
    ):
        score *= 0.5
    if _LEANS_ON_ANOTHER[language].match(sentence) or sentence[0] in '"“「(（' or sentence[-1] in "?？":
        score *= 0.5
    return score
