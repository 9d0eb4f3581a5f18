// Panels and columns that both sections use.

// A tool or team is marked when at least one call in ten fails, and not by one mishap.
const isFailing = (failed, answered) => failed >= 3 && failed >= answered / 10;

const costColumn = { heading: "Cost", cell: (group) => dollars(group.cost) };
const callsColumn = { heading: "Calls", cell: (group) => count(sum(group.rows, "calls")), minor: true };

function barColumn(groups) {
  const most = largest(groups, "cost");
  return { cell: (group) => bar(group.cost, most), minor: true };
}

// The closing columns of a table that divides `whole` among `groups`.
function shareColumns(groups, whole) {
  return [
    barColumn(groups),
    { heading: "Share", cell: (group) => percent(group.cost, whole) },
    { ...costColumn, total: dollars(whole) },
  ];
}

function toolTotals(rows) {
  const [calls, answered, failed] = ["calls", "answered_calls", "failed_calls"].map((name) => sum(rows, name));
  return { calls, answered, failed, rate: answered ? failed / answered : 0 };
}

function showToolHealth(panel, rows, column, heading) {
  const groups = [...Map.groupBy(rows, (row) => row[column])]
    .map(([name, members]) => ({ name, ...toolTotals(members) }))
    .sort((a, b) => b.calls - a.calls);
  const all = toolTotals(rows);
  const worstRate = Math.max(0.25, largest(groups.slice(0, LIST_LENGTH), "rate"));
  const rateOf = (group) => percent(group.failed, group.answered);
  const isBad = (group) => isFailing(group.failed, group.answered);
  const columns = [
    { heading, cell: (group) => clipped(group.name), total: "Total" },
    { heading: "Calls", cell: (group) => count(group.calls), total: count(all.calls) },
    { heading: "Failed", cell: (group) => count(group.failed), total: count(all.failed) },
    { cell: (group) => bar(group.rate, worstRate, isBad(group)), minor: true },
    { heading: "Rate", cell: (group) => flagged(rateOf(group), isBad(group)), total: rateOf(all) },
  ];
  const tooltip = (group) => ({
    title: group.name,
    lines: [
      ["Succeeded", count(group.answered - group.failed)],
      ["Failed", count(group.failed)],
      ["No result", count(group.calls - group.answered)],
    ],
  });
  showTable(panel, groups, columns, { tooltip });
}

// What a reader must know before trusting the total, in sentences.
function caveats(spend) {
  const unpriced = spend.filter((row) => row.unpriced_calls);
  const models = distinct(unpriced, "model");
  const named = models.slice(0, 3).join(", ") + (models.length > 3 ? " and others" : "");
  const undated = spend.filter((row) => row.day === null);
  return [
    unpriced.length && `The cost leaves out ${counted(sum(unpriced, "unpriced_calls"), "call")} with no price (${named}).`,
    undated.length && `The totals include ${counted(sum(undated, "calls"), "call")} with no date, which no chart over time can show.`,
  ].filter(Boolean);
}
