"""Key phrases against YAKE, topics against scikit-learn's KMeans, and comment checking against korcen."""

import digests
import orjson
import peers
import topics
from measuring import duration, p95, timed

from issuetree import check_comments
from sections.trial import LEAD, Trial, count, lines


def key_phrases(trial: Trial) -> list[str]:
    path = trial.data("digests/en_keyphrases", trial.size(None, 10))
    figures = digests.key_phrases(path, trial.peers)
    ours, theirs = figures["default"][-1], figures["YAKE"][-1]
    trial.findings.at_least("`keywords`, speed against YAKE", theirs / ours, 10, "×")
    ratio = trial.findings.ratio("keywords: YAKE", ours, theirs)
    return ["`keywords`", f"{count(path):,} articles", duration(ours), "YAKE", duration(theirs), ratio]


def flat_topics(trial: Trial) -> list[str]:
    stream, k = trial.data("streams/ko_portal", trial.size(4000, 300)), trial.size(100, 10)
    figures = topics.against_scikit_learn(stream, k)
    (ours, our_cosine), (theirs, their_cosine) = figures["issuetree"], figures["scikit-learn"]
    trial.findings.at_least("`topics`, speed against KMeans", theirs / ours, LEAD, "×")
    trial.findings.at_least("`topics`, mean cosine against KMeans", our_cosine / their_cosine, 1, "×")
    ratio = trial.findings.ratio("topics: KMeans", ours, theirs)
    return ["`topics`", f"{count(stream):,} articles, k = {k:,}", duration(ours), "KMeans", duration(theirs), ratio]


def comments(trial: Trial) -> list[str]:
    findings, name = trial.findings, "comments/threads/comments"
    texts = [orjson.loads(line)["text"] for line in lines(trial.data(name), trial.size(None, 400))]
    check_comments("준비 중", explain=True)
    sample = trial.size(2000, 200)
    ours, everything = timed(check_comments, texts[-sample:]).wall, timed(check_comments, texts)
    _, (theirs,) = peers.seconds(trial.peers, trial.shared, "korcen", [trial.data(name, sample)])
    abusive = [check.text for check in everything.result if check.verdict == "abusive"][:100]
    explained = [timed(check_comments, text, explain=True).wall for text in abusive]
    findings.at_least(f"Comments checked a second, of {len(texts):,}", len(texts) / everything.wall, 10_000, "")
    findings.at_most(f"Explaining one abusive comment, at p95 of {len(abusive)}", 1000 * p95(explained), 100, " ms")
    findings.at_least("`check_comments`, speed against korcen", theirs / ours, LEAD, "×")
    ratio = findings.ratio("check comments: korcen", ours, theirs)
    return ["`check_comments`", f"{sample:,} comments", duration(ours), "korcen", duration(theirs), ratio]


def measure(trial: Trial) -> None:
    rows = [compare(trial) for compare in (key_phrases, flat_topics, comments)]
    trial.findings.table("text", ["Feature", "Input", "issuetree", "Peer", "Peer's time", "Ratio"], rows)
