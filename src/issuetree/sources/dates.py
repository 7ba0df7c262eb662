"""Dates as Korean, Chinese and English sources write them. Every character must be accounted for."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

from issuetree.errors import InputError
from issuetree.text.language import language_of

ORDERS = ("dmy", "mdy", "ymd")
KOREA = timezone(timedelta(hours=9))
CHINA = timezone(timedelta(hours=8))

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:size]: number for number, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, 9)}
_ZONE_HOURS = {
    **dict.fromkeys(("z", "ut", "utc", "gmt", "wet"), 0),
    **dict.fromkeys(("kst", "jst", "한국시간", "한국시각"), 9),
    **dict.fromkeys(("hkt", "sgt", "awst", "北京时间", "北京時間"), 8),
    **{"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "hst": -10},
    **{"bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "msk": 3, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13},
}
_ZONE_PLACES = {"et": "America/New_York", "ct": "America/Chicago", "pt": "America/Los_Angeles"}
_NO_DATE = frozenset(("", "-", "--", "n/a", "#n/a", "na", "nan", "nat", "null", "none", "unknown", "없음", "无", "無"))
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ](?!24)\d\d:\d\d[\d:.]*(?:Z|[+-](?:0\d|1[0-4]):?\d\d)?)?", re.A)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:[t _-]?(\d\d)(\d\d)(\d\d)?(z|[+-]\d{4})?)?")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_CAPTION = re.compile(
    r"^(?:(?:기사|최종|최초)? ?(?:입력|등록|승인|송고|발행|작성|게재|수정|업데이트)(?:일시|일자|일|시간)?|"
    r"(?:发布|发表|更新|發布|發佈|發表|出版)?(?:时间|日期|時間|于)|"
    r"(?:first |last )?(?:published|posted|updated)(?: on)?) ?:? ?"
)
_LATER_EDIT = re.compile(r"(?<=\d)[ |/,(]+(?:(?:최종 ?)?수정|업데이트|updated).*")
_WEEKDAY = re.compile(
    r"\([월화수목금토일一二三四五六日]\)|[월화수목금토일]요일|(?:星期|周|週)[一二三四五六日天]|^[월화수목금토일],|"
    r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?"
)
_HALVES = "오전|오후|上午|下午|凌晨|早上|中午|晚上|[ap]m"
_TIME = re.compile(
    rf"(?:(?<=\d)t|(?P<before>{_HALVES}) ?|(?<![\d:+]))(?P<hour>\d\d?)"
    r"(?::(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:[.,](?P<fraction>\d+))?)?"
    r"|[시时時点點](?: ?(?P<minutes>\d\d?)[분分](?: ?(?P<seconds>\d\d?)[초秒])?)?|(?= ?[ap]\.?m\b))"
    r"(?: ?(?P<after>[ap]\.?m\b\.?|오전|오후))?"
    r"(?: ?(?:gmt|utc)? ?(?P<offset>[+-]\d\d?(?::?\d\d)?)(?!\d)(?: ?\([^()]*\))?)?"
)
_ZONE_NAME = re.compile(rf"(?<![a-z])(?:{'|'.join([*_ZONE_HOURS, *_ZONE_PLACES])})(?![a-z])")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?::?([0-5]\d))?")
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:at|of)\b")
_DATE_SEPARATORS = re.compile(r"[ ./,|()\[\]·년월일年月日号號-]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)")
_KOREAN_WORDS = re.compile("[가-힣]{2} [가-힣]{2}")


class AmbiguousDateError(InputError):
    """The day, month and year could be in more than one order."""


def zone_named(name: str | tzinfo) -> tzinfo:
    """A zone from its IANA name, an abbreviation such as KST, or an offset such as +09:00."""
    if isinstance(name, tzinfo):
        return name
    from zoneinfo import ZoneInfo, available_timezones

    folded = name.strip().lower()
    if folded == "cst":
        raise InputError("the zone CST is ambiguous: say Asia/Shanghai or America/Chicago")
    if folded in _ZONE_HOURS:
        return timezone(timedelta(hours=_ZONE_HOURS[folded]))
    if (offset := _OFFSET.fullmatch(folded)) and int(offset[2]) <= 14:
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-size if offset[1] == "-" else size)
    for known in available_timezones() - {"localtime"}:
        if known.lower() == folded:
            return ZoneInfo(known)
    raise InputError(f"unknown time zone {name!r}: use a name such as Asia/Seoul, or an offset such as +09:00")


def home_zone(title: str, body: str) -> tzinfo:
    """The zone assumed for a time that names none: that of the article's language."""
    if _KOREAN_WORDS.search(title):  # settles most Korean articles at a tenth of the cost
        return KOREA
    language = language_of(f"{title} {body[:160]}")
    return KOREA if language == "ko" else CHINA if language == "zh" else UTC


def means_no_date(text: str) -> bool:
    return text.strip().lower() in _NO_DATE


def parse_date(text: str, orders: tuple[str, ...] = ORDERS, chinese: bool = False) -> datetime:
    """Read a date, with its time and zone if it has them. `orders` are those that 03/02/26 may be in.

    >>> parse_date("기사입력 2026.03.02. 오전 12:10").isoformat()
    '2026-03-02T00:10:00'
    >>> parse_date("Mon, 02 Mar 2026 09:00:00 CST", chinese=True).isoformat()
    '2026-03-02T09:00:00+08:00'
    """
    found = {moment for order, moment in readings(text, chinese).items() if order in orders}
    if len(found) > 1:
        raise AmbiguousDateError(f"the date {text!r} could be {' or '.join(sorted(f'{m:%Y-%m-%d}' for m in found))}")
    if not found:
        in_order = f" in the column's order, {' or '.join(orders)}" if readings(text) else ""
        raise InputError(f"can't read the date {text[:80]!r}{in_order}")
    return found.pop()


@lru_cache(maxsize=4096)
def readings(text: str, chinese: bool = False) -> dict[str, datetime]:
    """What the text means under each order of day, month and year that it allows."""
    try:
        if len(text) > 120:
            return {}
        if _ISO.fullmatch(text):
            found = dict.fromkeys(ORDERS, datetime.fromisoformat(text))
        else:
            found = _readings(" ".join(unicodedata.normalize("NFKC", text).lower().split()), chinese)
    except (ValueError, OverflowError):
        return {}
    return {order: moment for order, moment in found.items() if 1600 <= moment.year < 9999}


def _readings(text: str, chinese: bool) -> dict[str, datetime]:
    text = _LATER_EDIT.sub("", _CAPTION.sub("", text))
    if compact := _COMPACT.fullmatch(text.removesuffix(".0")):
        year, month, day, hour, minute, second = (int(part or 0) for part in compact.groups()[:6])
        offset = zone_named(compact[7]) if compact[7] else None
        return dict.fromkeys(ORDERS, datetime(year, month, day, hour, minute, second, tzinfo=offset))
    if _NUMBER.fullmatch(text):
        return dict.fromkeys(ORDERS, _from_number(float(text)))

    text, clock, zone = _take_time(_WEEKDAY.sub(" ", text))
    if named := _ZONE_NAME.search(text):
        text = text.replace(named[0], " ", 1)
        zone = zone or _abbreviated_zone(named[0], chinese)
    found = {}
    for order, (year, month, day) in _calendar_days(text).items():
        try:
            found[order] = datetime(year, month, day, tzinfo=zone) + clock
        except ValueError:
            continue
    return found


def _from_number(number: float) -> datetime:
    if 20_000 <= number < 80_000:  # a spreadsheet's days, 1954 to 2119
        return _EXCEL_DAY_ZERO + timedelta(seconds=round(number * 86_400))
    for per_second in (1, 1e3, 1e6, 1e9):
        if 3e8 <= number / per_second < 4.2e9:  # Unix time, 1979 to 2103
            return datetime.fromtimestamp(number / per_second, UTC)
    raise ValueError(number)


def _take_time(text: str) -> tuple[str, timedelta, tzinfo | None]:
    """Split off the time of day and its offset."""
    time = _TIME.search(text)
    if not time:
        return text, timedelta(), None
    hour = int(time["hour"])
    minute, second = int(time["minute"] or time["minutes"] or 0), int(time["second"] or time["seconds"] or 0)
    half = (time["before"] or time["after"] or "").replace(".", "")
    if half in ("오전", "上午", "凌晨", "早上", "am"):
        if hour > 12:
            raise ValueError(text)
        hour %= 12
    elif half == "晚上" and hour == 12:
        hour = 24
    elif half and hour < (11 if half == "中午" else 12):
        hour += 12
    if minute > 59 or second > 59 or (hour, minute, second) > (24, 0, 0):
        raise ValueError(text)
    clock = timedelta(hours=hour, minutes=minute, seconds=second + float(f"0.{time['fraction'] or 0}"))
    return f"{text[: time.start()]} {text[time.end() :]}", clock, zone_named(time["offset"]) if time["offset"] else None


def _abbreviated_zone(name: str, chinese: bool) -> tzinfo:
    if name in _ZONE_PLACES:
        from zoneinfo import ZoneInfo

        return ZoneInfo(_ZONE_PLACES[name])
    return CHINA if name == "cst" and chinese else timezone(timedelta(hours=_ZONE_HOURS[name]))


def _calendar_days(text: str) -> dict[str, tuple[int, int, int]]:
    """The (year, month, day) under each order. Raises ValueError unless there are just those three parts."""
    parts = [part for part in _DATE_SEPARATORS.split(_FILLER.sub(" ", text)) if part]
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    first, second, third = parts
    if (len(first) == 4 and first.isdigit()) or "년" in text or "年" in text:
        layouts = dict.fromkeys(ORDERS, (first, second, third))
    elif first in _MONTH_NUMBERS:
        layouts = dict.fromkeys(ORDERS, (third, first, second))
    elif second in _MONTH_NUMBERS or "월" in text or "月" in text:
        layouts = dict.fromkeys(ORDERS, (third, second, first))
    else:
        layouts = {"dmy": (third, second, first), "mdy": (third, first, second), "ymd": (first, second, third)}
    return {
        order: (_full_year(year), _MONTH_NUMBERS.get(month) or int(month), int(day))
        for order, (year, month, day) in layouts.items()
        if len(year) in (2, 4) and len(day) <= 2
    }


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 69 else 1900)
