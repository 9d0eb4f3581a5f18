// Plotly charts. Plotly reads markup in its labels, so it gets only numbers, dates and our own words:
// names from transcripts appear in the legend and the tooltip, which are ours.

const NAMED_SERIES = 7;
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const axis = (settings) => ({ fixedrange: true, automargin: true, showgrid: false, zeroline: false, ...settings });
const valueAxis = (settings) => axis({ showgrid: true, gridcolor: colour("line"), nticks: 6, ...settings });
const dollarAxis = (most) => valueAxis({ tickformat: most < 10 ? "$.2f" : "$,.0f", rangemode: "tozero" });

// `describe` gives the tooltip of a Plotly point. A click shows that too, unless there is an `onChoice`.
function plot(panel, traces, layout, describe, onChoice) {
  const frame = find(`${panel} .chart`);
  if (frame.firstChild) Plotly.purge(frame.firstChild);
  const canvas = element("div", { role: "img", ariaLabel: find(`${panel} h2`).textContent });
  frame.replaceChildren(traces.length ? canvas : element("div", { className: "empty" }, "Nothing to draw for this selection."));
  if (!traces.length) return;
  Plotly.newPlot(
    canvas,
    traces.map((trace) => ({ hoverinfo: "none", ...trace })),
    {
      font: { family: getComputedStyle(document.body).fontFamily, size: 11.5, color: colour("muted") },
      margin: { l: 0, r: 8, t: 8, b: 0, pad: 6 },
      paper_bgcolor: colour("card"),
      plot_bgcolor: colour("card"),
      showlegend: false,
      dragmode: false,
      ...layout,
    },
    { displayModeBar: false, responsive: true },
  );
  const show = ({ event, points }) => showTooltip(event.touches?.[0] ?? event, describe(points[0]));
  canvas.on("plotly_hover", show);
  // Plotly is still using the chart when it reports a click.
  canvas.on("plotly_click", onChoice ? ({ points }) => setTimeout(onChoice, 0, points[0]) : show);
  canvas.classList.toggle("choosable", Boolean(onChoice));
  canvas.on("plotly_unhover", hideTooltip);
}

// Rows by the first day of their day, week or month, in order.
function byPeriod(rows, grain) {
  const periods = Map.groupBy(dated(rows), (row) => grain.start(row.day));
  return new Map([...periods].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function timeAxis(panel, { first, last, grain }) {
  const [start, end] = [first, last].map((day) => Date.parse(grain.start(day)));
  const periods = (end - start) / DAY_MS / grain.days + 1;
  const step = Math.ceil(periods / Math.max(3, find(panel).clientWidth / 100));
  const inMonths = grain === GRAINS.month || step * grain.days > 28;
  const margin = 0.6 * grain.days * DAY_MS;
  return axis({
    type: "date",
    range: [start - margin, end + margin].map((time) => new Date(time).toISOString()),
    tick0: inMonths ? monthOf(first) : grain.start(first),
    dtick: inMonths ? `M${Math.ceil((step * grain.days) / 30)}` : step * grain.days * DAY_MS,
    tickformat: inMonths ? "%b %Y" : "%-d %b",
    tickangle: 0,
  });
}

// The costliest series in view keep the colour of their place in `everything` where they can,
// so that a filter seldom changes what a colour means.
function colouredSeries(rows, everything, column) {
  const groups = costGroups(rows, column);
  const named = groups.slice(0, NAMED_SERIES);
  const usual = costGroups(everything, column).slice(0, NAMED_SERIES).map((group) => group.key);
  const free = [...usual.keys()].filter((place) => !named.some((group) => group.key === usual[place]));
  const series = named.map(({ key, rows }) => {
    const place = usual.includes(key) ? usual.indexOf(key) : free.pop();
    return { name: key, rows, colour: colour(`series-${place}`) };
  });
  const rest = groups.slice(NAMED_SERIES);
  const others = { name: rest.length === 1 ? rest[0].key : `${rest.length} more`, rows: rest.flatMap((group) => group.rows), colour: colour("series-rest") };
  return rest.length ? [...series, others] : series;
}

function showStackedCost(panel, series, timeline) {
  const stacks = series.map((one) => ({ ...one, periods: byPeriod(one.rows, timeline.grain) }));
  const totals = byPeriod(series.flatMap((one) => one.rows), timeline.grain);
  const isPriced = [...totals.values()].some((rows) => costOf(rows) !== null);
  const starts = [...totals.keys()];
  const traces = stacks.map((stack) => ({
    type: "bar",
    x: starts,
    y: starts.map((start) => sum(stack.periods.get(start) ?? [], "cost_usd")),
    width: 0.78 * timeline.grain.days * DAY_MS,
    marker: { color: stack.colour, line: { width: 0 } },
  }));
  const describe = ({ pointIndex }) => {
    const start = starts[pointIndex];
    const lines = stacks
      .filter((stack) => stack.periods.has(start))
      .map((stack) => [stack.name, dollars(costOf(stack.periods.get(start))), stack.colour]);
    return { title: timeline.grain.name(start), lines: [...lines, ["Total", dollars(costOf(totals.get(start)))]] };
  };
  const layout = starts.length && {
    barmode: "stack",
    hovermode: "x",
    xaxis: timeAxis(panel, timeline),
    yaxis: dollarAxis(Math.max(...[...totals.values()].map(costOf))),
  };
  plot(panel, isPriced ? traces : [], layout, describe, ({ pointIndex }) => narrowTo(starts[pointIndex], timeline.grain));
  find(`${panel} .legend`).replaceChildren(
    ...series.map((one) => labelled("li", [one.name, dollars(costOf(one.rows)), one.colour])),
  );
}
