import threading
import time
from contextlib import ExitStack

import httpx
import pytest
from watchlists.surroundings import no_other_hosts, site  # noqa: F401

from issuetree.web import create_app, server


@pytest.fixture
def serve():
    """Runs a real server on loopback, and gives a client of it."""
    with ExitStack() as stack:

        def start(news, **options):
            app = create_app(news, **{"background": False, **options})
            listener = stack.enter_context(server.listen("127.0.0.1", 0, None))
            running = server.server_for(app)
            thread = threading.Thread(target=running.run, args=[[listener]], daemon=True)
            client = httpx.Client(base_url=server.address_of(listener), timeout=120, verify=False)
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, running, "should_exit", True)
            return stack.enter_context(client)

        yield start


@pytest.fixture
def client(sample, serve):
    return serve(sample)


@pytest.fixture
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not (result := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return result

    return wait
