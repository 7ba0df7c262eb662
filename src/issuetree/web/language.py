"""The interface's words in English and Korean. English text is its own key into ko.json."""

import json
import re
from datetime import date, datetime, time
from functools import cache
from pathlib import Path

from starlette.requests import Request

from issuetree.describe import wording

LANGUAGES = ("en", "ko")
COOKIE = "issuetree-language"

_ACCEPTED = re.compile(rf"(?:^|,)\s*({'|'.join(LANGUAGES)})\b", re.I)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def language_of(request: Request) -> str:
    """By `?lang=`, then the cookie that it leaves, then the browser's settings."""
    for chosen in (request.query_params.get("lang"), request.cookies.get(COOKIE)):
        if chosen in LANGUAGES:
            return chosen
    accepted = _ACCEPTED.search(request.headers.get("accept-language", ""))
    return accepted[1].lower() if accepted else "en"


@cache
def korean() -> dict[str, str]:
    return dict(json.loads(Path(__file__).with_name("ko.json").read_text(encoding="utf-8")))


class Words:
    def __init__(self, language: str) -> None:
        self._translations = korean() if language == "ko" else {}

    def text(self, english: str, **values: object) -> str:
        text = self._translations.get(english, english)
        return text.format(**values) if values else text

    def count(self, number: int, noun: str) -> str:
        """
        >>> Words("en").count(1200, "story"), Words("ko").count(3, "article")
        ('1,200 stories', '기사 3건')
        """
        pattern = self._translations.get(f"# {noun}")
        return pattern.replace("#", f"{number:,}") if pattern else wording.count(number, noun)

    def day(self, day: date | None, *, year: bool = False) -> str:
        if day is None:
            return self.text("undated")
        pattern = "{day} {mon} {year}" if year else "{day} {mon}"
        return self.text(pattern, day=day.day, mon=f"{day:%b}", month=day.month, year=day.year)

    def long_day(self, day: date) -> str:
        parts = {"day": day.day, "name": f"{day:%B}", "month": day.month, "year": day.year}
        return self.text("{weekday} {day} {name} {year}", weekday=self.text(_WEEKDAYS[day.weekday()]), **parts)

    def moment(self, moment: datetime | None, *, year: bool = False) -> str:
        """Without the time if that is midnight, which is how a bare date is stored."""
        clock = f" {moment:%H:%M}" if moment and moment.time() != time() else ""
        return self.day(moment, year=year) + clock

    def period(self, first: datetime | None, last: datetime | None, *, year: bool = False) -> str:
        if first is None or last is None or first.date() == last.date():
            return self.day(first, year=year)
        both = year and first.year != last.year
        leads = bool(self._translations)  # Korean dates begin with the year
        return f"{self.day(first, year=both or (year and leads))} – {self.day(last, year=both or (year and not leads))}"
