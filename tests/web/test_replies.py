import asyncio

import pytest
from fastapi import Response
from watchlists.surroundings import zeppelin

from issuetree.web import replies as module
from issuetree.web.replies import Reader, Replies

SCRIPT = Reader("api", "reader's connection", may_lag=True)


class Server:
    def __init__(self, news):
        self.news, self.replies, self.computed = news, Replies(news.database), 0
        self.may_finish = asyncio.Event()
        self.may_finish.set()

    async def compute(self):
        self.computed += 1
        await self.may_finish.wait()
        return Response(str(self.news.tree().articles))

    async def read(self, reader=SCRIPT):
        response, age = await self.replies.get("count", reader, self.compute)
        return int(response.body), age is not None

    async def add(self, number, meanwhile=None):
        async with self.replies.adding("writer's connection"):
            if meanwhile:
                await self.read(meanwhile)
            self.news.add([zeppelin(number)])


@pytest.fixture
def run(news, monkeypatch):
    monkeypatch.setattr(module, "_PATIENCE_S", 0)
    monkeypatch.setattr(module, "_BUSY_S", 1000)
    monkeypatch.setattr(module, "OLDEST_S", 1000)
    return lambda scenario: asyncio.run(scenario(Server(news)))


def test_readers_share_one_computation(run):
    async def scenario(server):
        assert await asyncio.gather(*[server.read() for _ in range(20)]) == [(0, False)] * 20
        await server.read()
        assert server.computed == 1

    run(scenario)


def test_a_client_that_takes_turns_is_always_current_even_beside_an_open_page(run):
    async def scenario(server):
        await server.read()
        for number in range(3):
            await server.add(number, meanwhile=Reader("pages", "a browser", may_lag=True))
            assert await server.read() == (number + 1, False)

    run(scenario)


def test_during_a_stream_a_reply_says_that_it_lags_and_is_then_renewed(run):
    async def scenario(server):
        await server.read()
        await server.add(0, meanwhile=SCRIPT)
        server.may_finish.clear()
        assert await server.read() == (0, True)
        server.may_finish.set()
        while (reply := await server.read())[1]:
            pass
        assert (reply, server.computed) == ((1, False), 2)

    run(scenario)


def test_a_quick_reply_is_waited_for(run, monkeypatch):
    async def scenario(server):
        await server.read()
        await server.add(0, meanwhile=SCRIPT)
        assert await server.read() == (1, False)

    monkeypatch.setattr(module, "_PATIENCE_S", 1000)
    run(scenario)


@pytest.mark.parametrize("why", ["asked", "wrote it", "corrected", "removed", "too old"])
def test_when_a_reply_never_lags(run, why, monkeypatch):
    async def scenario(server):
        await server.add(0)
        await server.read()
        await server.add(1, meanwhile=SCRIPT)
        reader = SCRIPT
        match why:
            case "asked":
                reader = reader._replace(may_lag=False)
            case "wrote it":
                reader = reader._replace(connection="writer's connection")
            case "corrected":
                server.news.corrections.rename(1, "Named")
            case "removed":
                server.news.remove(ids=["zeppelin-0"])
            case "too old":
                monkeypatch.setattr(module, "OLDEST_S", 0)
        assert await server.read(reader) == (server.news.tree().articles, False)

    run(scenario)


def test_an_unchanged_page_is_not_sent_again(client, sample):
    held = {"If-None-Match": client.get("/tree").headers["etag"]}
    assert client.get("/tree", headers=held).status_code == 304
    sample.add([zeppelin(0)])
    assert client.get("/tree", headers=held).status_code == 200
