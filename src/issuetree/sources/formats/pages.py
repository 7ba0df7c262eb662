"""A web page: one article. Or a table, since sites offer HTML under the name of .xls."""

import re
from collections.abc import Iterator
from typing import Any

from issuetree.errors import InputError
from issuetree.sources.dates import readings
from issuetree.sources.formats import grids, named_format
from issuetree.sources.formats.records import as_rows
from issuetree.sources.identity import host_of
from issuetree.sources.options import Options, Table
from issuetree.sources.streams import Stream

_DATE_NAMES = """article:published_time og:article:published_time datepublished pubdate publishdate publish_date
    og:pubdate og:regdate dc.date.issued dc.date dcterms.created parsely-pub-date date"""
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{6,40})"')
_CAPTIONED_DATE = re.compile(
    r"(?:입력|등록|승인|송고|发布时间|發布時間|发布日期)[\s:：]{0,5}(\d{4}[-./年년][\d\s./:月日월일오전후-]{3,26}[\d日일])"
)


def tables(stream: Stream, options: Options) -> Iterator[Table]:
    page = _parsed(stream, options)
    if named_format(stream.name) in ("xls", "xlsx"):
        cells = ([cell.text_content() for cell in row.xpath("th|td")] for row in page.iter("tr"))
        yield grids.table_of(stream.name, enumerate(cells, 1), options)
        return
    from trafilatura import extract_metadata

    published = _published(page)
    about = extract_metadata(page, extensive=False)
    url = about.url or (stream.name if host_of(stream.name) else None)
    outlet = next(iter(page.xpath("//meta[@property='og:site_name']/@content")), None) or about.sitename
    body = _main_text(page)
    title = about.title or ""
    if not body:
        raise InputError(f"{stream.name}: found no article in the page")
    title = re.sub(rf"\s*[|:–—-]+\s*{re.escape(outlet)}$", "", title) if outlet and len(title) < 1000 else title
    row = {
        "title": title,
        "body": body.removeprefix(f"{title}\n"),
        "published": published,
        "source": outlet or host_of(url or ""),
        "url": url,
        "author": about.author,
    }
    rows = as_rows(enumerate([row], 1), stream.name, options, convert=True)
    yield Table(stream.name, rows, syndicated=True, is_document=True)


def main_text(stream: Stream) -> str:
    """The article in a page, without what surrounds it."""
    return _main_text(_parsed(stream, Options()))


def advertised_feeds(stream: Stream) -> list[str]:
    links = _parsed(stream, Options()).xpath("//link[@rel='alternate'][@type][@href]")
    return [link.get("href") for link in links if re.search("rss|atom|feed", link.get("type"))]


def _parsed(stream: Stream, options: Options) -> Any:
    from lxml import etree, html

    try:
        return html.document_fromstring(
            stream.published_text(options).encode(), html.HTMLParser(encoding="utf-8", remove_comments=True)
        )
    except etree.LxmlError as error:
        raise InputError(f"{stream.name}: can't read the page ({error})") from error


def _main_text(page: Any) -> str:
    from trafilatura import extract

    return extract(page, include_comments=False, include_tables=True) or ""


def _published(page: Any) -> str | None:
    """Only a date that the page gives as its own. Trafilatura's drops the time, and may be a guess."""
    named: dict[str, str] = {}
    for tag in page.xpath("//meta[@content] | //*[@itemprop][@datetime]"):
        name = tag.get("property") or tag.get("itemprop") or tag.get("name") or ""
        named.setdefault(name.lower(), tag.get("content") or tag.get("datetime"))
    stated = [
        *(named[name] for name in _DATE_NAMES.split() if named.get(name)),
        *_LINKED_DATA_DATE.findall(" ".join(page.xpath("//script[@type='application/ld+json']/text()"))),
        *page.xpath("(//@data-date-time)[1] | (//article//time/@datetime)[1]"),
        *_CAPTIONED_DATE.findall(page.text_content())[:1],
    ]
    return next((date for date in map(str.strip, stated) if readings(date)), stated[0] if stated else None)
