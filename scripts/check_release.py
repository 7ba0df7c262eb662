"""Install the release as a stranger would, outside the checkout and with no extras, and use it.

python scripts/check_release.py [wheel] [git] [--python PYTHON]

The wheel is built from the work tree, and the git URL gives the last commit. The wheel is then tried again with its
folder read-only; if you are root, as the user "nobody", who must be able to run PYTHON.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
NOBODY = 65534
PAGE = "<html><title>Tiara found</title><article><p>{}</p></article></html>".format(
    "Divers found the Moonmoth Tiara in a canal near the Ottermere Museum, the police said. " * 5
)
NEEDS_AN_EXTRA = {
    "train words --db demo.db": "train",
    "train comments labels.csv": "train",
    "evaluate articles.jsonl --sweep --plot sweep.png": "train",
    "add articles.jsonl --scheduler unused": "cluster",
}


def expect(holds, what):
    if not holds:
        sys.exit(f"FAILED: {what}")


def output_of(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    expect(done.returncode == status, f"{command} gave status {done.returncode}\n{done.stdout[-2000:]}{done.stderr}")
    return done.stderr if status else done.stdout


@dataclass(frozen=True)
class User:
    """Someone with the installed command, an empty home folder, and nothing else."""

    environment: Path
    home: Path
    id: int | None = None

    def options(self):
        variables = {"PATH": str(self.environment / "bin"), "HOME": str(self.home), "LANG": "C.UTF-8"}
        identity = {} if self.id is None else {"user": self.id, "group": self.id, "extra_groups": []}
        return {"cwd": self.home, "env": variables, **identity}

    def run(self, line, **options):
        return output_of("issuetree", *line.split(), **self.options(), **options)


def build_wheel(folder):
    output_of(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        missing = set(output_of("git", "ls-files", cwd=ROOT / "src").splitlines()) - set(archive.namelist())
    expect(not missing, f"the wheel lacks {sorted(missing)}")
    print(f"built {wheel.name}, {wheel.stat().st_size / 1e6:.1f} MB")
    return wheel


def install(requirement, python, folder):
    output_of(python, "-m", "venv", folder / "environment")
    output_of(folder / "environment/bin/pip", "install", requirement, cwd=folder)
    (folder / "home").mkdir()
    return User(folder / "environment", folder / "home")


def made_read_only(user):
    """The same install before anything was compiled, for a user who can't write to it."""
    for compiled in user.environment.rglob("*.nb[ic]"):
        compiled.unlink()
    output_of("chmod", "-R", "a+rX,a-w", user.environment)
    other = replace(user, home=user.home.with_name("other"), id=NOBODY if os.getuid() == 0 else None)
    other.home.mkdir()
    if other.id:
        os.chown(other.home, other.id, other.id)
    return other


def try_the_demo(user):
    expect("articles" in user.run("demo"), "the demo shows a tree")
    expect(user.run("check --db demo.db"), "the demo's store is sound")


def try_a_comment_check(user):
    lines = user.run("comments check - --json --explain", input="좋은 기사 감사합니다\n이 병1신아\n").splitlines()
    expect([json.loads(line)["verdict"] for line in lines] == ["clean", "abusive"], f"verdicts: {lines}")


def try_the_dashboard(user):
    command = ["issuetree", "serve", "--db", "demo.db", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", **user.options()) as server:
        try:
            opening = server.stderr.readline()
            expect(address := re.search(r"http://[\d.:]+", opening), f"the server starts: {opening}")

            def fetch(path, value=None):
                body = value and json.dumps(value).encode()
                request = Request(address[0] + path, body, {"Content-Type": "application/json"})
                with build_opener(ProxyHandler({})).open(request, timeout=600) as reply:
                    return reply.read().decode()

            hottest = json.loads(fetch("/api/hot"))[0]
            front = fetch("/")
            expect(f"/nodes/{hottest['id']}" in front, "the front page links the hottest issue")
            for path in [
                *re.findall(r'"(/static/[^"]+)"', front),
                f"/nodes/{hottest['id']}",
                "/search?q=tiara",
                "/docs",
            ]:
                expect(fetch(path), f"{path} is served")
            expect(json.loads(fetch("/api/articles", [{"title": "Tiara found"}]))["added"] == 1, "a post is added")
        finally:
            server.terminate()
        log = server.stderr.read()
    expect("Traceback" not in log, f"the server logs no error:\n{log}")


def try_the_other_commands(user):
    """Each library of the base install is used at least once."""
    for format in ("jsonl", "csv", "xlsx", "parquet"):
        user.run(f"export --db demo.db --output articles.{format}")
        expect(json.loads(user.run(f"add articles.{format} --db demo.db --json"))["added"] == 0, f"{format} reads back")
    (user.home / "page.html").write_text(PAGE)
    expect("Tiara" in user.run("summarize page.html"), "a web page is read")
    for line in (
        "export --db demo.db --output report.html",
        "why ko-001 --db demo.db",
        "feeds poll --db demo.db",
        "watch check --db demo.db",
        "topics articles.jsonl -k 5",
        "evaluate articles.jsonl --method single-pass",
    ):
        user.run(line)


def try_the_missing_extras(user):
    (user.home / "labels.csv").write_text("text,label\n좋아요,0\n", encoding="utf-8")
    for line, extra in NEEDS_AN_EXTRA.items():
        message = user.run(line, status=1)
        expect(re.search(rf"pip install .*\[{extra}\]", message) and "Traceback" not in message, f"{line}: {message}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("routes", nargs="*", metavar="wheel|git", default=["wheel", "git"])
    parser.add_argument("--python", default=sys.executable, help="the Python to install into")
    asked = parser.parse_args()
    essentials = try_the_demo, try_a_comment_check, try_the_dashboard

    def attempt(name, user, *trials):
        for trial in trials:
            trial(user)
            print(f"{name}: {trial.__name__.removeprefix('try_').replace('_', ' ')}: ok", flush=True)

    for route in asked.routes:
        expect(route in ("wheel", "git"), f"{route} is neither wheel nor git")
        with tempfile.TemporaryDirectory(prefix="issuetree-release-") as name:
            folder = Path(name)
            folder.chmod(0o755)
            if route == "git":
                attempt("git", install(f"git+{ROOT.as_uri()}", asked.python, folder), *essentials)
                continue
            user = install(build_wheel(folder), asked.python, folder)
            attempt("wheel", user, *essentials, try_the_other_commands, try_the_missing_extras)
            attempt("read-only wheel", made_read_only(user), *essentials)


if __name__ == "__main__":
    main()
