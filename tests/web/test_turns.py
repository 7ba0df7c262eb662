import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

from issuetree.web import turns
from issuetree.web.replies import Replies

COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000) SELECT max(i) FROM n"


def test_work_that_outlasts_its_turn_holds_nobody_up(monkeypatch):
    async def scenario():
        queue, second_ran = turns.Turns(), asyncio.Event()

        async def slow():
            async with queue.take():
                await second_ran.wait()

        async def quick():
            async with queue.take():
                second_ran.set()

        await asyncio.wait_for(asyncio.gather(slow(), quick()), 60)
        assert not queue._lock.locked()

    monkeypatch.setattr(turns, "_TURN_S", 0.01)
    asyncio.run(scenario())


def test_a_read_pauses_for_an_add_and_then_goes_on(monkeypatch):
    monkeypatch.setattr(turns, "_LEAST_RUN_S", -1)
    monkeypatch.setattr(turns, "_RIGHT_OF_WAY_S", 1000)
    right_of_way = turns.RightOfWay()

    def read():
        with closing(sqlite3.connect(":memory:")) as connection, turns.giving_way(connection, right_of_way):
            return connection.execute(COUNTING).fetchone()

    with ThreadPoolExecutor(1) as pool:
        with right_of_way.taken():
            reading = pool.submit(read)
            assert not wait([reading], 0.1).done
        assert reading.result() == (1000,)


def test_a_read_that_is_never_cached_pauses_for_an_add_too(news, monkeypatch):
    monkeypatch.setattr(turns, "_LEAST_RUN_S", -1)
    monkeypatch.setattr(turns, "_RIGHT_OF_WAY_S", 1000)
    replies = Replies(news.database)

    def read():
        with news.database.reading() as connection, replies.giving_way(connection):
            return connection.execute(COUNTING).fetchone()

    async def scenario(pool):
        async with replies.adding("a client"):
            reading = pool.submit(read)
            assert not wait([reading], 0.1).done
        assert reading.result() == (1000,)

    with ThreadPoolExecutor(1) as pool:
        asyncio.run(scenario(pool))
