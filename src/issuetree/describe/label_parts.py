"""A stretch of words weighed as a piece of a label, and how it is spelled."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from issuetree.describe.headlines import balanced
from issuetree.describe.label_words import Headline, folded
from issuetree.describe.roles import HAPPENING, POST, is_listed_noun, role
from issuetree.describe.stretches import Stretch, whole_stretches
from issuetree.text.language import Language
from issuetree.text.vocabulary import korean_actions
from issuetree.text.word import MARK, NAME, NOUN, Memo, Word, written

MANY_HEADLINES = 40

_FULL_GAIN = 0.55  # from which a happening counts in full
_PASSING_SHARE, _MAIN_SHARE = 0.04, 0.1  # of the headlines: a happening counts from the first, in full at the second


class Part(NamedTuple):
    stretch: Stretch
    keys: list[str]
    gain: float
    restated: float  # the share of leads that have two of its words just so
    size: float
    named: float  # the gain of its best name
    happened: float  # from 0 to 1: how well it says what happened
    last_role: str
    only_names: bool  # and posts
    is_action: bool
    is_actor: bool  # it mostly opens its headlines
    has_subject: bool  # the best word of all


def label_parts(headlines: Sequence[Headline], scores: dict[str, float], language: Language) -> list[Part]:
    """Every whole stretch that has a scored word. The best word gains 1."""
    top = max(scores.values(), default=1.0)
    gains = {key: (score / top) ** 0.5 for key, score in scores.items()}
    counts = Counter([key for headline in headlines for key in {word.key for word in headline.words}])
    leads = [headline.lead for headline in headlines[::3] if headline.lead] if len(headlines) >= MANY_HEADLINES else []
    in_leads: Memo[str, float] = Memo(lambda term: _share_having(folded(term, language), leads))

    def happened(key: str) -> float:
        spread = (counts[key] / len(headlines) - _PASSING_SHARE) / (_MAIN_SHARE - _PASSING_SHARE)
        return min(1.0, gains.get(key, 0.0) / _FULL_GAIN) * min(1.0, max(spread, 0.0))

    def part(stretch: Stretch) -> Part:
        words, places, sizes, cohesion, *_ = stretch
        keys, roles = [word.key for word in words], [role(word, language) for word in words]
        terms = [written(words[at : at + 2]) for at in range(len(words) - 1) if sizes[at] == sizes[at + 1] == 1]
        happenings = [key for key, its in zip(keys, roles, strict=True) if its == HAPPENING]
        # Only Chinese puts an object after the deed.
        if language != "zh":
            happenings = keys[-1:] if roles[-1] == HAPPENING and _noun_uses(stretch, headlines, language) else []
        is_action = language == "ko" and words[-1].kind == NOUN and keys[-1][-2:] in korean_actions()
        only_names = all(word.kind in (NAME, MARK) or its == POST for word, its in zip(words, roles, strict=True))
        return Part(
            stretch,
            keys,
            gain=sum([gains.get(key, 0.0) * min(1, 2 * size) for key, size in zip(keys, sizes, strict=True)]),
            restated=max([in_leads[term] for term in terms], default=0.0),
            size=max(1.0, sum(sizes) - 0.5 * cohesion**2),
            named=max([gains.get(word.key, 0.0) for word in words if word.kind == NAME], default=0.0),
            happened=max(map(happened, happenings), default=0.0),
            last_role=roles[-1],
            only_names=only_names and not happenings,
            is_action=is_action or bool(happenings),
            is_actor=len(words) == 1 and not happenings and 2 * list(places.values()).count(0) > len(places),
            has_subject=any(gains.get(key) == 1 for key in keys),
        )

    return list(map(part, whole_stretches(headlines, counts, set(gains), language)))


def spelling(part: Part, headlines: Sequence[Headline], language: Language) -> str:
    """As the headlines mostly write it."""
    uses = _noun_uses(part.stretch, headlines, language) if part.happened else _uses(part.stretch, headlines)
    return balanced(Counter(map(written, uses)).most_common(1)[0][0])


def _uses(stretch: Stretch, headlines: Sequence[Headline]) -> list[list[Word]]:
    return [
        _with_title_marks(headlines[which].words, at, at + len(stretch.words)) for which, at in stretch.places.items()
    ]


def _with_title_marks(words: list[Word], start: int, end: int) -> list[Word]:
    """A work's title keeps its 《》. A mark without its other half is dropped later."""
    start -= start > 0 and words[start - 1].text == "《"
    return words[start : end + (end < len(words) and words[end].text == "》")]


def _noun_uses(stretch: Stretch, headlines: Sequence[Headline], language: Language) -> list[list[Word]]:
    return [words for words in _uses(stretch, headlines) if is_listed_noun(words[-1], language)]


def _share_having(term: str, leads: list[str]) -> float:
    return sum([term in lead for lead in leads]) / max(len(leads), 1)
