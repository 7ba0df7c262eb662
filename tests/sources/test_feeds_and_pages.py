import json

import pytest

from issuetree.errors import InputError
from issuetree.sources import read


def rss(*items, title="한빛일보", prologue='<?xml version="1.0"?>'):
    inside = "".join(f"<item>{item}</item>\n" for item in items)
    return f'{prologue}<rss version="2.0"><channel><title>{title}</title>\n{inside}</channel></rss>'


def test_rss(saved):
    item = """<title>폭설 &lt;겨울&gt; R&D</title><link>https://a.example/1?x=1&copy=2</link><guid>g1</guid>
        <pubDate>2026.03.02 09:00</pubDate><description>짧은 요약</description><author>가나다</author>
        <content:encoded xmlns:content="http://purl.org/rss/1.0/modules/content/"><![CDATA[<figure><img src="/a.png">
        <figcaption>사진</figcaption></figure><p>눈이&nbsp;<b>많이</b>
        왔다.</p><script>track()</script><p>길이 막혔다.</p>]]></content:encoded>"""
    (article,) = read(saved("feed.xml", rss(item)))
    assert (article.id, article.title, article.body) == ("g1", "폭설 <겨울> R&D", "눈이 많이 왔다.\n길이 막혔다.")
    assert (article.source, article.url) == ("한빛일보", "https://a.example/1?x=1&copy=2")
    assert (article.published.isoformat(), article.extra) == ("2026-03-02T09:00:00+09:00", {"author": "가나다"})


def test_atom(saved):
    atom = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Daily Example</title><link href="https://a.example/"/>
        <entry><id>urn:1</id><title type="html">Rain &amp;amp; wind</title><link href="/1"/>
        <updated>2026-03-02T09:00:00Z</updated>
        <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Wet.</p><p>Cold.</p></div></content>
        </entry></feed>"""
    (article,) = read(saved("feed", atom))
    assert (article.id, article.title, article.body) == ("urn:1", "Rain & wind", "Wet.\nCold.")
    assert (article.url, article.published.isoformat()) == ("https://a.example/1", "2026-03-02T09:00:00+00:00")


def test_rss_1(saved):
    rdf = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">
        <channel><title>Daily Example</title></channel>
        <item rdf:about="https://a.example/1"><title>Rain</title><dc:date>2026-03-02T09:00Z</dc:date></item></rdf:RDF>"""
    (article,) = read(saved("feed.rdf", rdf))
    assert (article.id, article.source, article.published.hour) == ("https://a.example/1", "Daily Example", 9)


def test_unescaped_markup_and_odd_references_lose_nothing(saved):
    first = "<title>영화 <겨울> 1 < 2&hellip;&#146;&#x1F600;</title>"
    first += "<description><p>하나<br>둘</description><PUBDATE>20260302</PUBDATE>"
    second = "<title>Rain - Daily Example</title><source url='x'>Daily Example</source><description/>"
    one, two = read(saved("feed.xml", "\n " + rss(first, second) + "<script>ad</script>"))
    assert (one.title, one.body, one.published.day) == ("영화 <겨울> 1 < 2…’😀", "하나\n둘", 2)
    assert (two.title, two.source) == ("Rain", "Daily Example")


def test_json_feed(saved):
    item = {"id": "1", "title": "Rain", "content_html": "<p>Wet.</p>", "date_published": "2026-03-02T09:00:00Z"}
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": "Daily Example", "items": [item]}
    (article,) = read(saved("feed.json", json.dumps(feed)))
    assert (article.id, article.body, article.source, article.published.hour) == ("1", "Wet.", "Daily Example", 9)


@pytest.mark.parametrize(
    ("declared", "actual", "title"),
    [
        ("EUC-KR", "cp949", "똠얌꿍"),
        ("ks_c_5601-1987", "cp949", "똠얌꿍"),
        ("gb2312", "gbk", "朱镕基"),
        ("big5", "big5", "颱風"),
        ("EUC-KR", "utf-8", "똠얌꿍"),
        ("utf-8", "cp949", "강원 산간에 폭설"),
        ("utf-16", "utf-16", "똠얌꿍"),
    ],
)
def test_declared_encodings(saved, declared, actual, title):
    feed = rss(f"<title>{title}</title>", title="News", prologue=f'<?xml version="1.0" encoding="{declared}"?>')
    assert [article.title for article in read(saved("feed.xml", feed, actual))] == [title]


def test_a_character_cut_in_half_does_not_cost_the_feed(read_all):
    feed = rss("<title>폭설</title>", prologue='<?xml version="1.0" encoding="euc-kr"?>').encode("cp949")
    (article,), (problem,) = read_all(feed.replace("설".encode("cp949"), b"\xbc"))
    assert article.title == "폭\ufffd" and not problem.rejected


def test_cst_in_a_chinese_feed(saved):
    (article,) = read(
        saved("feed.xml", rss("<title>央行宣布降息</title><pubDate>Mon, 02 Mar 2026 09:00:00 CST</pubDate>"))
    )
    assert article.published.isoformat() == "2026-03-02T09:00:00+08:00"


@pytest.mark.parametrize("guid", ["", "<guid>https://a.example/</guid>"])
def test_items_that_share_a_url_are_all_kept_under_lasting_ids(saved, guid):
    items = [
        f"<title>{t}</title><link>https://a.example/</link>{guid}<description>{b}</description>"
        for t, b in ("ax", "by", "bz")
    ]
    ids = [article.id for article in read(saved("feed.xml", rss(*items)))]
    assert len(set(ids)) == 3
    assert [article.id for article in read(saved("feed.xml", rss(*items[::-1])))] == ids[::-1]


def test_an_unreadable_date_leaves_the_item_undated(saved, read_all):
    (article,), (problem,) = read_all(saved("feed.xml", rss("<title>Rain</title><pubDate>soon</pubDate>")))
    assert article.published is None
    assert "'soon'" in problem.cause and not problem.rejected


def test_a_cut_feed_gives_its_whole_items_and_says_so(saved, read_all):
    articles, (problem,) = read_all(saved("feed.xml", rss("<title>Rain</title>", "<title>Sunshine</title>")[:-36]))
    assert [article.title for article in articles] == ["Rain"]
    assert "cut short" in problem.cause


def test_entities_are_never_expanded(saved):
    secret = saved("secret.txt", "hidden")
    prologue = f'<!DOCTYPE rss [<!ENTITY a "lol"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "{secret.as_uri()}">]>'
    (article,) = read(saved("feed.xml", rss("<title>&b; &c;</title>", prologue=prologue)))
    assert article.title == "&b; &c;"


def test_other_xml_is_refused(saved):
    with pytest.raises(InputError, match="not an RSS or Atom feed"):
        list(read(saved("data.xml", "<?xml version='1.0'?><settings/>")))


SENTENCES = [
    f"강원 산간에 밤새 눈이 {depth}센티미터 쌓여 도로 곳곳이 통제됐고 제설 작업이 이어지고 있다."
    for depth in range(10, 18)
]


def page(head="", byline=""):
    paragraphs = "".join(f"<p>{sentence}</p>" for sentence in SENTENCES)
    return f"""<!DOCTYPE html><html><head><meta charset="euc-kr"><title>강원 폭설 | 한빛일보</title>{head}
        <meta property="og:site_name" content="한빛일보"><link rel="canonical" href="https://a.example/1"></head>
        <body><nav><a href="/">첫 화면</a></nav>{byline}<article>{paragraphs}</article>
        <footer>창간 2001.05.04</footer></body></html>"""


@pytest.mark.parametrize(
    ("parts", "published"),
    [
        ({"head": '<meta property="article:published_time" content="2026-03-02T21:05:00+09:00">'}, "2026-03-02 21:05"),
        (
            {"head": '<script type="application/ld+json">{"datePublished": "2026-03-02 21:05"}</script>'},
            "2026-03-02 21:05",
        ),
        ({"byline": "<header>기사입력 2026.03.02. 오후 9:05</header>"}, "2026-03-02 21:05"),
        ({}, None),
    ],
)
def test_a_saved_page(saved, parts, published):
    (article,) = read(saved("page.html", page(**parts), "cp949"))
    assert (article.title, article.source, article.url) == ("강원 폭설", "한빛일보", "https://a.example/1")
    assert article.body.splitlines() == SENTENCES
    assert (article.published and f"{article.published:%Y-%m-%d %H:%M}") == published
