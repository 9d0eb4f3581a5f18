// What the context was made of, and what would save money.

const SOURCES = {
  startup: ["Start-up context", "The system prompt, tool definitions and instruction files"],
  prompt: ["Prompts", "What you typed, and what the client added"],
  reply: ["Earlier replies", "The model's own output, sent back with each call"],
  summary: ["Summaries", "What compactions kept"],
  other: ["Not divided", "Calls whose context cannot be followed"],
};

function showContext(rows) {
  const named = rows.map((row) => ({ ...row, name: row.source === "tool_result" ? `${capitalised(row.tool)} results` : (SOURCES[row.source]?.[0] ?? row.source) }));
  const groups = costGroups(named, "name");
  const columns = [
    { heading: "In the context", cell: ({ key }) => clipped(key), total: "Total" },
    ...shareColumns(groups, costOf(rows)),
  ];
  const tooltip = ({ key, rows: [row], cost }) => ({ title: SOURCES[row.source]?.[1] ?? key, lines: [[key, dollars(cost)]] });
  showTable("#context", groups, columns, { tooltip });
}

// A saving is net of what the change would cost, so over a period it can come to nothing.
// As in the report, under a cent or a thousandth of the bill is not worth a change of habit.
function showSavings(rows, bill) {
  const advice = costGroups(rows, "title").filter(({ cost }) => cost >= Math.max(0.01, bill / 1000));
  const adviceOf = ({ key, rows }) => {
    const largestCase = rows.reduce((best, row) => (row.largest_usd > best.largest_usd ? row : best));
    const evidence = `${rows[0].counted}: ${count(sum(rows, "occurrences"))}.`;
    return explained(linked(clipped(key), largestCase), evidence, costGroups(rows, "action")[0].key);
  };
  const columns = [
    { heading: "Change", cell: adviceOf },
    { heading: "Saving", cell: ({ rows, cost }) => (rows[0].is_upper_bound ? "up to " : "") + dollars(cost) },
  ];
  const tooltip = ({ rows }) => ({ title: `Assumed: ${rows[0].assumption}`, lines: [] });
  showTable("#savings", advice, columns, { tooltip, limit: 5 });
}
