"""Draft the labels and pick the headline of each of some nodes."""

import math
from array import array
from collections import Counter
from itertools import chain
from sqlite3 import Connection

from xxhash import xxh3_64_hexdigest

from issuetree.describe.gist import Subject, origin_weight
from issuetree.describe.headlines import is_label_already, shortened
from issuetree.describe.label_words import Headline, folded, word_scores
from issuetree.describe.labels import labels
from issuetree.describe.sampling import LONGEST_BRIEF, branches, independent, nearness, sample, settled_part
from issuetree.store import descriptions as stored
from issuetree.store.descriptions import Draft, Member, NodeRow, Report
from issuetree.text.clean import clean_body, clean_title
from issuetree.text.lexicon import Lexicon
from issuetree.text.sentences import sentences
from issuetree.text.word import Memo
from issuetree.text.words import words_of

UNTITLED = "(no text)"

_HEADLINES = 160
_SMALLEST_BRANCH = 6  # headlines; smaller ones are pooled, as any word would seem to bunch in them
_HEADLINES_WEIGHED = 24  # against the label, to be the node's headline
_UNWIELDY = 0.75  # the merit left to one that is long, or quotes or asks
_LEAD = 320  # characters
_FEWEST_FOR_PHRASES = (4, 6, 8)  # by level; with fewer headlines, one of them is the best label
_FEWEST_WITH_LEADS = 9
_BRIEF_WEIGHT = 0.25  # of a photo story or a one-line flash, beside a full report

Members = list[Member]


def draft_captions(
    connection: Connection,
    nodes: list[NodeRow],
    until: float | None,
    lexicon: Lexicon,
    method: int,
    earlier: dict[str, Draft],
) -> dict[int, Draft]:
    """`earlier` holds drafts by their basis. Most updates leave a node's sample as it was, and so its draft."""
    levels = {node.id: node.level for node in nodes} | {node.parent: node.level - 1 for node in nodes if node.parent}
    members = stored.members(connection, levels, until)
    samples = {id: sample(settled_part(articles), _HEADLINES) for id, articles in members.items()}
    drafter = _Drafter(connection, {member.key for drawn in samples.values() for member in drawn}, lexicon)
    drafts, known = {}, dict(earlier)
    for node in nodes:
        if own := samples.get(node.id):
            fewest = min(_FEWEST_FOR_PHRASES[node.level], len(own) + 1)
            around = samples[node.parent] if node.parent and len(own) >= fewest else []
            siblings = [member for member in around if node.id not in (member.story, member.event)]
            basis = xxh3_64_hexdigest(drafter.inputs(own, siblings), method + fewest)
            if basis not in known:  # an only child has its parent's articles
                known[basis] = drafter.draft(own, siblings, fewest)._replace(basis=basis)
            drafts[node.id] = known[basis]
    return drafts


class _Drafter:
    def __init__(self, connection: Connection, keys: set[int], lexicon: Lexicon) -> None:
        self._connection = connection
        self._lexicon = lexicon
        self._reports = stored.reports(connection, keys)
        self._titles = Memo(self._title)
        self._folded: Memo[int, str] = Memo(lambda key: folded(self._titles[key], self._reports[key].language))

    def inputs(self, own: Members, siblings: Members) -> bytes:
        """All that a draft depends on. An article's text never changes under one key."""
        originals = [self._reports[member.key].original for member in (*own, *siblings)]
        return array("q", [len(own), *chain(*own), *[member.key for member in siblings], *originals]).tobytes()

    def draft(self, own: Members, siblings: Members, fewest_for_phrases: int) -> Draft:
        reports = self._distinct(own)
        language = reports[0].language
        found, merits = [], [1.0] * len(reports)
        if len(reports) >= fewest_for_phrases:
            headlines = self._headlines(reports, own)
            others = [self._folded[report.key] for report in self._distinct(siblings)]
            scores = word_scores(headlines, others, language)
            found = labels(headlines, scores, language)
            merits = [
                weight * (0.1 + sum([scores.get(key, 0.0) for key in dict.fromkeys([word.key for word in words])]))
                for words, weight, *_ in headlines
            ]
        near = nearness(self._connection, reports)
        merit = {report.key: near[report.key] * its for report, its in zip(reports, merits, strict=True)}
        best = sorted(merit, key=lambda key: -merit[key])[:_HEADLINES_WEIGHED]
        subject = Subject(found[0], language, self._lexicon) if found else None
        for key in best:
            merit[key] *= (0.3 + subject.share_in(self._titles[key])) ** 2 if subject else 1
            merit[key] *= 1 if is_label_already(self._titles[key], language) else _UNWIELDY
        best.sort(key=lambda key: -merit[key])
        found += [shortened(self._titles[key], language) or UNTITLED for key in (best * 2)[:2]]
        days = [report.published[:10] for report in reports if report.published]
        found.append(f"{found[0]} ({min(days)})" if days else found[0])
        return Draft(found, self._titles[best[0]], best[0])

    def _distinct(self, members: Members) -> list[Report]:
        first: dict[str, Report] = {}
        for report in independent([self._reports[member.key] for member in members]):
            first.setdefault(self._titles[report.key], report)
        return sorted(first.values(), key=lambda report: report.time or math.inf)

    def _headlines(self, reports: list[Report], members: Members) -> list[Headline]:
        language = reports[0].language
        analysed = words_of([self._titles[report.key] for report in reports], language, self._lexicon)
        if len(reports) < _FEWEST_WITH_LEADS:
            return list(map(Headline, analysed))
        several_stories = len({member.story for member in members}) > 1
        branch_of = branches(members)
        sizes = Counter([branch_of[report.key] for report in reports])
        branch_of = {key: branch if sizes[branch] >= _SMALLEST_BRANCH else 0 for key, branch in branch_of.items()}
        leads = stored.openings(self._connection, [report.key for report in reports], _LEAD)
        headlines = []
        for at, (report, words) in enumerate(zip(reports, analysed, strict=True)):
            lead = folded(leads.get(report.key, ""), language)
            weight = 1.0 if len(lead) > LONGEST_BRIEF else _BRIEF_WEIGHT
            if several_stories:
                weight *= origin_weight(at / len(reports))
            headlines.append(Headline(words, weight, branch_of[report.key], lead))
        return headlines

    def _title(self, key: int) -> str:
        """The first sentence stands in for a missing title."""
        report = self._reports[key]
        if title := clean_title(report.title):
            return " ".join(title[:_LEAD].split())
        body = stored.openings(self._connection, [report.key], 4 * _LEAD).get(report.key, "")
        return " ".join("".join(sentences(clean_body(body, report.language))[:1])[:_LEAD].split())
