"""The manual is complete, and says nothing that is gone."""

import re
import runpy
import shlex
from pkgutil import resolve_name

import pytest
import typer.main
from release.manual import BLOCK, PAGES, ROOT, text

import issuetree
from issuetree.cli import SECTIONS, build

COMMAND = typer.main.get_command(build())


def test_the_command_reference_is_up_to_date():
    reference = runpy.run_path(ROOT / "scripts" / "build_command_reference.py")["reference"]()
    assert text("docs/commands.md") == reference, "run python scripts/build_command_reference.py"


def test_every_command_is_in_one_section_of_the_help():
    assert sorted(name for names in SECTIONS.values() for name in names) == sorted(COMMAND.commands)


def test_every_public_name_is_in_the_python_reference():
    assert set(issuetree.__all__) <= set(re.findall(r"`issuetree\.(\w+)", text("docs/python.md")))


@pytest.mark.parametrize(
    ("owner", "page", "for_the_package"),
    [
        ("news.News", "python", ""),
        ("view.View", "python", "wrap"),
        ("clusterer.IssueClusterer", "python", ""),
        ("engine.corrections.Corrections", "python", ""),
        ("feeds.Feeds", "python", ""),
        ("watchlists.Watchlists", "python", ""),
        ("comments.attached.Comments", "python", ""),
        ("node.Node", "reading", ""),
    ],
)
def test_every_public_member_is_documented(owner, page, for_the_package):
    members = {name for name in vars(resolve_name(f"issuetree.{owner}")) if not name.startswith("_")}
    assert members - set(re.findall(r"`(\w+)", text(f"docs/{page}.md"))) == set(for_the_package.split())


def test_the_readme_links_every_page():
    assert [page for page in PAGES if page.startswith("docs/") and f"]({page})" not in text("README.md")] == []


def test_the_changelog_opens_with_this_version():
    assert re.search("^## (.*)", text("CHANGELOG.md"), re.M)[1] == issuetree.__version__


def anchors(path):
    headings = re.findall("^#+ (.*)", BLOCK.sub("", text(path)), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    broken = []
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", text(page))):
        target = (ROOT / page).parent / file if file else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append((file, anchor))
    assert broken == []


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_and_options_shown_exist(page):
    code = "".join(code for kind, code in BLOCK.findall(text(page)) if not kind.startswith("python"))
    shown = re.findall(r"^(?:\$ )?issuetree (.*)", code.replace("\\\n", " "), re.M)
    for line in shown + re.findall("`issuetree ([^`]*)`", text(page)):
        command, words = COMMAND, shlex.split(re.split(r" [|>&]+ ", line)[0], comments=True)
        while words and hasattr(command, "commands") and not words[0].startswith("-"):
            command = command.commands[words.pop(0)]
        options = {"--help", *(name for each in command.params for name in each.opts + each.secondary_opts)}
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= options, line
