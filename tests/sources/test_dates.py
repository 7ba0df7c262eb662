from contextlib import suppress
from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from issuetree.errors import InputError
from issuetree.sources import read
from issuetree.sources.dates import parse_date, zone_named

KOREAN, CHINESE, ENGLISH = "정부가 금리를 인상했다", "央行宣布降息", "The bank cut its rates"


def published(date, title=KOREAN, **options):
    (article,) = read([{"title": title, "date": date}], **options)
    return article.published and article.published.isoformat()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026.03.02 09:00", "09:00:00+09:00"),
        ("2026년 3월 2일 오후 9:05", "21:05:00+09:00"),
        ("2026年3月2日 09:00", "09:00:00+09:00"),
        ("20260302", "00:00:00+09:00"),
        (20260302, "00:00:00+09:00"),
        ("기사입력 2026.03.02. 오전 12:10", "00:10:00+09:00"),
        ("Mon, 02 Mar 2026 09:00:00 KST", "09:00:00+09:00"),
        ("Mon, 2 Mar 2026 09:00:00 -0500", "09:00:00-05:00"),
        ("Mon, 02 Mar 26 09:00 GMT", "09:00:00+00:00"),
        ("월, 02 3월 2026 09:00:00 +0900", "09:00:00+09:00"),
        ("Mon Mar 02 2026 09:00:00 GMT+0900 (한국 표준시)", "09:00:00+09:00"),
        ("Mon Mar 02 09:00:00 +0000 2026", "09:00:00+00:00"),
        ("March 2nd, 2026 at 9:05 p.m. ET", "21:05:00-05:00"),
        ("2 March 2026, 12pm", "12:00:00+09:00"),
        ("March 2, 2026 - 9:30", "09:30:00+09:00"),
        ("02-Mar-26", "00:00:00+09:00"),
        ("2026-03-02T09:00:00.250Z", "09:00:00.250000+00:00"),
        ("2026-03-02 09:00:00 +09:00", "09:00:00+09:00"),
        ("2026-3-2T9:00", "09:00:00+09:00"),
        ("2026-03-02 오후 12:30:05", "12:30:05+09:00"),
        ("2026-03-02 9:05:00 PM", "21:05:00+09:00"),
        ("2026. 3. 2.(월) 21시 5분", "21:05:00+09:00"),
        ("26년 3월 2일", "00:00:00+09:00"),
        ("입력 : 2026-03-02 09:00 수정 : 2026-03-03 10:00", "09:00:00+09:00"),
        ("发布时间：2026年03月02日 星期一 下午3点", "15:00:00+09:00"),
        ("2026年03月02日09:00", "09:00:00+09:00"),
        ("２０２６／０３／０２", "00:00:00+09:00"),
        ("20260302090000", "09:00:00+09:00"),
        ("20260302T090000Z", "09:00:00+00:00"),
        ("20260302 09:00", "09:00:00+09:00"),
        (46083.375, "09:00:00+09:00"),
        (1772442000, "09:00:00+00:00"),
        ("1772442000000", "09:00:00+00:00"),
        ("2026-03-01 24:00", "00:00:00+09:00"),
    ],
)
def test_spellings_of_the_second_of_march(text, expected):
    assert published(text) == f"2026-03-02T{expected}"


@pytest.mark.parametrize(
    "text",
    [
        *("yesterday", "3시간 전", "March 2", "3월 2일", "2026-03", "2026", "09:00", "2026-02-30", "2026-13-01"),
        *("2026-03-02 25:00", "2026-03-02 09:00 IST", "2026-03-02 13:00 am", "2026-03-02 ~ 2026-03-04", "260302"),
        *("0001-01-01T00:00:00", "2026-03-02T09:00:00+23:59"),
    ],
)
def test_a_date_is_never_guessed(text):
    with pytest.raises(InputError, match="input:1: can't read the date"):
        published(text)


@pytest.mark.parametrize("text", [None, "", " ", "N/A", "-", "NaT", float("nan")])
def test_a_missing_date_is_no_problem(text):
    assert published(text) is None


def test_cst_depends_on_the_language():
    assert published("Mon, 02 Mar 2026 09:00:00 CST", CHINESE).endswith("09:00:00+08:00")
    assert published("Mon, 02 Mar 2026 09:00:00 CST", ENGLISH).endswith("09:00:00-06:00")


def test_the_default_zone_follows_the_language_and_tz_overrides_it():
    assert [published("2026-07-02 09:00", title)[-6:] for title in (KOREAN, CHINESE, ENGLISH)] == [
        "+09:00",
        "+08:00",
        "+00:00",
    ]
    assert published("2026-07-02 09:00", tz="america/new_york") == "2026-07-02T09:00:00-04:00"
    assert published("2026-07-02T09:00Z", tz="+05:30") == "2026-07-02T09:00:00+00:00"
    with pytest.raises(InputError, match="unknown time zone"):
        zone_named("../Seoul")


def rows_dated(*dates):
    return [{"title": f"Report {number}", "Day": date} for number, date in enumerate(dates)]


def test_an_ambiguous_column_names_itself_and_the_option():
    with pytest.raises(InputError, match=r"column 'Day'.*--date-order dmy or mdy"):
        list(read(rows_dated("03/02/2026", "04/02/2026"), on_problem=print))
    assert published("03/02/2026", date_order="dmy").startswith("2026-02-03")
    assert published("03/02/2026", date_order="mdy").startswith("2026-03-02")
    assert published("26.03.02", date_order="ymd").startswith("2026-03-02")


@pytest.mark.parametrize(("settling", "month"), [("13/02/2026", 2), ("02/13/2026", 3)])
def test_any_row_settles_the_order(settling, month):
    for dates in (["03/02/2026"] * 200 + [settling], [settling] + ["03/02/2026"] * 200):
        articles = list(read(rows_dated(*dates)))
        assert [article.title for article in articles] == [f"Report {number}" for number in range(201)]
        assert articles[100].published.month == month


def test_a_row_against_the_columns_order_is_reported():
    with pytest.raises(InputError, match=r"input:2: .* the column's order, dmy"):
        list(read(rows_dated("13/02/2026", "02/13/2026")))


def test_a_time_in_its_own_column_is_joined():
    (article,) = read([{"제목": KOREAN, "날짜": "2026.03.02", "시간": "오후 9:05"}])
    assert article.published.isoformat() == "2026-03-02T21:05:00+09:00"


@settings(derandomize=True, max_examples=150)
@given(
    st.datetimes(datetime(1970, 1, 1), datetime(2068, 1, 1)),
    st.integers(-48, 56),
    st.sampled_from(["%a, %d %b %Y %H:%M:%S %z", "%Y년 %m월 %d일 %I:%M:%S %p %z", "%B %d, %Y %H:%M:%S %z"]),
)
def test_formatted_dates_read_back(moment, quarter_hours, layout):
    moment = moment.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=15 * quarter_hours)))
    assert parse_date(moment.strftime(layout)).isoformat() == moment.isoformat()


@settings(derandomize=True, max_examples=200)
@given(
    st.lists(st.sampled_from([*"0139:-./ +T년월일²٣", "2026", "Mar", "pm", "CST", "오후"]), max_size=14).map("".join)
)
def test_nothing_but_an_input_error_is_raised(text):
    with suppress(InputError):
        assert 1600 <= parse_date(text).year < 9999
