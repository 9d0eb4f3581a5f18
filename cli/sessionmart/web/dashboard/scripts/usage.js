// The section on one warehouse's own transcripts.

const TOKEN_CLASSES = [
  ["Cache reads", "cache_read"],
  ["Cache writes", "cache_write"],
  ["Output", "output"],
  ["Uncached input", "input"],
  ["Web searches", "web_search"],
];

const BRIDGE_STEPS = [
  { name: "All lines", column: "naive_cost_usd", why: "The usage on every response line, added up" },
  { name: "Repeats", column: "repeat_cost_usd", sign: -1, why: "A streamed response is logged several times" },
  { name: "Copies", column: "copy_cost_usd", sign: -1, why: "Forks and backups hold other sessions' responses" },
  { name: "Subagents", column: "progress_only_cost_usd", sign: 1, why: "Responses logged only as progress" },
  { name: "Side calls", column: "side_call_cost_usd", sign: 1, why: "Advisor, compaction and declined calls" },
  { name: "Searches", column: "web_search_cost_usd", sign: 1, why: "Web search fees counted in tool results" },
  { name: "Billed", column: "cost_usd", why: "Each call once" },
];

const promptTokens = (rows) => sum(rows, "input_tokens") + sum(rows, "cache_read_tokens") + sum(rows, "cache_write_tokens");
const hitRate = (rows) => percent(sum(rows, "cache_read_tokens"), promptTokens(rows));

function showUsage(usage, filter, timeline, projectNames) {
  const seen = mapValues(usage, (rows) => matching(rows, filter));
  const emptiness = usage.spend.length ? "No calls in this selection." : "No calls have been loaded yet.";
  find("#usage-notice").textContent = seen.spend.length ? caveats(seen.spend).join(" ") : emptiness;
  showHeadline(seen, costTrend(usage.spend, filter, timeline.last));
  showStackedCost("#spend", colouredSeries(seen.spend, usage.spend, "model"), timeline);
  showProjects(seen.spend, projectNames, usage.about[0].grouped_projects);
  showTokenClasses(seen.tokens, costOf(seen.spend));
  showContext(seen.context);
  showSavings(seen.savings, costOf(seen.spend));
  const place = (title, row) => linked(twoLines(title, projectNames.get(row.project), dayName(row.day), row.session), row);
  showWork("#sessions", "Session", costliest(usage, "top_sessions", filter), place, (row) => `Session ${row.session}`);
  showWork("#prompts", "Prompt", costliest(usage, "top_prompts", filter), place, (row) => `Turn ${row.turn} of ${row.session}`);
  showToolHealth("#tools", seen.tools, "tool", "Tool");
  showHours(seen.hours);
  showHitRate(seen.tokens, timeline);
  showBreakCauses(seen.break_causes);
  showBreaks(costliest(usage, "top_breaks", filter), place);
  showBridge(seen.bridge, costOf(seen.spend) !== null);
}

// The change against the same number of days just before, if the data reaches back that far.
function costTrend(spend, filter, lastDay) {
  const [first, last] = [filter.from, filter.to || lastDay];
  if (!first || first > last || first <= spend[0]?.day) return "";
  const days = daysSpanned(first, last);
  const earlier = { ...filter, from: addDays(first, -days), to: addDays(first, -1) };
  const before = costOf(matching(spend, earlier));
  if (!before || spend[0].day > earlier.from) return "";
  const cost = costOf(matching(spend, filter));
  if (cost === null) return "";
  const change = cost - before;
  return `${change < 0 ? "▼" : "▲"} ${percent(Math.abs(change), before)} on the ${counted(days, "day")} before`;
}

function showHeadline({ spend, tokens, tools, break_causes: breaks }, trend) {
  const days = distinct(dated(spend), "day").length;
  const output = sum(tokens, "output_tokens");
  const { calls, answered, failed } = toolTotals(tools);
  showFigures("#headline", [
    ["Total cost", dollars(costOf(spend)), trend || "At API prices"],
    ["Per active day", days ? dollars(shareOf(costOf(dated(spend)), days)) : "–", counted(days, "active day")],
    ["API calls", count(sum(spend, "calls")), `${compact(promptTokens(tokens))} tokens in, ${compact(output)} out`],
    ["Cache hit rate", hitRate(tokens), costOf(breaks) === null ? "Its breaks are unpriced" : breaks.length ? `Breaks cost ${dollars(costOf(breaks))}` : "No breaks"],
    ["Tool failure rate", percent(failed, answered), counted(calls, "tool call")],
  ]);
}

function showProjects(spend, names, groupedProjects) {
  const projects = costGroups(spend, "scope");
  const columns = [
    { heading: "Project", cell: ({ key }) => chooser(names.get(key)), total: "Total" },
    { ...callsColumn, total: count(sum(spend, "calls")) },
    ...shareColumns(projects, costOf(spend)),
  ];
  const tooltip = ({ key, rows }) => ({
    title: key,
    lines: costGroups(rows, "model").slice(0, NAMED_SERIES).map((model) => [model.key, dollars(model.cost)]),
  });
  const note = groupedProjects ? `To stay small, this file groups the ${count(groupedProjects)} cheapest projects.` : "";
  showTable("#projects", projects, columns, { tooltip, note, limit: 5, onChoice: ({ key }) => choose({ project: key }) });
}

function showTokenClasses(rows, total) {
  const classes = TOKEN_CLASSES.map(([name, prefix]) => ({
    name,
    tokens: prefix === "web_search" ? "" : compact(sum(rows, `${prefix}_tokens`)),
    cost: total === null ? null : sum(rows, `${prefix}_cost_usd`),
  })).filter((kind) => kind.tokens || kind.cost);
  const unsplit = total - sum(classes, "cost");
  if (Math.abs(unsplit) >= 0.005) classes.push({ name: "Recorded as a total only", tokens: "", cost: unsplit });
  classes.sort((a, b) => b.cost - a.cost);
  showTable("#token-classes", rows.length ? classes : [], [
    { heading: "Kind", cell: (kind) => clipped(kind.name), total: "Total" },
    { heading: "Tokens", cell: (kind) => kind.tokens },
    ...shareColumns(classes, total),
  ]);
}

// Sessions or prompts. `nameOf` stands in where there is no text.
function showWork(panel, heading, { items, note }, place, nameOf) {
  const titleOf = (row) => row.label ?? nameOf(row);
  const cell = ({ rows: [row] }) => place(titleOf(row), row);
  const tooltip = ({ rows, cost }) => ({
    title: titleOf(rows[0]),
    lines: [
      [nameOf(rows[0]), counted(sum(rows, "calls"), "call")],
      ...(sum(rows, "delegated_cost_usd") ? [["Subagents", dollars(sum(rows, "delegated_cost_usd"))]] : []),
      ["Total", dollars(cost)],
    ],
  });
  showTable(panel, items, [{ heading, cell }, barColumn(items), costColumn], { tooltip, note });
}

function showHours(rows) {
  const slots = Map.groupBy(rows, (row) => weekdayOf(row.day) * 24 + row.hour);
  const slot = (weekday, hour) => slots.get(weekday * 24 + hour) ?? [];
  const hours = [...Array(24).keys()];
  const clock = (hour) => `${String(hour).padStart(2, "0")}:00`;
  const heatmap = {
    type: "heatmap",
    y: WEEKDAYS,
    z: WEEKDAYS.map((_, weekday) => hours.map((hour) => sum(slot(weekday, hour), "calls"))),
    zmin: 0,
    xgap: 2,
    ygap: 2,
    colorscale: [[0, colour("page")], [0.00001, colour("wash")], [1, colour("accent")]],
    colorbar: { thickness: 8, outlinewidth: 0, xpad: 4, ypad: 2, nticks: 5, tickformat: ",~r" },
  };
  const marked = [0, 6, 12, 18];
  const layout = {
    xaxis: axis({ tickvals: marked, ticktext: marked.map(clock), ticks: "" }),
    yaxis: axis({ autorange: "reversed", ticks: "" }),
  };
  plot("#hours", rows.length ? [heatmap] : [], layout, ({ pointIndex: [weekday, hour], z }) => ({
    title: `${WEEKDAYS[weekday]} ${clock(hour)}–${clock(hour + 1)}`,
    lines: [["Calls", count(z)], ["Cost", dollars(costOf(slot(weekday, hour)))]],
  }));
}

function showHitRate(tokens, timeline) {
  const periods = [...byPeriod(tokens, timeline.grain)].filter(([, rows]) => promptTokens(rows));
  const rates = periods.map(([, rows]) => sum(rows, "cache_read_tokens") / promptTokens(rows));
  const line = {
    x: periods.map(([start]) => start),
    y: rates,
    mode: periods.length > 60 ? "lines" : "lines+markers",
    line: { color: colour("series-0"), width: 2 },
    marker: { size: 5 },
    cliponaxis: false,
  };
  const layout = periods.length && {
    hovermode: "x",
    xaxis: timeAxis("#cache", timeline),
    yaxis: valueAxis({ tickformat: ".0%", range: [Math.floor(Math.min(0.8, ...rates) * 5) / 5, 1] }),
  };
  plot("#cache", periods.length ? [line] : [], layout, ({ pointIndex }) => {
    const [start, rows] = periods[pointIndex];
    const lines = [["Hit rate", hitRate(rows)], ["Prompt tokens", compact(promptTokens(rows))]];
    return { title: timeline.grain.name(start), lines };
  });
}

function showBreakCauses(rows) {
  const causes = costGroups(rows, "cause");
  showTable("#cache", causes, [
    { heading: "Why the cache broke", cell: ({ key, rows }) => explained(capitalised(key), rows[0].explanation), total: "Total" },
    { heading: "Breaks", cell: (cause) => count(sum(cause.rows, "breaks")), total: count(sum(rows, "breaks")) },
    barColumn(causes),
    { ...costColumn, heading: "Extra cost", total: dollars(costOf(rows)) },
  ]);
}

function showBreaks({ items, note }, place) {
  const causeOf = (row) => (row.cause === "idle" ? `Idle for ${pause(row.idle_minutes)}` : capitalised(row.cause));
  const columns = [
    { heading: "Cause", cell: ({ rows: [row] }) => place(causeOf(row), row) },
    { heading: "Tokens", cell: ({ rows: [row] }) => compact(row.missed_tokens), minor: true },
    { ...costColumn, heading: "Extra cost" },
  ];
  showTable("#breaks", items, columns, { note });
}

function showBridge(rows, isPriced) {
  const steps = BRIDGE_STEPS.map((step) => {
    const amount = isPriced ? (step.sign ?? 1) * sum(rows, step.column) : null;
    return { ...step, amount, text: (step.sign && amount > 0 ? "+" : "") + dollars(amount) };
  }).filter((step) => rows.length && (step.amount || !step.sign));
  const painted = (name) => ({ marker: { color: colour(name) } });
  const waterfall = {
    type: "waterfall",
    x: steps.map((step) => step.name),
    y: steps.map((step) => step.amount),
    measure: steps.map((step) => (step.sign ? "relative" : "absolute")),
    text: steps.map((step) => step.text.replace("<", "&lt;")),
    textposition: find("#bridge").clientWidth > 90 * steps.length ? "outside" : "none",
    textfont: { color: colour("text") },
    cliponaxis: false,
    totals: painted("series-0"),
    decreasing: painted("series-1"),
    increasing: painted("series-2"),
    connector: { line: { color: colour("series-rest"), width: 1 } },
  };
  const layout = { hovermode: "x", xaxis: axis({}), yaxis: dollarAxis(largest(steps, "amount")) };
  plot("#bridge", steps.length && isPriced ? [waterfall] : [], layout, ({ pointIndex }) => {
    const step = steps[pointIndex];
    return { title: step.why, lines: [[step.name, step.text]] };
  });
  const gaps = [
    [sum(rows, "unfinished_responses"), "unfinished response"],
    [sum(rows, "unpriced_searches"), "uncounted search result"],
    [sum(rows, "rejected_lines"), "unreadable line"],
  ].flatMap(([n, noun]) => (n ? [counted(n, noun)] : []));
  const columns = [
    { heading: "Step", cell: (step) => explained(step.name, step.why) },
    { heading: "Cost", cell: (step) => step.text },
  ];
  showTable("#bridge", steps, columns, { note: gaps.length ? `The true bill may be higher: ${gaps.join(", ")}.` : "" });
}
