import os
from functools import partial
from operator import call

import pytest

from issuetree.cli import spreading
from issuetree.errors import InputError


@pytest.fixture(autouse=True)
def workers_at_once(monkeypatch):
    monkeypatch.setattr(spreading, "_ALONE_S", -1)
    monkeypatch.setattr(spreading, "_WORKERS", 2)
    monkeypatch.setattr(spreading, "_ITEMS_A_TASK", 3)


def test_long_work_goes_to_other_processes():
    first, *others = spreading.spread(call, [os.getpid] * 7)
    assert first == os.getpid() and os.getpid() not in others and len(others) == 6


def test_results_keep_their_order_and_outlive_a_failing_input():
    def numbers():
        yield from range(30)
        raise InputError("the file ends early")

    found = []
    with pytest.raises(InputError, match="ends early"):
        for result in spreading.spread(partial(pow, exp=2), numbers()):
            found.append(result)
    assert found == [number**2 for number in range(30)]
