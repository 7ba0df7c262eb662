"""Which column holds what: by its usual names, or else by its content."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Any

from issuetree.sources.cleaning import as_text
from issuetree.sources.dates import means_no_date, readings

# Best first. Row counters ("no", "번호", "序号") are not ids: every file has a row 1.
NAMES = {
    "id": """id articleid newsid docid documentid itemid postid guid uuid
        뉴스식별자 식별자 기사id 뉴스id 기사번호 아이디 文章id 新闻id 新聞id 文章编号 新闻编号""",
    "title": """title headline articletitle newstitle webtitle headlinetext headlines heading
        제목 기사제목 뉴스제목 헤드라인 타이틀 표제 기사명
        标题 標題 新闻标题 新聞標題 文章标题 文章標題 题目 題目 subject""",
    "body": """body bodytext fulltext content text articlebody articletext articlecontent newscontent newstext
        maintext contents contenttext contenthtml article
        본문 기사본문 뉴스본문 본문내용 내용 기사내용 뉴스내용 전문 기사 텍스트
        正文 内容 內容 內文 新闻内容 新聞內容 新闻正文 文章内容 全文 文本
        description summary abstract leadparagraph lead snippet excerpt shortdescription desc
        요약 기사요약 요약문 설명 摘要 简介 簡介 描述""",
    "published": """published publishedat publisheddate publishdate publicationdate datepublished pubdate publishtime
        publishedtime publishedon pubtime webpublicationdate pdate articledate newsdate postdate datetime date
        일자 날짜 일시 발행일 발행일시 발행일자 보도일 보도일자 보도일시 게시일 게시일시 게재일 게재일자
        작성일 작성일시 작성일자 등록일 등록일시 입력일 입력일시 기사날짜 기사일자
        发布时间 发布日期 发表时间 發布時間 發佈時間 發布日期 發佈日期 日期
        timestamp time createdat created seendate 입력시간 작성시간 발행시간 시간 时间 時間""",
    "source": """source sourcename outlet publisher publication newspaper press media medianame newssource provider
        sitename site 언론사 언론사명 매체 매체명 신문사 출처 방송사
        来源 來源 媒体 媒體 新闻来源 新聞來源 媒体名称 报纸 domain""",
    "url": """url originallink orglink originalurl link articleurl weburl newsurl permalink href sourceurl
        원문링크 원문주소 원문url 링크 기사링크 기사url 기사주소 뉴스링크 주소
        链接 連結 鏈接 网址 網址 原文链接 新闻链接""",
    "keywords": "bodykeywords",
}
CANDIDATES = {field: names.split() for field, names in NAMES.items()}
KNOWN = frozenset(name for names in CANDIDATES.values() for name in names)
TIME_OF_DAY = ("time", "pubtime", "publishtime", "시간", "시각", "입력시간", "작성시간", "발행시간", "时间", "時間")

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_REMARK = re.compile(r"\([^()]*\)\s*$")
_URL = re.compile(r"(?:https?://|www\.)\S+")
# Not a plain count: taking one for an id would make articles replace each other.
_ID = re.compile(r"(?=.*\d)(?=.*[a-zA-Z])[\w.:/-]+|\d[\d.-]{8,}", re.A)
_RECENT_AS_A_NUMBER = re.compile(r"4\d{4}(?:\.\d+)?|1\d{9}(?:\d{3})?")  # a spreadsheet's days, or Unix time
_OUTLET = re.compile(
    r"(?:일보|신문|뉴스|방송|통신|타임스|데일리|투데이|저널|.경제|한겨레|뉴시스|报|報|网|網|社|电视台|新闻|新聞|\.com|\.kr)$|"
    r"^(?:[A-Z]{2,4}|The .*)$|(?i:news|times|post|herald|journal|daily|tribune|press|wire|gazette|reuters|bloomberg)"
)
_SECTION = re.compile("정치|경제|사회|문화|국제|세계|스포츠|연예|IT|政治|经济|社会|文化|国际|体育|财经|科技")


@dataclass(frozen=True, slots=True)
class Mapping:
    """The column that each field of an article was taken from."""

    file: str
    columns: dict[str, str]
    encoding: str = "utf-8"

    def __str__(self) -> str:
        pairs = (f"{field}={column}" for field, column in self.columns.items())
        manner = "" if self.encoding == "utf-8" else f" as {self.encoding}"
        return f"{self.file}: read{manner} with {', '.join(pairs)}"


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A column's name without case, spaces, punctuation or a closing remark in brackets."""
    name = unicodedata.normalize("NFKC", name)
    return _NOT_ALPHANUMERIC.sub("", _REMARK.sub("", name) or name).casefold()


def find_column(names: Iterable[str], candidates: Iterable[str]) -> str | None:
    """The column that has the earliest of the candidate names."""
    return next(iter(find_columns(names, candidates)), None)


def find_columns(names: Iterable[str], candidates: Iterable[str]) -> list[str]:
    folded: dict[str, list[str]] = {}
    for name in names:
        folded.setdefault(fold(name), []).append(name)
    return [
        name
        for candidate in candidates
        for name in sorted(folded.get(fold(candidate), ()), key=lambda name: name != candidate)
    ]


def is_date(text: str) -> bool:
    """Other bare numbers could be dates too, but are more often counts and ids."""
    if text.replace(".", "", 1).isdigit() and len(text) not in (8, 12, 14):
        return False
    return bool(readings(text))


def is_url(text: str) -> bool:
    return bool(_URL.fullmatch(text))


def by_content(sample: Sequence[dict[str, Any]], taken: Collection[str], named: bool) -> dict[str, list[str]]:
    """For each field, the columns that could hold it, best first. `named` says that the columns have names."""
    cells: dict[str, list[str]] = {}
    for row in sample:
        for name, value in row.items():
            if name not in taken and not means_no_date(text := as_text(value).strip()):
                cells.setdefault(name, []).append(text)

    found: dict[str, list[str]] = {field: [] for field in NAMES}
    lengths = {}
    for name, values in cells.items():
        if fmean(map(is_url, values)) > 0.5:
            found["url"].append(name)
        elif fmean(map(is_date, values)) > 0.5 or (not named and all(map(_RECENT_AS_A_NUMBER.fullmatch, values))):
            found["published"].append(name)
        elif all(map(_ID.fullmatch, values)) and len(set(values)) == len(sample):
            found["id"].append(name)
        elif any(character.isalpha() for character in "".join(values)[:200]):
            lengths[name] = fmean(map(len, values))

    outlets = {name: _outlet_likeness(cells[name]) for name, length in lengths.items() if length < 30}
    texts = sorted(lengths, key=lambda name: -lengths[name])
    prose = texts[:1] + [
        name
        for name in texts[1:]
        if lengths[name] >= 5 and 2 * len(set(cells[name])) > len(cells[name]) and outlets.get(name, 0) < 0.5
    ]
    if len(prose) > 1 or (prose and lengths[prose[0]] > 120):
        found["body"] = [prose.pop(0)]
    found["title"] = [name for name in prose if lengths[name] < 200][:1]
    rest = [name for name in outlets if name not in found["title"] + found["body"] and outlets[name] >= 0]
    found["source"] = sorted(rest, key=lambda name: -outlets[name])
    return found


def _outlet_likeness(values: list[str]) -> float:
    return fmean(
        -1 if _SECTION.fullmatch(value) else bool(len(value.split()) < 5 and _OUTLET.search(value)) for value in values
    )
