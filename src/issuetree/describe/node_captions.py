"""Draft the labels and pick the headline of each of some nodes."""

from sqlite3 import Connection

from issuetree.cluster.rows import centrality, from_blobs
from issuetree.describe.headlines import shortened
from issuetree.describe.labels import Headlines, labels, word_scores
from issuetree.describe.sampling import independent, sample, settled_part
from issuetree.store import descriptions as stored
from issuetree.store.descriptions import Draft, NodeRow, Report
from issuetree.text.clean import clean_body, clean_title
from issuetree.text.lexicon import Lexicon
from issuetree.text.script import simplified
from issuetree.text.sentences import sentences
from issuetree.text.words import words_of

UNTITLED = "(no text)"

_HEADLINES = 160
_LEAD = 320  # characters
_FEWEST_WITH_LEADS = 6
_BRIEF_WEIGHT = 0.25  # of a photo story or a one-line flash, beside a full report

Keys = tuple[int, ...]


def draft_captions(
    connection: Connection, nodes: list[NodeRow], until: float | None, lexicon: Lexicon
) -> dict[int, Draft]:
    levels = {node.id: node.level for node in nodes} | {node.parent: node.level - 1 for node in nodes if node.parent}
    members = stored.members(connection, levels, until)
    samples = {id: tuple(sample(settled_part(articles), _HEADLINES)) for id, articles in members.items()}
    drafter = _Drafter(connection, {key for keys in samples.values() for key in keys}, lexicon)
    drafts = {}
    for node in nodes:
        if node.id in members:
            around = samples[node.parent] if node.parent and len(samples[node.id]) > 1 else ()
            inside = {member.key for member in members[node.id]} if around else ()
            drafts[node.id] = drafter.draft(samples[node.id], tuple([key for key in around if key not in inside]))
    return drafts


class _Drafter:
    def __init__(self, connection: Connection, keys: set[int], lexicon: Lexicon) -> None:
        self._connection = connection
        self._lexicon = lexicon
        self._reports = stored.reports(connection, keys)
        self._titles = {key: self._title(report) for key, report in self._reports.items()}
        self._drafts: dict[tuple[Keys, Keys], Draft] = {}  # an only child has its parent's articles

    def draft(self, keys: Keys, siblings_keys: Keys) -> Draft:
        if (keys, siblings_keys) not in self._drafts:
            self._drafts[keys, siblings_keys] = self._draft(keys, siblings_keys)
        return self._drafts[keys, siblings_keys]

    def _draft(self, keys: Keys, siblings_keys: Keys) -> Draft:
        reports = self._distinct(keys)
        best, found = reports[0], []
        if len(reports) > 1:
            many = len(reports) >= _FEWEST_WITH_LEADS
            leads = stored.openings(self._connection, [report.key for report in reports], _LEAD) if many else {}
            weights = [_BRIEF_WEIGHT if many and len(leads[report.key]) < _LEAD else 1.0 for report in reports]
            own = self._headlines(reports, weights)
            siblings = self._distinct(siblings_keys)
            others = self._headlines(siblings, [1.0] * len(siblings)) if len(siblings) > 1 else None
            fold = simplified if best.language == "zh" else str.lower
            scores = word_scores(own, [fold(lead) for lead in leads.values() if len(lead) == _LEAD], others)
            found = labels(own, scores)
            best = self._most_central(reports, own, scores)
        title = self._titles[best.key]
        found.append(shortened(title, best.language) or UNTITLED)
        if best.published:
            found.append(f"{found[0]} ({min(report.published or best.published for report in reports)[:10]})")
        return Draft(found, title, best.key)

    def _distinct(self, keys: Keys) -> list[Report]:
        reports = independent([self._reports[key] for key in keys])
        return list({self._titles[report.key]: report for report in reversed(reports)}.values())[::-1]

    def _headlines(self, reports: list[Report], weights: list[float]) -> Headlines:
        language = reports[0].language
        titles = [self._titles[report.key] for report in reports]
        return Headlines(words_of(titles, language, self._lexicon), weights, language)

    def _most_central(self, reports: list[Report], own: Headlines, scores: dict[str, float]) -> Report:
        """The report nearest the others whose headline also says what the label does."""
        telling = [0.1 + sum([scores.get(key, 0.0) for key in dict.fromkeys(keys)]) for keys in own.keys]
        merit = [score * weight for score, weight in zip(telling, own.weights, strict=True)]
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
