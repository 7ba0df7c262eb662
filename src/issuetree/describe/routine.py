"""Recognise the items that outlets publish every day, whatever the news."""

import re

_KINDS = {
    "obituary": r"[\[<(【] ?(?:부고|부음|訃告|궂긴 ?소식)|[부모]친상|[빙시][부모]상|장[인모]상|讣告|^obituar|death notices",
    "appointments": r"[\[<(【] ?(?:오늘의 |주요 )?(?:인사|동정|게시판|알림)[\]>)】 ]",
}
_TITLES = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()), re.IGNORECASE)


def routine_kind(title: str, opening: str) -> str | None:
    found = _TITLES.search(title)
    return found and found.lastgroup
