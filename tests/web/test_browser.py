import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from watchlists.surroundings import zeppelin

from issuetree import Article

MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not (path := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])


@pytest.fixture
def visit(browser, serve):
    """Opens a page. A script error or a breach of the content policy fails the test."""
    faults = []
    with browser.new_context(locale="en-GB") as context:

        def open_page(news, path, **options):
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
            page.goto(f"{serve(news, **options).base_url}{path}")
            return page

        yield open_page
    assert faults == []


def button(page, name):
    return page.locator("main").get_by_role("button", name=name, exact=True)


def test_from_an_empty_store_through_a_dropped_file_to_the_front_page(visit, news):
    page = visit(news, "/")
    expect(page.locator("h1")).to_have_text("No news yet")
    page.locator("main").get_by_role("link", name="Upload").click()
    rows = "".join(f"Ferry strike closes Quillby harbour on day {n},2026-03-15\n" for n in range(5))
    files = page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'wire.csv')); return data }",
        f"title,date\n{rows}Late item,soonish\n",
    )
    page.wait_for_load_state()
    page.dispatch_event(".drop", "drop", {"dataTransfer": files})
    expect(page.locator("#uploads .tally")).to_have_text("5 added1 rejected")
    expect(page.locator("#uploads td")).to_have_text(["7", re.compile("soonish")])
    page.set_input_files("#files", {"name": "a.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.4"})
    expect(page.locator("#uploads .error")).to_contain_text("this is a PDF")
    page.get_by_role("link", name="Home").click()
    expect(page.locator("#hot")).to_contain_text(re.compile("ferry", re.I))


def test_browsing_by_keyboard_and_by_date(visit, sample):
    issue = sample.tree()[0]
    story = issue.children[0]
    page = visit(sample, "/tree")
    toggle = page.locator(f"#node-{issue.id} > .row > .toggle")
    toggle.press("Enter")
    expect(page.locator(f"#node-{story.id}")).to_be_visible()
    expect(toggle).to_be_focused()
    page.reload()
    page.locator(f"#node-{story.id} .what a").press("Enter")
    expect(page.locator("h1")).to_have_text(story.label)
    expect(page.locator("#summary")).to_contain_text(story.summary.sentences[0].text)
    page.get_by_role("link", name="Home").click()
    page.wait_for_load_state()
    page.get_by_label("Show a past day").fill("2026-03-04")
    expect(page.locator("h1")).to_have_text("Wednesday 4 March 2026")
    page.locator(".treemap.wide a").first.click()
    expect(page.locator("#past")).to_contain_text("4 Mar 2026")


def test_searching_and_watching(visit, sample):
    page = visit(sample, "/")
    page.keyboard.press("/")
    page.keyboard.type("산불\n")
    expect(page.locator("#results mark").first).to_have_text("산불")
    outlet = sample.search("산불").articles[0].article.source
    page.get_by_label("Outlet").fill(outlet)
    expect(page.locator("#outlets option")).to_have_count(len(sample.view().outlets()))
    page.get_by_label("To", exact=True).fill("2026-03-10")
    button(page, "Search").click()
    matches = sample.search("산불", outlet=outlet, until="2026-03-10").matches
    expect(page.locator("#results h2").first).to_have_text(re.compile(f"^{matches} article"))
    page.get_by_role("link", name="Watch this search").click()
    page.wait_for_load_state()
    button(page, "Watch").click()
    expect(page.locator("#saved")).to_contain_text(outlet)


def test_correcting_and_undoing(visit, sample):
    issue, other = sample.tree(2)
    story, size = issue.children[0].id, issue.size
    page = visit(sample, "/")

    def correct(node, act, name):
        page.goto(f"{page.evaluate('location.origin')}/nodes/{node}/correct?merge=%23{other.id}&move={other.id}")
        act()
        button(page, name).click()
        expect(page.locator("#done")).to_be_visible()
        page.wait_for_load_state()

    def undo():
        button(page, "Undo").click()
        expect(page.locator("#done")).to_have_count(0)
        assert sample.node(issue.id).size == size

    correct(issue.id, lambda: page.get_by_label("Name").fill("The big one"), "Rename")
    expect(page.locator("h1")).to_have_text("The big one")
    correct(issue.id, page.locator("#merge [type=checkbox]").first.check, "Merge")
    assert sample.node(other.id).id == issue.id
    undo()
    correct(story, page.locator("#move [type=radio]").first.check, "Move")
    assert sample.node(story).parent.id == other.id
    undo()
    (event,) = sample.node(issue.id).events(1)
    correct(event.id, page.locator("#split [type=checkbox]").last.check, "Split")
    assert sample.node(event.id).size < event.size
    page.get_by_role("link", name="Corrections").click()
    page.wait_for_load_state()
    button(page, "Undo").first.click()
    expect(page.locator(".undone")).to_have_count(3)
    assert sample.node(event.id).size == event.size


def test_a_refused_form_says_why(visit, news, site):
    page = visit(news, "/feeds")
    page.get_by_label("URL", exact=True).fill(site.url)
    button(page, "Follow").click()
    expect(page.get_by_role("alert")).to_contain_text("private address")
    page.get_by_label("URL", exact=True).fill("https://wire.example/rss")
    button(page, "Follow").click()
    expect(page.locator("#followed li")).to_contain_text("wire.example")


def test_news_arrives_without_disturbing_the_reader(visit, sample):
    sample.add([zeppelin(0), zeppelin(0, id="copy", source="Elsewhere")])
    page = visit(sample, "/search?q=zeppelin")
    page.get_by_text("1 copy").click()
    page.get_by_label("Words").fill("half typed")
    sample.add([zeppelin(1, title="Zeppelin festival draws crowds", body="Zeppelin fans met at the zeppelin field.")])
    expect(page.locator("#results")).to_contain_text("Zeppelin festival draws crowds")
    expect(page.get_by_label("Words")).to_have_value("half typed")
    expect(page.get_by_label("Words")).to_be_focused()
    expect(page.locator(".copies ul")).to_be_visible()


def test_markup_stays_text_and_every_page_fits_a_phone(visit, sample):
    sample.watchlists.add("zeppelin", name=MARKUP)
    long = "W" * 150
    fields = {"title": f"Zeppelin {MARKUP} {long}", "source": MARKUP, "url": "javascript:window.ran=1"}
    sample.add(Article(f"zeppelin-{n}", body=f"{n} {MARKUP}", published=sample.view().now, **fields) for n in range(5))
    sample.comments.add([{"article_id": "zeppelin-0", "text": f"병신 {MARKUP}"}])
    sample.watchlists.check()
    sample.feeds.add(f"https://wire.example/{long}", outlet=MARKUP)
    event = sample.node(sample.view().article("zeppelin-0").event)
    sample.corrections.rename(event.path[0].id, MARKUP)
    page = visit(sample, "/")
    page.set_viewport_size({"width": 390, "height": 800})
    showing = ["/", "/tree", "/search?q=zeppelin", "/article?id=zeppelin-0", "/article/correct?id=zeppelin-0"]
    showing += [f"/nodes/{event.id}", f"/nodes/{event.id}/correct", "/watchlists", "/feeds", "/corrections"]
    for path in [*showing, "/upload", "/export", "/docs"]:
        page.goto(page.evaluate("location.origin") + path)
        assert (MARKUP in page.locator("main").text_content()) == (path in showing), path
        assert page.locator("main img, main script, [href^=javascript]").count() == 0
        assert page.evaluate("[window.ran, document.documentElement.scrollWidth]") == [None, 390], path


def test_signing_in(visit, sample):
    page = visit(sample, "/tree", token="correct-horse-battery")
    page.get_by_label("Token").fill("correct-horse-battery")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Tree")
