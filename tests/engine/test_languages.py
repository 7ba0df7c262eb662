import unicodedata

import pytest
from engine.looking import grouped, groups
from engine.texts import articles, at, subject
from ops.helpers import paths

import issuetree
from issuetree.levels import LEVELS

LANGUAGES = ["ko", "zh", "en"]


@pytest.mark.parametrize("days", [0, None], ids=["dated", "undated"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_thirteen_articles_on_three_subjects_are_three_issues(news, language, days):
    assert news.add(articles(language, days)).added == 13
    assert groups(news) == grouped(paths(news), subject)
    assert [issue.size for issue in news.tree()] == [5, 4, 4]
    assert {news.view().article(id).language for id in paths(news)} == {language}


@pytest.mark.parametrize("language", LANGUAGES)
def test_one_article_at_a_time_gives_the_same_three_issues(news, language):
    for article in articles(language):
        news.add([article])
    assert groups(news) == grouped(paths(news), subject)
    assert news.check() == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_headlines_alone_never_mix_subjects(news, language):
    news.add(article | {"body": ""} for article in articles(language))
    assert all(len(set(map(subject, group))) == 1 for group in groups(news))
    assert len(groups(news)) <= 5


@pytest.mark.parametrize("language", LANGUAGES)
def test_one_article_has_an_event_a_story_and_an_issue(news, language):
    [first, *_] = articles(language)
    news.add([first])
    nodes = [news.node(id) for id in paths(news)[first["id"]]]
    assert [(node.level, node.size, node.headline) for node in nodes] == [(each, 1, first["title"]) for each in LEVELS]
    assert (len(news.tree()), news.tree().articles) == (0, 1)
    assert list(news.view().others()) == nodes[:1]


def test_no_articles_give_an_empty_tree(news):
    assert news.add([]).added == 0
    assert (list(news.tree()), news.hot(), news.check()) == ([], [], [])


def test_languages_mix_in_one_store(news):
    news.add([article for language in LANGUAGES for article in articles(language)])
    assert groups(news) == grouped(paths(news), lambda id: id.rpartition("/")[0])


def test_traditional_chinese_joins_the_simplified_reports(news):
    news.add(articles("zh") + articles("zh-Hant"))
    assert groups(news) == grouped(paths(news), subject)


def test_traditional_chinese_is_labelled_in_its_own_script(news):
    [ferry, *_] = articles("zh-Hant")
    news.add([ferry])
    label = news.node(paths(news)[ferry["id"]][0]).label
    assert len(label) >= 2
    assert set(label) <= set(ferry["title"] + ferry["body"] + " ·,")


@pytest.mark.parametrize("language", ["es", "ru"])
def test_other_languages_with_spaces_are_grouped(news, language):
    news.add(articles(language))
    assert groups(news) == grouped(paths(news), subject)
    assert {news.view().article(id).language for id in paths(news)} == {"other"}


@pytest.mark.parametrize(
    ("language", "frame"),
    [
        (
            "ko",
            "(서울=연합뉴스) 홍길동 기자 = {}\ngildong@example.com\n▶ 제보하기\n"
            "<저작권자(c) 연합뉴스, 무단 전재 및 재배포 금지>",
        ),
        ("zh", "中新网北京6月2日电 (记者 王小明) {}\n责任编辑：李小红\n版权所有，未经授权不得转载"),
        ("en", "LONDON (Reuters) - {}\n(Reporting by Ann Example; Editing by Bob Sample)\nAll rights reserved."),
    ],
    ids=LANGUAGES,
)
def test_bylines_are_no_reason_to_group(news, language, frame):
    short = [article | {"body": frame.format(article["title"] + ".")} for article in articles(language)[:3]]
    news.add(short)
    assert len(groups(news)) == 3
    assert not any(news.why(article["id"]).issue.runner_up for article in short)


@pytest.mark.parametrize(
    ("language", "footer"),
    [
        ("ko", "솔미일보는 지역 주민과 함께하는 정론지입니다. 매일 아침 생생한 우리 동네 소식을 전합니다."),
        ("en", "The Pell Valley Courier has brought you award-winning local journalism every morning since 1871."),
    ],
    ids=["ko", "en"],
)
def test_what_one_outlet_puts_under_every_article_is_no_reason_to_group(news, language, footer):
    news.add(row | {"body": f"{row['body']} {footer}", "source": "Courier"} for row in articles(language))
    assert groups(news) == grouped(paths(news), subject)


def test_an_outlets_notice_in_place_of_every_body_is_no_reason_to_group_or_to_fold(news):
    placeholder = "This content is only available to subscribers. Please log in or sign up to continue reading."
    news.add(row | {"body": placeholder, "source": "Courier"} for row in articles("en"))
    assert all(len(set(map(subject, group))) == 1 for group in groups(news))
    assert not any(issue.pickups for issue in news.view().nodes())


def test_decomposed_hangul_gives_the_same_tree(news, tmp_path):
    composed = articles("ko")
    decomposed = [{name: unicodedata.normalize("NFD", text) for name, text in row.items()} for row in composed]
    assert decomposed != composed
    news.add(decomposed)
    with issuetree.open(tmp_path / "composed.db") as other:
        other.add(composed)
        assert paths(news) == paths(other)
    assert news.add(composed).repeated == 13


@pytest.mark.parametrize("odd", ["\0", "\ud83d", "👩\u200d👩\u200d👧", "\U0002a6a5", "\uffff", "\u202e"], ids=ascii)
def test_odd_characters_change_no_group(news, odd):
    report = news.add(
        row | {"title": f"{odd} {row['title']}", "body": f"{row['body']} {odd}"} for row in articles("en")
    )
    assert (report.added, report.problems) == (13, [])
    assert groups(news) == grouped(paths(news), subject)
    assert all(issue.label for issue in news.tree())


def test_articles_without_a_word_join_nothing(news):
    wordless = [{"id": f"{n}/", "title": title, "published": at()} for n, title in enumerate(["?!", "🙂", "…"])]
    news.add(wordless + articles("en"))
    assert groups(news) == grouped(paths(news), subject)
    assert news.check() == []
