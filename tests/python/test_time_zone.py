"""TZ, in each form that the C library takes, gives the right day or an error."""

from datetime import datetime

import duckdb
import jinja2
import pytest

from support.project import ROOT

MIDSUMMER_NOON = datetime(2026, 6, 21, 12)


def local_noon(**variables):
    model = jinja2.Template((ROOT / "models/core/int_settings.sql").read_text()).render(
        config=lambda **_: "",
        ref=str,
        var=lambda _, default: default,
        env_var=variables.get,
        quoted=lambda text: f"'{text}'",
    )
    with duckdb.connect() as connection:
        connection.execute("set TimeZone = 'Pacific/Auckland'")
        query = f"select strftime(timezone(time_zone, timezone('UTC', ?)), '%d %H:%M') from ({model}\n)"
        return connection.execute(query, [MIDSUMMER_NOON]).fetchone()[0]


@pytest.mark.parametrize(
    ("tz", "expected"),
    [
        ("", "22 00:00"),
        (":/etc/localtime", "22 00:00"),
        ("JST-9", "21 21:00"),
        ("<+04>-04:00", "21 16:00"),
        ("GMT+3", "21 09:00"),
        ("HST10", "21 02:00"),
        ("UTC0", "21 12:00"),
        ("EST5EDT", "21 08:00"),
        ("Etc/GMT-14", "22 02:00"),
        (":Asia/Kolkata", "21 17:30"),
        ("/usr/share/zoneinfo/Europe/Berlin", "21 14:00"),
    ],
)
def test_tz_is_followed(tz, expected):
    assert local_noon(TZ=tz) == expected


@pytest.mark.parametrize("tz", ["GMT-5:30", "CET-1CEST,M3.5.0,M10.5.0/3", "Nowhere/City", "ABC-20"])
def test_a_tz_without_an_iana_equal_stops_the_build_unless_the_zone_is_set(tz):
    with pytest.raises(duckdb.Error, match="set SESSIONMART_TIMEZONE"):
        local_noon(TZ=tz)
    assert local_noon(TZ=tz, SESSIONMART_TIMEZONE="Asia/Tokyo") == "21 21:00"
