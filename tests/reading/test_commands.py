import io
import json
from html.parser import HTMLParser

import pytest
from reading.planted import article, march, plant, reports

from issuetree.export.report import write_report

HOSTILE = '<script>alert(1)</script> \x1b[31m"rates'


@pytest.fixture
def planted(news):
    hostile = [
        article(f"x{n}", 200 + n % 2, march(1 + n), HOSTILE + str(n), HOSTILE, url="javascript:alert(1)")
        for n in range(4)
    ]
    linked = article("linked", 100, march(5), url="https://example.com/?a=1&b=2")
    branches = [each for event in (100, 101, 110) for each in reports(event, 2, march(2))]
    return plant(news, [*hostile, *branches, *reports(300, 1, march(3)), linked])


class Tags(HTMLParser):
    def __init__(self, view, **options):
        super().__init__()
        self.tags, self.links, self.text = set(), set(), ""
        file = io.BytesIO()
        self.described = write_report(view, file, **options)
        self.feed(file.getvalue().decode())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links |= {value for name, value in attributes if name in ("href", "src") and not value.startswith("#")}

    def handle_data(self, data):
        self.text += data


def test_tree_draws_branches_and_counts_the_rest(planted, run):
    lines = run("tree", "--top", 1, "--branches", 1).stdout.splitlines()
    assert lines[0] == "12 articles · 2 issues · 2026-03-01 to 2026-03-05"
    assert [line.partition("#")[2] for line in lines[2:5]] == ["1 · 7 articles", "10 · 5 articles", "100 · 3 articles"]
    assert lines[5:7] == ["│  └─ … 1 more event (2)", "└─ … 1 more story (2)"]
    assert "1 smaller issue" in lines[-2] and lines[-1].startswith("others  1 article")


def test_json_output(planted, run):
    tree = json.loads(run("tree", "--json").stdout)
    assert [event["id"] for event in tree["issues"][0]["children"][0]["children"]] == [100, 101]
    assert [issue["id"] for issue in json.loads(run("tree", "--others", "--json").stdout)["issues"]] == [3]
    hot = json.loads(run("hot", "--json", "--at", "2026-03-02", "--level", "story", "--top", 1).stdout)
    assert [(node["id"], node["reports"], node["heat"]["trend"]) for node in hot] == [(10, 4, "new")]
    shown = json.loads(run("show", 1, "--json", "--articles", 1).stdout)
    assert (shown["articles"]["items"][0]["id"], shown["articles"]["total"]) == ("linked", 7)
    assert json.loads(run("search", "rates", "--since", "2026-03-03", "--json").stdout)["matches"] == 2


def test_show_takes_a_merged_id_or_an_article(planted, run):
    with planted.database.writing() as connection:
        connection.execute("INSERT INTO redirects VALUES (9, 1, 1)")
    merged = run("show", 9)
    assert "now part of issue 1" in merged.stderr and "7 articles" in merged.stdout
    assert run("show", "linked").stdout.startswith("Title of linked\n2026-03-05 12:00 · Daily")


def test_an_unknown_outlet_gets_a_suggestion(planted, run):
    assert "The store has Daily" in run("search", "title", "--outlet", "Dialy").stderr


@pytest.mark.parametrize("command", [["tree"], ["hot"], ["show", 2], ["show", "x1"], ["search", "rates"]])
def test_titles_cannot_drive_the_terminal(planted, run, command):
    output = run(*command).stdout
    assert "alert" in output and "\x1b" not in output


@pytest.mark.parametrize("command", ["tree", "hot"])
def test_an_empty_store_says_what_to_do(run, command):
    result = run(command)
    assert (result.exit_code, result.stdout) == (0, "") and "issuetree add" in result.stderr


def test_the_report_is_self_contained_and_text_stays_text(planted):
    page = Tags(planted.view())
    assert page.described == 3 and "svg" in page.tags and not page.tags & {"script", "link", "img"}
    assert page.links == {"https://example.com/?a=1&b=2"}
    assert "<script>alert(1)</script>" in page.text


def test_a_report_on_one_node_or_a_past_day(planted):
    assert Tags(planted.view(), node=1).described == 3
    assert "Title of linked" not in Tags(planted.view("2026-03-04")).text


def test_a_report_on_nothing_or_on_undated_articles(news):
    assert "no articles" in Tags(news.view()).text
    assert Tags(plant(news, reports(100, 5, None)).view()).described == 1
