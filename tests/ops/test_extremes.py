"""The right result on extreme input. benchmarks/extremes.py measures time and memory on it at full size."""

from ops.helpers import paths, report, stream, write


def test_thousands_of_copies_are_one_report(news, small_batches):
    news.add(report("a", "a") | {"id": n, "source": f"Outlet {n % 30}"} for n in range(2 * small_batches + 1))
    (issue,) = news.tree()
    assert (issue.size, issue.reports, issue.outlet_count) == (2 * small_batches + 1, 1, 30)
    assert news.check() == []


def test_one_timestamp_across_batches(news, small_batches):
    news.add(stream(small_batches + 90, 0))
    issues = {id: path[0] for id, path in paths(news).items()}
    assert issues[f"a{small_batches - 3}"] == issues[f"a{small_batches}"] != issues["a0"]
    assert news.check() == []


def test_a_huge_body_is_refused_and_the_rest_goes_in(news, tmp_path):
    rows = [{"id": size, "title": "Huge", "body": "word " * size} for size in (300_000, 10_000_000)]
    added = news.add(write(tmp_path / "a.jsonl", [*rows, report("a", "a")]))
    assert added.added == 1
    causes = {problem.row: problem.cause for problem in added.problems}
    assert "over 1,000,000 characters" in causes[1] and "over 16 MB" in causes[2]


def test_text_without_spaces_or_sentence_ends_gets_a_short_description(news):
    texts = ["정부가금리를인상했다", "央行宣布降息市场反应", "governmentrates"]
    news.add({"id": f"{text}{n}", "title": text, "body": text * 10_000} for text in texts for n in range(4))
    assert [0 < len(issue.label) < 100 and len(issue.summary) < 2000 for issue in news.tree()] == [True] * 3
    assert news.search("금리").matches == 4
