"""The keywords, key phrases and summary of each of some nodes."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

from issuetree.describe.document import Document, parse
from issuetree.describe.gist import Subject, main_event, origin_weight
from issuetree.describe.phrases import key_phrases
from issuetree.describe.sampling import LONGEST_BRIEF, branches, independent, latest_news, nearness, sample
from issuetree.describe.summary import USUAL_SENTENCES, summarize_together
from issuetree.store import descriptions as stored
from issuetree.store.descriptions import Member, NodeRow, Report
from issuetree.text.clean import clean_title
from issuetree.text.language import Language
from issuetree.text.lexicon import Lexicon
from issuetree.text.spaced import without_company_form
from issuetree.text.vocabulary import RAREST, rarities
from issuetree.text.word import NAME, NOMINAL, Word, written
from issuetree.text.words import words_of

_KEYWORDS = 10
_KEY_PHRASES = 8
_SINGLE_WORD = 0.06  # as a key phrase: the keywords have those
_LONGEST_NAME = 4  # words; a longer run of capitals is a title and a name
_SAMPLED = 160
_READ = 16  # articles
_READ_FOR_GIST = 6  # of them, from the event that the label names
_READ_FOR_LATEST = 4
_OTHER_EVENT = 0.15  # how fit another event's sentence is to open the summary
_BRIEF = 0.15  # the claim to be read of a photo story or a flash, beside a full report
_OPENING = 700  # characters read of each


class NodeDigest(NamedTuple):
    keywords: list[str]
    keyphrases: list[str]
    summary: list[tuple[str, str | int, str | None, str | None, str | None]]  # as a SummarySentence's fields


def digest_nodes(
    connection: Connection, nodes: list[NodeRow], labels: dict[int, str], until: float | None, lexicon: Lexicon
) -> dict[int, NodeDigest]:
    members = stored.members(connection, {node.id: node.level for node in nodes}, until)
    return {id: _digest(connection, articles, labels[id], lexicon) for id, articles in members.items()}


def _digest(connection: Connection, articles: list[Member], label: str, lexicon: Lexicon) -> NodeDigest:
    """From the headlines of a sample, which say what matters, and the openings of a few of its reports."""
    latest = latest_news(connection, articles)
    members = sorted({*sample(articles, _SAMPLED), *latest})
    found = stored.reports(connection, [member.key for member in members])
    reports = independent([found[member.key] for member in members])
    reports.sort(key=lambda report: report.time or math.inf)
    language = reports[0].language
    titles = {report.key: clean_title(report.title)[:_OPENING] for report in reports}
    subject = Subject(label, language, lexicon)
    shares = {key: subject.share_in(title) for key, title in titles.items()}
    event_of = {member.key: member.event for member in members}
    event = main_event([event_of[key] for key in shares], list(shares.values()))
    its = [key for key in shares if event_of[key] == event]
    telling = {key: (0.5 + shares[key]) * origin_weight(at / len(its)) ** 0.4 for at, key in enumerate(its)}
    bodies = stored.openings(connection, [report.key for report in reports], _OPENING + 1)
    closing = {member.key: share for member, share in latest.items() if member.event != event}
    sources = _sources(connection, reports, bodies, branches(members), telling, closing)
    documents = [
        parse(report.title, body, language, lexicon, _OPENING)
        if (body := bodies[report.key])
        else parse("", titles[report.key], language, lexicon, _OPENING)
        for report, _ in sources
    ]
    weights = [weight for _, weight in sources]
    read = {report.key for report, _ in sources}
    unread = [title for key, title in titles.items() if key not in read]
    documents += [Document(language, words, [], [], 0) for words in words_of(unread, language, lexicon)]
    weights += [3 * sum(weights) / len(reports)] * len(unread)

    def fit_to_open(which: int, sentence: str) -> float:
        return telling.get(sources[which][0].key, _OTHER_EVENT) * subject.stated_by(sentence)

    events, times = [event_of[report.key] for report, _ in sources], [report.time or 0 for report, _ in sources]
    fit_to_close = [closing.get(report.key, 0.0) for report, _ in sources]
    chosen = summarize_together(documents, weights, events, times, USUAL_SENTENCES, fit_to_open, fit_to_close)
    chosen[1:] = sorted(chosen[1:], key=lambda place: (times[place[0]], place))
    summary = []
    for which, at in chosen:
        report = sources[which][0]
        text = " ".join(documents[which].sentences[at].split())
        summary.append((text, report.id, report.source, report.url, report.published))
    return NodeDigest(_keywords(documents), key_phrases(documents, _KEY_PHRASES, _SINGLE_WORD), summary)


def _sources(
    connection: Connection,
    reports: list[Report],
    bodies: dict[int, str],
    branch_of: dict[int, int],
    telling: dict[int, float],
    closing: dict[int, float],
) -> list[tuple[Report, float]]:
    """The most `telling` and `closing` reports, and the most central of the largest branches.

    Each is weighted by the coverage that it stands for.
    """
    near = nearness(connection, reports)
    near = {key: its if len(bodies[key]) > LONGEST_BRIEF else _BRIEF * its for key, its in near.items()}
    groups: dict[int, list[Report]] = {}
    for report in sorted(reports, key=lambda report: -near[report.key]):
        groups.setdefault(branch_of[report.key], []).append(report)
    # Each further report of a branch counts for less, so a small branch is read before the tenth of a large one.
    merit = {
        report: near[report.key] * len(group) ** 0.5 / (1 + at)
        for group in groups.values()
        for at, report in enumerate(group)
    }
    first = sorted(
        [report for report in reports if report.key in telling],
        key=lambda report: -(telling[report.key] ** 2) * near[report.key],
    )
    last = sorted(
        [report for report in reports if report.key in closing],
        key=lambda report: -closing[report.key] * near[report.key],
    )
    others = sorted(merit, key=lambda report: -merit[report])
    read = list(dict.fromkeys([*first[:_READ_FOR_GIST], *last[:_READ_FOR_LATEST], *others]))[:_READ]
    return [(report, len(groups[branch_of[report.key]]) ** 0.5) for report in read]


def _keywords(documents: list[Document]) -> list[str]:
    """Nouns and names that are frequent here and rare in other news."""
    language = documents[0].language
    counts: Counter[tuple[str, ...]] = Counter()
    spellings: Counter[tuple[tuple[str, ...], str]] = Counter()
    for document in documents:
        text = (document.title, document.title, *document.words)
        found = [noun for words in text for noun in _nouns(words, language)]
        spellings.update(found)
        counts.update({keys: count**0.5 for keys, count in Counter([keys for keys, _ in found]).items()})
    rarity = rarities(language)
    best = sorted(counts, key=lambda keys: -counts[keys] * max([rarity.get(key, RAREST) for key in keys]))
    best = best[: 2 * _KEYWORDS]
    whole = [keys for keys in best if not any(set(keys) < set(other) for other in best)]
    spelling = dict(reversed([pair for pair, _ in spellings.most_common()]))
    return [spelling[keys] for keys in whole[:_KEYWORDS]]


def _nouns(words: list[Word], language: Language) -> Iterator[tuple[tuple[str, ...], str]]:
    """The keys and spelling of each noun, and of each name however many words it has."""
    for is_name, group in groupby(words, lambda word: word.kind == NAME and language in ("en", "other")):
        run = list(group)
        if is_name and len(run) <= _LONGEST_NAME:
            keys = without_company_form(tuple([word.key for word in run]))
            yield keys, written(run[: len(keys)])
        elif not is_name:
            yield from [((word.key,), word.text) for word in run if word.kind in NOMINAL and len(word.key) > 1]
