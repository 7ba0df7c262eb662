import json
import re
import signal
import subprocess
import sys

import httpx
from watchlists.surroundings import zeppelin


def test_adding_from_another_process_while_it_serves_loses_nothing(sample, sample_db, tmp_path):
    file = tmp_path / "more.jsonl"
    file.write_text("\n".join(json.dumps(zeppelin(number)) for number in range(200)))
    command = [sys.executable, "-m", "issuetree"]
    serve = [*command, "serve", "--port", "0", "--db", sample_db]
    with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            with httpx.Client(base_url=address, timeout=120) as client:
                assert client.get("/api/overview").json()["articles"] == 301
                posted = 0
                with subprocess.Popen([*command, "add", file, "--db", sample_db]) as adding:
                    while adding.poll() is None or not posted:
                        posted += client.post("/api/articles", json=[zeppelin(1000 + posted)]).json()["added"]
                assert adding.returncode == 0
                assert client.get("/api/overview").json()["articles"] == 501 + posted
                assert client.get("/api/search?q=zeppelin").json()["matches"] == 200 + posted
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()
    assert server.returncode == 0
    assert sample.check() == []
