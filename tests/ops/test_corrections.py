import json

import pytest
from ops.helpers import home, members, paths, report

from issuetree import InputError, LimitError, NotFoundError


def ids(store, prefix):
    return {id for id in paths(store) if id.startswith(prefix)}


def more_of(news, issue, story=0, event=0):
    for n in range(3):
        news.add([report(f"{issue}{story}{event}+{n}{m}", issue, story, event, day=1.5) for m in range(3)])


@pytest.mark.parametrize("level", ["issue", "story", "event"])
def test_a_merge_keeps_the_largest_and_redirects(desk, level):
    small, large = home(desk, "c000", level), home(desk, "a000", level)
    both = members(desk, small) | members(desk, large)
    correction = desk.corrections.merge([small, f"#{large}"])
    assert (correction.node, correction.others, correction.level) == (large, [small], level)
    assert desk.node(small).id == large
    assert members(desk, large) == both
    assert desk.check() == []


def test_a_merge_can_keep_the_smaller_and_takes_over_a_name(desk):
    small, large = home(desk, "c000", "issue"), home(desk, "a000", "issue")
    desk.corrections.rename(large, "Floods")
    assert desk.corrections.merge([large], into=small).node == small
    assert desk.node(small).label == "Floods"
    desk.corrections.undo()
    assert (desk.node(small).name, desk.node(large).name) == (None, "Floods")


def test_an_automatic_split_finds_two_merged_subjects(desk):
    merged = desk.corrections.merge([home(desk, "a000", "issue"), home(desk, "b000", "issue")]).node
    (new,) = desk.corrections.split(merged).others
    assert (members(desk, merged), members(desk, new)) == (ids(desk, "a"), ids(desk, "b"))


def test_the_larger_part_keeps_the_id_whichever_side_is_named(desk):
    event = home(desk, "a000", "event")
    named = sorted(members(desk, event))[1:]
    desk.corrections.split(event, articles=named)
    assert members(desk, event) == set(named)


def test_a_split_by_children_outlasts_news_that_would_join_the_parts(desk):
    issue = desk.corrections.merge([home(desk, "a000", "issue"), home(desk, "c000", "issue")]).node
    (new,) = desk.corrections.split(issue, [home(desk, "c000", "story")]).others
    parts = members(desk, issue), members(desk, new)
    more_of(desk, "c", 0)
    more_of(desk, "c", 1)
    assert parts[0] <= members(desk, issue) and parts[1] <= members(desk, new)


def test_a_moved_article_takes_its_copies_and_stays_through_an_update(desk):
    desk.add([report("a000", "a") | {"id": "pickup", "source": "Courier"}])
    event = home(desk, "b000", "event")
    assert desk.corrections.move(articles="a000", to=event).articles == 2
    assert desk.add([report("a000", "a", version=1)]).updated == 1
    assert {"a000", "pickup"} <= members(desk, event)
    desk.corrections.undo()
    assert paths(desk)["a000"] == paths(desk)["pickup"] == paths(desk)["a001"]


def test_a_move_makes_the_levels_in_between(desk):
    issue = home(desk, "b000", "issue")
    desk.corrections.move(articles=["a000"], to=issue)
    assert home(desk, "a000", "issue") == issue
    assert members(desk, home(desk, "a000", "story")) == {"a000"}
    event = home(desk, "c000", "event")
    assert members(desk, desk.corrections.move([event]).node) == members(desk, event)


@pytest.mark.parametrize("level", ["issue", "story", "event"])
def test_an_undo_after_more_news_brings_the_id_back_with_its_followers(desk, level):
    kept, gone = home(desk, "b000", level), home(desk, "a000", level)
    own = members(desk, gone)
    desk.corrections.merge([gone], into=kept)
    desk.add([report("a00+", "a"), report("b00+", "b")], settings={"detail": 0.5})
    assert {"a00+", "b00+"} <= members(desk, kept)
    assert desk.corrections.undo().undone
    assert members(desk, gone) == own | {"a00+"}
    assert desk.node(gone).id == gone
    assert desk.check() == []


def test_an_undo_restores_older_redirects(desk):
    a, b, c = (home(desk, f"{issue}000", "issue") for issue in "abc")
    desk.corrections.merge([b, c])
    desk.corrections.merge([b], into=a)
    with pytest.raises(InputError, match="Undo 2 first"):
        desk.corrections.undo(1)
    desk.corrections.undo(2)
    assert desk.node(c).id == b


def test_an_earlier_correction_can_be_undone_beside_a_later_one(desk):
    event = home(desk, "a000", "event")
    desk.corrections.move(articles=["b000"], to=event)
    desk.corrections.move(articles=["c000"], to=event)
    desk.corrections.undo(1)
    assert (home(desk, "b000", "event"), home(desk, "c000", "event")) == (home(desk, "b001", "event"), event)
    with pytest.raises(InputError, match="undone already"):
        desk.corrections.undo(1)


def test_a_name_lasts_and_can_be_cleared(desk):
    issue = home(desk, "c000", "issue")
    desk.corrections.rename(issue, "  Port\n strike\0 ")
    more_of(desk, "c")
    assert desk.node(issue).label == "Port strike"
    desk.corrections.rename(issue, "")
    assert desk.node(issue).name is None


def test_mistakes_change_nothing(desk):
    (issue, story, event), other = paths(desk)["a000"], paths(desk)["b000"]
    before, corrections = (paths(desk), desk.view().revision), desk.corrections
    for error, message, mistake in [
        (InputError, "two different", lambda: corrections.merge([issue, issue])),
        (InputError, "one level", lambda: corrections.merge([issue, story])),
        (NotFoundError, "no node", lambda: corrections.merge([issue, 10**30])),
        (InputError, "not directly under", lambda: corrections.split(issue, [other[1]])),
        (InputError, "Only an event", lambda: corrections.split(story, articles=["a000"])),
        (InputError, "all of event", lambda: corrections.split(event, articles=members(desk, event))),
        (InputError, "use `merge`", lambda: corrections.move([story], to=other[1])),
        (InputError, "already", lambda: corrections.move([story], to=issue)),
        (InputError, "either", lambda: corrections.move(to=issue)),
        (NotFoundError, "no article", lambda: corrections.move(articles=["a000", "\ud800"], to=issue)),
        (LimitError, "200", lambda: corrections.rename(issue, "x" * 201)),
        (NotFoundError, "no correction", lambda: corrections.undo()),
        (NotFoundError, "no correction", lambda: corrections.undo(10**30)),
    ]:
        with pytest.raises(error, match=message):
            mistake()
    assert (paths(desk), desk.view().revision) == before
    assert corrections.log().total == 0


def test_commands(desk, command):
    a, b, c = (home(desk, f"{issue}000", "issue") for issue in "abc")
    assert f"Merged #{b} into issue #{a}" in command("merge", a, b).stdout
    assert json.loads(command("split", a, "--json").stdout)["kind"] == "split"
    assert "Moved 1 article" in command("move", "--article", "c000", "--to", "new").stdout
    assert "\x1b" not in command("rename", c, "\x1b[31mRed").stdout
    assert "Undid correction 4" in command("undo").stdout
    lines = command("corrections").stdout.splitlines()
    assert len(lines) == 4 and lines[0].endswith("(undone)")
    assert [each["id"] for each in json.loads(command("corrections", a, "--json").stdout)["items"]] == [2, 1]
