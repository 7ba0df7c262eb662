"""Draft the labels and pick the headline of each of some nodes."""

from sqlite3 import Connection

from issuetree.cluster.rows import centrality, from_blobs
from issuetree.describe.headlines import shortened
from issuetree.describe.label_words import Headline, word_scores
from issuetree.describe.labels import labels
from issuetree.describe.sampling import independent, sample, settled_part
from issuetree.store import descriptions as stored
from issuetree.store.descriptions import Draft, Member, NodeRow, Report
from issuetree.text.clean import clean_body, clean_title
from issuetree.text.lexicon import Lexicon
from issuetree.text.script import simplified
from issuetree.text.sentences import sentences
from issuetree.text.word import Word
from issuetree.text.words import words_of

UNTITLED = "(no text)"

_HEADLINES = 160
_LEAD = 320  # characters
_FEWEST_WITH_LEADS = 6
_BRIEF_WEIGHT = 0.25  # of a photo story or a one-line flash, beside a full report

Members = tuple[Member, ...]


def draft_captions(
    connection: Connection, nodes: list[NodeRow], until: float | None, lexicon: Lexicon
) -> dict[int, Draft]:
    levels = {node.id: node.level for node in nodes} | {node.parent: node.level - 1 for node in nodes if node.parent}
    members = stored.members(connection, levels, until)
    samples = {id: sample(settled_part(articles), _HEADLINES) for id, articles in members.items()}
    drafter = _Drafter(connection, {member.key for drawn in samples.values() for member in drawn}, lexicon)
    drafts = {}
    for node in nodes:
        if own := samples.get(node.id):
            around = samples[node.parent] if node.parent and len(own) > 1 else []
            siblings = [member for member in around if node.id not in (member.story, member.event)]
            drafts[node.id] = drafter.draft(tuple(own), tuple(siblings))
    return drafts


class _Drafter:
    def __init__(self, connection: Connection, keys: set[int], lexicon: Lexicon) -> None:
        self._connection = connection
        self._lexicon = lexicon
        self._reports = stored.reports(connection, keys)
        self._titles = {key: self._title(report) for key, report in self._reports.items()}
        self._drafts: dict[tuple[Members, Members], Draft] = {}  # an only child has its parent's articles

    def draft(self, own: Members, siblings: Members) -> Draft:
        if (own, siblings) not in self._drafts:
            self._drafts[own, siblings] = self._draft(own, siblings)
        return self._drafts[own, siblings]

    def _draft(self, own: Members, siblings: Members) -> Draft:
        reports = self._distinct(own)
        best, found = reports[0], []
        if len(reports) > 1:
            headlines = self._headlines(reports, own)
            others = [Headline(words) for words in self._words(self._distinct(siblings))]
            scores = word_scores(headlines, others, best.language)
            found = labels(headlines, scores, best.language)
            best = self._most_central(reports, headlines, scores)
        title = self._titles[best.key]
        found.append(shortened(title, best.language) or UNTITLED)
        if days := [report.published[:10] for report in reports if report.published]:
            found.append(f"{found[0]} ({min(days)})")
        return Draft(found, title, best.key)

    def _distinct(self, members: Members) -> list[Report]:
        reports = independent([self._reports[member.key] for member in members])
        return list({self._titles[report.key]: report for report in reversed(reports)}.values())[::-1]

    def _words(self, reports: list[Report]) -> list[list[Word]]:
        titles = [self._titles[report.key] for report in reports]
        return words_of(titles, reports[0].language, self._lexicon) if reports else []

    def _headlines(self, reports: list[Report], members: Members) -> list[Headline]:
        if len(reports) < _FEWEST_WITH_LEADS:
            return [Headline(words) for words in self._words(reports)]
        several_stories = len({member.story for member in members}) > 1
        branches = {member.key: member.story if several_stories else member.event for member in members}
        leads = stored.openings(self._connection, [report.key for report in reports], _LEAD)
        fold = simplified if reports[0].language == "zh" else str.lower
        return [
            Headline(words, 1.0, branches[report.key], fold(leads[report.key]))
            if len(leads[report.key]) == _LEAD
            else Headline(words, _BRIEF_WEIGHT, branches[report.key])
            for report, words in zip(reports, self._words(reports), strict=True)
        ]

    def _most_central(self, reports: list[Report], headlines: list[Headline], scores: dict[str, float]) -> Report:
        """The report nearest the others whose headline also says what they share."""
        merit = [
            weight * (0.1 + sum([scores.get(key, 0.0) for key in dict.fromkeys([word.key for word in words])]))
            for words, weight, *_ in headlines
        ]
        if len(reports) > 2:
            blobs = stored.vectors(self._connection, [report.key for report in reports])
            near = centrality(from_blobs([blobs.get(report.key, b"") for report in reports]))
            merit = ((near + 1e-6) * merit).tolist()
        return reports[merit.index(max(merit))]

    def _title(self, report: Report) -> str:
        """The first sentence stands in for a missing title."""
        if title := clean_title(report.title):
            return " ".join(title[:_LEAD].split())
        body = stored.openings(self._connection, [report.key], 4 * _LEAD).get(report.key, "")
        return " ".join("".join(sentences(clean_body(body, report.language))[:1])[:_LEAD].split())
