"""Any sequence of changes keeps the store sound, and the engine never reverses a correction or an undo."""

import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from ops.helpers import paths, query, report

import issuetree
from issuetree import InputError, NotFoundError
from issuetree.levels import ARTICLE, EVENT, ISSUE, LEVELS

SUBJECTS = st.tuples(st.integers(0, 2), st.integers(0, 1), st.integers(0, 1))
PICKS = st.integers(0, 999)
METHODS = ("default", "default", "single-pass")
OUTLETS = ("Herald", "Courier", "Post")


class Desk(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.news = issuetree.open(Path(self.folder.name, "news.db"))
        self.rows = {}
        self.day = 0.0
        self.serial = 0
        self.levels = {}  # of every id ever seen
        self.promised = {}  # by article and level, the node that a user has put it in
        self.names = {}
        self.moved = {}  # by standing correction: the level of the parents, and each article's former one

    def teardown(self):
        self.news.close()
        self.folder.cleanup()

    def _add(self, rows):
        self.news.add(rows, method=self.method)
        self.rows |= {row["id"]: row for row in rows}

    def _pick(self, level, pick):
        choices = sorted(self.rows if level == ARTICLE else {path[level] for path in paths(self.news).values()})
        return choices[pick % len(choices)]

    def _state(self):
        return paths(self.news), query(self.news, "SELECT id, name FROM nodes ORDER BY id")

    def _forget_promises_overruled(self, before):
        after = paths(self.news)
        self.promised = {
            (id, level): node for (id, level), node in self.promised.items() if after.get(id) == before[id]
        }
        self.names = dict(query(self.news, "SELECT id, name FROM nodes WHERE name IS NOT NULL"))
        return after

    def _correct(self, make, level, undo):
        """`level` is that of the parents between which things move."""
        state = before, _ = self._state()
        try:
            correction = make(self.news.corrections)
        except InputError:
            assert self._state() == state
            return None
        after = self._forget_promises_overruled(before)
        moved = {id: before[id][level] for id in after if after[id][level] != before[id][level]}
        ends = {*moved.values(), *(after[id][level] for id in moved)}
        if undo:
            self.news.corrections.undo()
            assert self._state() == state
            after = self._forget_promises_overruled(after)
        else:
            self.moved[correction.id] = level, moved
        self.promised |= {(id, level): path[level] for id, path in after.items() if path[level] in ends}
        return None if undo else correction

    @initialize(subjects=st.lists(SUBJECTS, min_size=8, max_size=20), method=st.sampled_from(METHODS))
    def begin(self, subjects, method):
        self.method = method
        self.add(subjects, 0)

    @rule(subjects=st.lists(SUBJECTS, min_size=1, max_size=10), lateness=st.sampled_from([0, 0, 0, 3, 50, None]))
    def add(self, subjects, lateness):
        self.day += 0.1
        day = None if lateness is None else self.day - lateness
        numbers = range(self.serial, self.serial + len(subjects))
        self.serial += len(subjects)
        self._add(
            [report(f"a{n}", *each, day, source=OUTLETS[n % 3]) for n, each in zip(numbers, subjects, strict=True)]
        )

    @precondition(lambda self: self.rows)
    @rule(pick=PICKS)
    def add_copy(self, pick):
        self.serial += 1
        self._add([self.rows[self._pick(ARTICLE, pick)] | {"id": f"copy{self.serial}"}])

    @precondition(lambda self: self.rows)
    @rule(picks=st.lists(PICKS, min_size=1, max_size=4), subject=SUBJECTS)
    def update(self, picks, subject):
        self.serial += 1
        self._add([report(self._pick(ARTICLE, pick), *subject, self.day, self.serial) for pick in picks])

    @precondition(lambda self: self.rows)
    @rule()
    def add_everything_again(self):
        state = self._state()
        assert self.news.add(list(self.rows.values())).repeated == len(self.rows)
        assert self._state() == state

    @rule()
    def let_everything_close(self):
        self.day += 40
        self.add([(0, 0, 0)], 0)

    @rule()
    def reopen(self):
        self.news.close()
        self.news = issuetree.open(self.news.database.path)

    @precondition(lambda self: self.rows)
    @rule(level=st.integers(ISSUE, ARTICLE), pick=PICKS, by_outlet=st.sampled_from([False, False, True]))
    def remove(self, level, pick, by_outlet):
        before, chosen = paths(self.news), self._pick(level, pick)
        gone = {id for id, path in before.items() if chosen in (*path, id)}
        if by_outlet:
            gone = {id for id, row in self.rows.items() if row["source"] == OUTLETS[pick % 3]}
        which = {"outlet": OUTLETS[pick % 3]} if by_outlet else {"ids": gone}
        assert self.news.remove(**which, compact=False) == len(gone)
        self.rows = {id: row for id, row in self.rows.items() if id not in gone}
        assert self._forget_promises_overruled(before) == {id: before[id] for id in self.rows}

    @precondition(lambda self: self.rows)
    @rule(level=st.integers(ISSUE, EVENT), picks=st.lists(PICKS, min_size=2, max_size=3), undo=st.booleans())
    def merge(self, level, picks, undo):
        ids = [self._pick(level, pick) for pick in picks]
        if correction := self._correct(lambda corrections: corrections.merge(ids), level, undo):
            assert {self.news.node(id).id for id in ids} == {correction.node}

    @precondition(lambda self: self.rows)
    @rule(level=st.integers(ISSUE, EVENT), pick=PICKS, undo=st.booleans())
    def split(self, level, pick, undo):
        id = self._pick(level, pick)
        if correction := self._correct(lambda corrections: corrections.split(id), level, undo):
            assert self.news.node(id).size >= self.news.node(correction.others[0]).size

    @precondition(lambda self: self.rows)
    @rule(
        level=st.integers(ISSUE + 1, ARTICLE),
        picks=st.lists(PICKS, min_size=1, max_size=3),
        up=st.sampled_from([1, 1, 2, 3]),
        place=PICKS,
        undo=st.booleans(),
    )
    def move(self, level, picks, up, place, undo):
        what = {"articles" if level == ARTICLE else "nodes": [self._pick(level, pick) for pick in picks]}
        to = self._pick(level - up, place) if up <= level else None
        self._correct(lambda corrections: corrections.move(**what, to=to), level - 1, undo)

    @precondition(lambda self: self.rows)
    @rule(level=st.integers(ISSUE, EVENT), pick=PICKS, name=st.sampled_from(["One", "Two", None]), undo=st.booleans())
    def rename(self, level, pick, name, undo):
        id = self._pick(level, pick)
        if self._correct(lambda corrections: corrections.rename(id, name), level, undo):
            assert self.news.node(id).name == name

    @precondition(lambda self: self.moved)
    @rule(pick=PICKS)
    def undo_later(self, pick):
        id, before = sorted(self.moved)[pick % len(self.moved)], paths(self.news)
        try:
            self.news.corrections.undo(id)
        except InputError as error:
            assert id != max(self.moved), error
            return
        level, former = self.moved.pop(id)
        after = self._forget_promises_overruled(before)
        self.promised |= {(id, level): after[id][level] for id in former if id in after and after[id] != before[id]}
        if self.news.corrections.log(1)[0].id == id:
            for article in former.keys() & after.keys():
                assert after[article][level] == former[article]

    @invariant()
    def holds(self):
        assert self.news.check() == []
        now = paths(self.news)
        assert now.keys() == self.rows.keys()
        assert {(id, level): now[id][level] for id, level in self.promised} == self.promised
        assert dict(query(self.news, "SELECT id, name FROM nodes WHERE name IS NOT NULL")) == self.names
        for path in now.values():
            assert [self.levels.setdefault(node, level) for level, node in enumerate(path)] == [0, 1, 2]
        view, known = self.news.view(), query(self.news, "SELECT id FROM nodes UNION SELECT id FROM redirects")
        assert self.levels.keys() <= {id for (id,) in known}
        for id, level in self.levels.items():
            with suppress(NotFoundError):
                assert view.node(id).level == LEVELS[level]


TestDesk = Desk.TestCase
TestDesk.settings = settings(
    derandomize=True, max_examples=20, stateful_step_count=30, deadline=None, suppress_health_check=list(HealthCheck)
)
