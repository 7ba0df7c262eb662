"""What a user may choose: a lexicon, the detail, the method."""

import pytest
from conftest import SAMPLE
from engine.looking import groups, run
from ops.helpers import write

import issuetree
from issuetree import Lexicon

# Two headlines that share a subject only with the lexicon, or only without it.
CASES = {
    "stop en": (
        "Zorblat Quenby: bank cuts rates",
        "Storm floods harbour, ZORBLAT QUENBY",
        "--stop-words",
        "zorblat\nQuenby",
    ),
    "stop ko": ("솔미타임스가 전한 금리 인하", "태풍 상륙, 솔미타임스의 보도", "--stop-words", "솔미타임스"),
    "stop zh": ("松米觀察家央行降息", "台风登陆松米观察家", "--stop-words", "松米观察家"),
    "synonym en": ("NRB resigns", "Turmoil at Northern Reserve Bank", "--synonyms", "Northern Reserve Bank, NRB"),
    "synonym ko": ("솔은이 흔들린다", "솔미중앙은행의 위기", "--synonyms", "솔미중앙은행\t솔은"),
    "synonym zh": ("松行陷入危机", "松米中央银行换帅", "--synonyms", "松米中央银行，松行"),
    "whole en": (
        "Golden Harbour Bank fined",
        "Golden sunset over harbour bank",
        "--whole-words",
        "Golden Harbour Bank",
    ),
    "whole ko": ("푸른바다은행이 제재받아", "푸른바다 축제 개막", "--whole-words", "푸른바다은행"),
    "whole zh": ("蓝色海湾银行被罚", "蓝色海湾迎来游客", "--whole-words", "蓝色海湾银行"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_word_list_changes_the_groups_and_is_remembered(news, tmp_path, case):
    first, second, option, entries = CASES[case]
    rows = [{"id": 1, "title": first}, {"id": 2, "title": second}]
    without, with_list = (2, 1) if option == "--synonyms" else (1, 2)
    news.add(rows)
    assert len(groups(news)) == without

    store, listed = tmp_path / "listed.db", tmp_path / "list.txt"
    listed.write_text(entries, encoding="utf-8")
    assert run("add", write(tmp_path / "1.jsonl", rows[:1]), option, listed, "--db", store).exit_code == 0
    assert run("add", write(tmp_path / "2.jsonl", rows[1:]), "--db", store).exit_code == 0
    assert len(groups(store)) == with_list


def test_lexicons_add_up_in_python_and_leave_the_text_alone(news):
    news.add([{"id": 1, "title": "NRB resigns"}], lexicon=Lexicon(synonyms={"NRB": "Northern Reserve Bank"}))
    news.add([{"id": 2, "title": "Turmoil at Norbank"}], lexicon=Lexicon(synonyms={"Norbank": "Northern Reserve Bank"}))
    news.add([{"id": 3, "title": "NRB names successor"}])
    assert len(groups(news)) == 1
    assert news.view().article(1).title == "NRB resigns"


def test_a_lexicon_takes_plain_lists(news):
    news.add([{"title": "Zorblat: bank cuts rates"}], lexicon=Lexicon(stop_words=["zorblat"], whole_words=["Acme Co"]))
    news.add([{"title": "Zorblat: storm floods harbour"}])
    assert len(groups(news)) == 2


def test_a_stop_word_is_not_cut_out_of_a_longer_word(news):
    news.add([{"title": "Portland wins"}, {"title": "Land prices"}], lexicon=Lexicon(frozenset({"port"})))
    assert len(groups(news)) == 2


def test_stop_words_stay_out_of_keywords(news):
    rows = [{"title": f"Zorblat ferry aground {place}"} for place in ("today", "again", "offshore", "overnight")]
    news.add(rows, lexicon=Lexicon(frozenset({"zorblat"})))
    [issue] = news.tree()
    assert "ferry" in issue.keywords
    assert "zorblat" not in " ".join([*issue.keywords, *issue.keyphrases]).lower()


def test_detail_makes_the_tree_finer_or_coarser(sample, tmp_path):
    for detail in (0.5, 2):
        assert run("add", SAMPLE, "--detail", detail, "--db", tmp_path / f"{detail}.db").exit_code == 0
    for level in ("issue", "story", "event"):
        coarse, usual, fine = (len(groups(store, level)) for store in (tmp_path / "0.5.db", sample, tmp_path / "2.db"))
        assert coarse < usual < fine


def test_detail_is_remembered(news):
    news.add([{"id": 1, "title": "Bank cuts rates"}])
    usual = news.why(1).issue.threshold
    news.add([{"id": 2, "title": "Storm floods harbour"}], settings={"detail": 2})
    with issuetree.open(news.database.path) as reopened:
        reopened.add([{"id": 3, "title": "Comet returns"}])
        assert reopened.why(3).issue.threshold > usual


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"settings": {"detail": 0}}, "detail must be between"),
        ({"settings": {"detail": float("nan")}}, "detail must be between"),
        ({"settings": {"detail": "fine"}}, "detail must be between"),
        ({"settings": {"detial": 2}}, "detial"),
        ({"method": "k-means"}, "k-means"),
    ],
)
def test_a_wrong_choice_is_named_and_not_remembered(news, choice, message):
    with pytest.raises(issuetree.InputError, match=message):
        news.add([{"title": "Bank cuts rates"}], **choice)
    assert news.add([{"title": "Bank cuts rates"}]).added == 1


def test_a_store_keeps_its_method(sample):
    with pytest.raises(issuetree.InputError, match="uses the default method"):
        sample.add([{"title": "Bank cuts rates"}], method="single-pass")
