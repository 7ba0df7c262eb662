"""The keywords, key phrases and summary of each of some nodes."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

from issuetree.cluster.rows import centrality, from_blobs
from issuetree.describe.document import Document, parse
from issuetree.describe.phrases import key_phrases
from issuetree.describe.sampling import independent, sample
from issuetree.describe.summary import USUAL_SENTENCES, summarize_together
from issuetree.levels import DAY
from issuetree.store import descriptions as stored
from issuetree.store.descriptions import Member, NodeRow, Report
from issuetree.text.clean import clean_title
from issuetree.text.language import Language
from issuetree.text.lexicon import Lexicon
from issuetree.text.spaced import without_company_form
from issuetree.text.vocabulary import RAREST, rarities
from issuetree.text.word import NAME, NOMINAL, Word, written

_KEYWORDS = 10
_KEY_PHRASES = 8
_SINGLE_WORD = 0.06  # as a key phrase: the keywords have those
_LONGEST_NAME = 4  # words; a longer run of capitals is a title and a name
_EVENTS = 6
_CONSIDERED_PER_EVENT = 32
_READ = 18  # articles
_OPENING = 700  # characters read of each
_FULL_REPORT = 320  # a shorter body is a photo story or a flash


class NodeDigest(NamedTuple):
    keywords: list[str]
    keyphrases: list[str]
    summary: list[tuple[str, str | int, str | None, str | None]]  # text, article id, source, URL


class _Source(NamedTuple):
    report: Report
    body: str
    weight: float


def digest_nodes(
    connection: Connection, nodes: list[NodeRow], until: float | None, lexicon: Lexicon
) -> dict[int, NodeDigest]:
    members = stored.members(connection, {node.id: node.level for node in nodes}, until)
    return {id: _digest(_sources(connection, articles), lexicon) for id, articles in members.items()}


def _sources(connection: Connection, members: list[Member]) -> list[_Source]:
    """The most central full reports of the main events, each weighted by the coverage that it stands for."""
    events = _main_events(members)
    samples = [[member.key for member in sample(event, _CONSIDERED_PER_EVENT)] for event in events]
    reports = stored.reports(connection, [key for keys in samples for key in keys])
    kept = {report.key for report in independent(reports.values())}
    bodies, blobs = stored.openings(connection, kept, _OPENING + 1), stored.vectors(connection, kept)
    sources = []
    for event, drawn in zip(events, samples, strict=True):
        if keys := [key for key in drawn if key in kept]:
            near = dict(zip(keys, centrality(from_blobs([blobs.get(key, b"") for key in keys])).tolist(), strict=True))
            full = [key for key in keys if len(bodies[key]) >= _FULL_REPORT]
            best = sorted(full if len(full) > 1 else keys, key=near.__getitem__, reverse=True)[: _READ // len(events)]
            coverage = len(event) * (len(full) + 0.2 * (len(keys) - len(full))) / len(drawn)
            sources += [_Source(reports[key], bodies[key], coverage**0.5 / len(best)) for key in best]
    return sources


def _main_events(members: list[Member]) -> list[list[Member]]:
    """The largest events, with each further one of a story counting for less."""
    events: dict[int, list[Member]] = {}
    for member in members:
        events.setdefault(member.event, []).append(member)
    seen: Counter[int] = Counter()
    ranked = []
    for event in sorted(events.values(), key=len, reverse=True):
        seen[event[0].story] += 1
        ranked.append((len(event) / seen[event[0].story], event))
    return [event for _, event in sorted(ranked, key=lambda pair: -pair[0])[:_EVENTS]]


def _digest(sources: list[_Source], lexicon: Lexicon) -> NodeDigest:
    documents = [
        parse(report.title if body else "", body or clean_title(report.title), report.language, lexicon, _OPENING)
        for report, body, _ in sources
    ]
    chosen = summarize_together(documents, [source.weight for source in sources], USUAL_SENTENCES)
    chosen[1:] = sorted(chosen[1:], key=lambda place: (sources[place[0]].report.time or 0) // DAY)  # the gist leads
    summary = [
        (" ".join(documents[which].sentences[at].split()), report.id, report.source, report.url)
        for which, at in chosen
        for report in [sources[which].report]
    ]
    return NodeDigest(_keywords(documents), key_phrases(documents, _KEY_PHRASES, _SINGLE_WORD), summary)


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
