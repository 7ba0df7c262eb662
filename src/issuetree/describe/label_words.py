"""Which words of a node's headlines belong in its label."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from issuetree.describe.roles import HAPPENING, MODIFIER, role
from issuetree.text.language import Language
from issuetree.text.script import simplified
from issuetree.text.vocabulary import RAREST, rarities
from issuetree.text.word import ADJECTIVE, NAME, NOUN, NUMBER, PARTICIPLE, VERB, Memo, Word, word_set

_FITNESS: dict[Language, dict[str, float]] = {
    "ko": {NAME: 1.0, NOUN: 1.0, NUMBER: 0.5},
    "zh": {NAME: 1.0, NOUN: 1.0, VERB: 0.85, ADJECTIVE: 0.4},
    "en": {NAME: 1.0, NOUN: 1.0, VERB: 0.6, PARTICIPLE: 0.6, ADJECTIVE: 0.5},
    "other": {NAME: 1.0, NOUN: 0.8},
}
_MAKES_A_MODIFIER = frozenset(("하는", "받는", "된", "한"))  # as in a photo's 답변하는
_ATTRIBUTIONS = word_set(
    "say says said tell tells see sourc report wsj ft nyt paper 이틀간 사흘째 이틀째 외신 속보 단독 결국"
)
_DATE = re.compile(r"\d\d?[월일시]|20\d\d년")
_QUOTES = frozenset('"“”')
_QUOTED = 0.35  # the fitness of a word that someone is quoted as saying, rather than of what was done
_ROLE_FITNESS = {HAPPENING: 1.3, MODIFIER: 0.4}
_CANDIDATES = 32
_ORDINARY_RARITY = 4.5


class Headline(NamedTuple):
    words: list[Word]
    weight: float = 1.0
    branch: int = 0  # the child that its article is in
    lead: str = ""  # the article's opening, folded as word keys are


def folded(text: str, language: Language) -> str:
    """Text in which word keys can be searched for."""
    return simplified(text.lower()) if language == "zh" else text.lower()


def searchable(key: str) -> str:
    """The start of a word's forms in folded text: compan, of company and companies."""
    return key.removesuffix("i") or key


def label_words(words: list[Word], language: Language) -> dict[str, float]:
    """The keys of the words that a label could be built on, with how fit each is."""
    fitness = _FITNESS[language]
    found = {word.key: fitness[word.kind] for word in words if word.kind in fitness and _MAY_LABEL[word.key]}
    if language == "ko":
        for word, after in pairwise(words):
            if after.text in _MAKES_A_MODIFIER and not after.gap:
                found.pop(word.key, None)
    return found


def unquoted(words: list[Word]) -> list[Word]:
    """Without what is between double quotes."""
    found, inside = [], False
    for word in words:
        if word.text in _QUOTES:
            inside = not inside if word.text == '"' else word.text == "“"
        elif not inside:
            found.append(word)
    return found


def is_incidental(key: str) -> bool:
    """A date or an attribution: true of the report rather than of what it reports."""
    return key in _ATTRIBUTIONS or (key[0].isdigit() and bool(_DATE.fullmatch(key)))


_MAY_LABEL: Memo[str, bool] = Memo(lambda key: len(key) > 1 and not is_incidental(key))


def word_scores(own: Sequence[Headline], siblings: Sequence[str], language: Language) -> dict[str, float]:
    """Best first: words that the headlines and leads share, in every branch, and that the siblings' headlines lack.

    Leads and `siblings` are folded text, and are searched rather than analysed, which is far quicker.
    """
    holders: dict[str, list[Headline]] = defaultdict(list)
    fitness: dict[str, float] = defaultdict(float)
    for headline in own:
        plain = {word.key: word for word in (unquoted(headline.words) if language == "ko" else headline.words)}
        for key, fit in label_words(headline.words, language).items():
            holders[key].append(headline)
            fitness[key] += fit * (_ROLE_FITNESS.get(role(plain[key], language), 1) if key in plain else _QUOTED)
    rarity = rarities(language)
    total = sum([headline.weight for headline in own])
    shares, merits = {}, {}
    for key, having in holders.items():
        if len(having) > 1:
            shares[key] = sum([headline.weight for headline in having]) / total
            merits[key] = (
                fitness[key] / len(having) * (0.25 + 0.75 * min(1, rarity.get(key, RAREST) / _ORDINARY_RARITY))
            )
    best = sorted(shares, key=lambda key: -shares[key] * merits[key])[:_CANDIDATES]
    with_leads = [headline for headline in own if headline.lead]
    branches, lead_branches = _weights_by_branch(own), _weights_by_branch(with_leads)
    # Korean headlines quote the latest turn and leave the subject to the lead, so a broad node relies on leads more.
    is_broad = language == "ko" and len(branches) > 2
    scores = {}
    for key in best:
        stem = searchable(key)
        score = _spread(holders[key], branches)
        if len(with_leads) > 3:
            in_leads = _spread([headline for headline in with_leads if stem in headline.lead], lead_branches)
            lead_weight = 0.5 + 0.35 * is_broad * min(1, rarity.get(key, RAREST) / _ORDINARY_RARITY) ** 2
            score = score ** (1 - lead_weight) * (0.15 * score + 0.85 * in_leads) ** lead_weight
        if siblings and not (key == best[0] and shares[key] >= 0.5):  # the subject stays, whoever shares it
            score *= shares[key] / (shares[key] + sum([stem in title for title in siblings]) / len(siblings))
        scores[key] = score * merits[key]
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def _weights_by_branch(headlines: Sequence[Headline]) -> dict[int, float]:
    weights: dict[int, float] = defaultdict(float)
    for headline in headlines:
        weights[headline.branch] += headline.weight
    return weights


def _spread(having: Sequence[Headline], branches: dict[int, float]) -> float:
    """The share of the headlines, marked down when they bunch in one branch: that word is the branch's own."""
    found = _weights_by_branch(having)
    return (
        float(sum([(weight * branches[branch]) ** 0.5 for branch, weight in found.items()]) / sum(branches.values()))
        ** 2
    )
