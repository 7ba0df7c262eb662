"""Make the README's picture: the front page on the bundled sample. It needs Chromium on PATH and CJK fonts.

Usage: python scripts/screenshot.py [OUTPUT.png]
"""

import io
import shutil
import sys
import tempfile
import threading
from importlib.resources import files
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import issuetree
from issuetree.web import create_app, server

DEFAULT = Path(__file__).parent.parent / "docs" / "images" / "dashboard.png"


def photograph(address: str) -> bytes:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--no-proxy-server"])
        page = browser.new_page(viewport={"width": 1200, "height": 925}, device_scale_factor=1.5, locale="en-GB")
        if not page.goto(address).ok:
            raise RuntimeError("The front page failed, so the picture is left as it was.")
        return page.screenshot()


def main() -> None:
    sample = files("issuetree") / "sample"
    with (
        tempfile.TemporaryDirectory() as folder,
        issuetree.open(Path(folder, "news.db")) as news,
        server.listen("127.0.0.1", 0, None) as listener,
    ):
        news.add(sample / "articles.jsonl")
        news.comments.add(sample / "comments.jsonl")
        running = server.server_for(create_app(news, background=False))
        thread = threading.Thread(target=running.run, args=[[listener]], daemon=True)
        thread.start()
        picture = Image.open(io.BytesIO(photograph(server.address_of(listener))))
        running.should_exit = True
        thread.join()
    output = sys.argv[1] if sys.argv[1:] else DEFAULT
    picture.convert("RGB").quantize(256, dither=Image.Dither.NONE).save(output, optimize=True)


if __name__ == "__main__":
    main()
