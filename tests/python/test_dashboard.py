"""The dashboard on the sample, in Chromium. Expected figures come from the tables below the marts."""

import pytest

from support.browser import PHONE, Dashboard, dollars, within, written
from support.large_marts import USAGE_MARTS, editable

pytestmark = pytest.mark.slow

TIDEPOOL = "/home/dev/code/tidepool-api"
FILTERS = [
    {},
    {"first": "2026-12-07", "last": "2026-12-15"},
    {"project": "/home/dev/code/lantern-web"},
    {"first": "2026-12-10", "last": "2026-12-16", "project": TIDEPOOL},
]
HOSTILE = '</script><img src=x onerror="hit=1"><b>%{y}&lt;$style<!--<script>'


@pytest.fixture(scope="module")
def page_file(sample, tmp_path_factory):
    return written(sample.copy(tmp_path_factory.mktemp("dashboard")))


@pytest.fixture(scope="module")
def opened(browser, page_file):
    dashboard = Dashboard(browser, page_file)
    yield dashboard
    assert dashboard.faults == []


@pytest.fixture(params=FILTERS, ids=lambda choice: "+".join(choice) or "all")
def where(request, opened):
    opened.choose(**request.param)
    return within(**request.param)


def test_money_follows_the_filters(sample, opened, where):
    bill = f"from billing_events where {where}"
    [(cost, calls, days, hit_rate)] = sample.query(
        "select sum(cost_usd), sum(call_count), count(distinct local_date),"
        f" sum(cache_read_tokens) / sum(input_tokens + cache_read_tokens + cache_write_tokens) {bill}"
    )
    assert opened.figure("Total cost") == dollars(cost)
    assert opened.figure("Per active day") == dollars(cost / days)
    assert opened.figure("API calls") == str(calls)
    assert opened.figure("Cache hit rate") == f"{hit_rate:.1%}"

    bars = opened.traces("#spend")
    heights = dict(zip(bars[0]["x"], map(sum, zip(*(bar["y"] for bar in bars), strict=True)), strict=True))
    by_day = sample.query(f"select local_date::varchar, sum(cost_usd)::double {bill} group by all")
    assert heights == pytest.approx(dict(by_day))

    by_model = sample.query(
        f"select coalesce(price_key, '(web search)'), sum(cost_usd) {bill} group by all order by 2 desc"
    )
    if len(by_model) > 8:
        by_model[7:] = [(f"{len(by_model) - 7} more", sum(amount for _, amount in by_model[7:]))]
    assert opened.legend("#spend") == {model: dollars(amount) for model, amount in by_model}

    by_project = sample.query(
        f"select parse_filename(project), sum(cost_usd) {bill} group by all order by 2 desc"
    )
    assert [(row[0], row[-1]) for row in opened.all_rows("#projects")] == [
        (name, dollars(amount)) for name, amount in by_project
    ]
    classes = {row[0]: row[-1] for row in opened.rows("#token-classes")}
    assert classes["Output"] == dollars(sample.value(f"select sum(output_cost_usd) {bill}"))


def test_lists_follow_the_filters(sample, opened, where):
    def top_ten(query):
        return [dollars(cost) for (cost,) in sample.query(f"{query} order by 1 desc limit 10")]

    def costs(panel):
        return [row[-1] for row in opened.rows(panel)]

    bill = f"select sum(cost_usd) from billing_events where {where}"
    turn = "coalesce(turn_idx, origin_turn_idx)"
    assert costs("#sessions") == top_ten(f"{bill} group by session_id")
    assert costs("#prompts") == top_ten(f"{bill} and {turn} is not null group by session_id, {turn}")
    assert costs("#breaks") == top_ten(f"select extra_cost_usd from cache_breaks where {where}")
    assert "Partial" not in opened.text("#usage")


def test_tools_and_hours_follow_the_filters(sample, opened, where):
    tools = sample.query(
        "select tool_name, count(*)::varchar, count_if(is_error)::varchar, avg(is_error::int)"
        f" from (select *, called_at::date as local_date from ctx_tool_calls) where {where} group by all"
    )
    assert sorted(opened.all_rows("#tools")) == sorted([*row, f"{rate:.1%}"] for *row, rate in tools)

    [heatmap] = opened.traces("#hours")
    shown = {(day, hour, n) for day, hours in enumerate(heatmap["z"], 1) for hour, n in enumerate(hours) if n}
    assert shown == set(
        sample.query(
            f"select isodow(occurred_at), hour(occurred_at), sum(call_count) "
            f"from billing_events where {where} group by all"
        )
    )


def test_the_waterfall_lands_on_the_bill(sample, opened, where):
    [waterfall] = opened.traces("#bridge")
    *steps, billed = waterfall["y"]
    assert billed == pytest.approx(
        float(sample.value(f"select sum(cost_usd) from billing_events where {where}"))
    )
    assert sum(steps) == pytest.approx(billed)
    assert steps[0] > billed


def test_context_adds_up_to_the_input_side_and_savings_are_those_of_the_mart(sample, opened, where):
    input_side = "sum(input_cost_usd + cache_read_cost_usd + cache_write_cost_usd)"
    total = sample.value(f"select {input_side} from billing_events where {where}")
    assert opened.rows("#context", "tfoot") == [["Total", dollars(total)]]
    savings = sample.query(
        f"select title, bool_or(is_upper_bound), sum(saving_usd) as saving from savings where {where}"
        " group by title having saving >= 0.01"
        f" and saving >= (select sum(cost_usd) / 1000 from billing_events where {where}) order by saving desc"
    )
    assert opened.all_rows("#savings") == [
        [title, "up to " * is_bound + dollars(saving)] for title, is_bound, saving in savings
    ]


def test_each_cause_of_a_cache_break_is_explained(opened):
    opened.choose()
    explanations = opened.page.locator("#cache tbody small").all_inner_texts()
    assert len(set(explanations)) == len(opened.rows("#cache")) > 1


def test_a_bar_narrows_the_page_and_back_widens_it_again(sample, opened):
    opened.choose(project=TIDEPOOL)
    whole = opened.figure("Total cost")
    opened.page.click("#grains >> text=Week")
    opened.page.locator("#spend .point").first.click(force=True)
    opened.page.wait_for_url("**from=2026-11-30*")
    week = within("2026-11-30", "2026-12-06", TIDEPOOL)
    assert opened.page.input_value("#to") == "2026-12-06"
    assert opened.figure("Total cost") == dollars(
        sample.value(f"select sum(cost_usd) from billing_events where {week}")
    )
    opened.page.go_back()
    assert (opened.figure("Total cost"), opened.page.input_value("#to")) == (whole, "2026-12-21")


def test_after_another_page_and_back_the_figures_match_the_controls(browser, page_file):
    dashboard = Dashboard(browser, page_file)
    dashboard.choose("2026-12-10", project=TIDEPOOL)
    filtered = dashboard.figure("Total cost")
    dashboard.page.goto("about:blank")
    dashboard.page.go_back()
    assert (dashboard.figure("Total cost"), dashboard.page.input_value("#project")) == (filtered, TIDEPOOL)


@pytest.mark.parametrize(
    "address", ["from=20266-01-01", "to=9999-12-31&grain=day", "from=0001-01-01", "project=x&grain=y"]
)
def test_no_year_or_stray_filter_breaks_the_page(opened, address):
    opened.choose()
    whole = opened.figure("Total cost")
    opened.page.goto(f"{opened.path.as_uri()}#{address}")
    assert (opened.figure("Total cost"), opened.faults) == (whole, [])


def test_the_focus_survives_a_redrawn_table_and_stays_clear_of_the_header(opened):
    opened.choose()
    opened.page.locator("#context .more").press("Enter")
    assert opened.page.evaluate("document.activeElement.sectionRowIndex") == 10
    opened.page.locator("#projects tbody button").nth(1).press("Enter")
    assert opened.text(":focus") == "lantern-web"
    assert (
        opened.page.locator(":focus").bounding_box()["y"]
        > opened.page.locator("header").bounding_box()["height"]
    )


def test_presets_end_on_the_last_day_and_compare_with_the_days_before(sample, opened):
    opened.choose()
    opened.page.click("text=7 days")
    week, before = (
        sample.value(f"select sum(cost_usd) from billing_events where {within(*days)}")
        for days in (("2026-12-15", "2026-12-21"), ("2026-12-08", "2026-12-14"))
    )
    assert opened.page.input_value("#from") == "2026-12-15"
    assert opened.figure("Total cost") == dollars(week)
    assert f"{abs(week / before - 1):.1%} on the 7 days before" in opened.text("#headline")


def test_weeks_start_on_monday_and_a_project_can_be_clicked(opened):
    opened.choose()
    opened.page.click("#grains >> text=Week")
    assert opened.traces("#spend")[0]["x"] == ["2026-11-30", "2026-12-07", "2026-12-14", "2026-12-21"]
    opened.page.click("#projects >> text=tidepool-api")
    assert opened.page.input_value("#project") == TIDEPOOL
    assert len(opened.rows("#projects")) == 1


@pytest.mark.parametrize(
    "first, last", [("2027-03-01", None), ("2026-12-10", "2026-12-02"), ("0002-01-01", "0020-01-01")]
)
def test_a_selection_without_calls_says_so(opened, first, last):
    opened.choose(first, last)
    assert opened.text("#usage-notice") == "No calls in this selection."
    assert opened.figure("Total cost") == "$0.00"
    assert opened.faults == []


def test_every_chart_has_a_tooltip(sample, opened):
    opened.choose()
    first_day = sample.value("select sum(cost_usd) from billing_events where local_date = '2026-12-01'")
    lines = opened.tooltip("#spend .point")
    assert (lines[0], lines[-1]) == ("Tue 1 Dec 2026", dollars(first_day))
    assert opened.tooltip("#cache .point:nth-child(3)")[1] == "Hit rate"
    assert opened.tooltip("#hours .nsewdrag")[0].startswith("Thu")
    assert opened.tooltip("#bridge .point")[1] == "All lines"
    assert opened.tooltip("#projects tbody tr")[0] == TIDEPOOL


def test_a_dark_phone_gets_dark_charts_and_no_sideways_scroll(browser, page_file):
    phone = Dashboard(browser, page_file, PHONE, color_scheme="dark", has_touch=True, is_mobile=True)
    paper = "document.querySelector('.js-plotly-plot').layout.paper_bgcolor"
    assert phone.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert phone.page.evaluate(paper) == "#181e27"
    phone.page.locator("#bridge .point").first.scroll_into_view_if_needed()
    phone.page.locator("#bridge .point").first.tap(force=True)
    assert "All lines" in phone.page.wait_for_selector("#tooltip").inner_text()

    phone.page.emulate_media(color_scheme="light")
    phone.page.wait_for_selector("#spend svg[style*='rgb(255, 255, 255)']")
    assert phone.faults == []


def test_the_policy_stops_any_other_script(browser, page_file):
    dashboard = Dashboard(browser, page_file)
    dashboard.page.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text: 'window.hit = 1'}))"
    )
    assert dashboard.page.evaluate("window.hit") is None
    assert "default-src 'none'" in page_file.read_text()[:400]


def test_text_from_transcripts_stays_text(browser, sample, tmp_path):
    project = editable(sample, tmp_path)
    name = HOSTILE.replace("/", "")
    project.execute(
        "".join(f"update {mart} set project = '/srv/{name}';" for mart in USAGE_MARTS)
        + f"""update daily_costs set model = '{HOSTILE}', price_key = null;
        update tool_usage set tool_name = if(tool_name = 'Bash', '{HOSTILE}', '__proto__');
        update session_costs set title = '{HOSTILE}';
        update turn_costs set prompt = '{HOSTILE}';
        update cache_breaks set cause = '{HOSTILE}';"""
    )
    dashboard = Dashboard(browser, written(project))

    assert list(dashboard.legend("#spend")) == [HOSTILE]
    assert HOSTILE in dashboard.tooltip("#spend .point")
    assert dashboard.rows("#projects")[0][0] == name
    assert {row[0] for row in dashboard.rows("#tools")} == {HOSTILE, "__proto__"}
    for panel in ("#sessions", "#prompts"):
        assert dashboard.rows(panel)[0][0] == HOSTILE
    for panel in ("#cache", "#breaks"):  # a cause is cut at 60 characters
        assert dashboard.rows(panel)[0][0] == HOSTILE[:60]
    assert dashboard.tooltip("#prompts tbody tr")[0] == HOSTILE
    assert dashboard.page.evaluate("[window.hit, document.images.length, document.scripts.length]") == [
        None,
        0,
        3,
    ]
    assert dashboard.faults == []


def test_unpriced_and_undated_calls_are_named(browser, sample, tmp_path):
    project = editable(sample, tmp_path, keep_rows=False)
    project.execute(
        """insert into daily_costs (local_date, project, model, calls, unpriced_calls, cost_usd) values
            ('2026-03-01', '/a/shop', 'known', 1, 0, 1.005), (null, '/a/shop', 'known', 2, 0, 2),
            ('2026-03-02', 'C:\\b\\shop', 'mystery', 4, 4, null);
        insert into daily_cost_reconciliation (project) select distinct project from daily_costs"""
    )
    dashboard = Dashboard(browser, written(project))

    assert dashboard.legend("#spend") == {"known": "$3.01", "mystery": "unpriced"}
    assert [(row[0], row[-1]) for row in dashboard.rows("#projects")] == [
        ("a/shop", "$3.01"),
        ("b/shop", "unpriced"),
    ]
    assert "4 calls with no price (mystery)" in dashboard.text("#usage-notice")
    assert "2 calls with no date" in dashboard.text("#usage-notice")
    dashboard.choose(first="2026-03-02")
    assert dashboard.figure("Total cost") == dashboard.figure("Per active day") == "unpriced"
    assert "$0.00" not in dashboard.page.inner_text("#usage")
    dashboard.choose(last="2026-03-01")
    assert (dashboard.figure("Total cost"), dashboard.text("#usage-notice")) == ("$1.01", "")
    assert dashboard.faults == []


def test_projects_with_one_name_are_told_apart_in_every_list(browser, sample, tmp_path):
    project = editable(sample, tmp_path)
    project.execute("".join(f"update {mart} set project = project || '/app';" for mart in USAGE_MARTS))
    dashboard = Dashboard(browser, written(project))
    for panel in ("#sessions", "#prompts", "#breaks"):
        assert "tidepool-api/app · " in dashboard.text(panel)


def test_empty_marts_give_a_page_that_says_so(browser, sample, tmp_path):
    project = editable(sample, tmp_path, keep_rows=False)
    dashboard = Dashboard(browser, written(project))
    dashboard.page.click("text=30 days")
    assert dashboard.text("#usage-notice") == "No calls have been loaded yet."
    assert not dashboard.page.is_visible("#fleet")
    assert dashboard.faults == []
