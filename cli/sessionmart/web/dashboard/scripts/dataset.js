// Unpacks the datasets that the page carries, filters them and adds them up.

const LIST_LENGTH = 10;

function unpack(columns) {
  const rows = [];
  for (const [name, column] of Object.entries(columns)) {
    const values = column.positions?.map((position) => column.distinct[position]) ?? column;
    values.forEach((value, i) => ((rows[i] ??= {})[name] = value));
  }
  // A year of five digits is a clock's mistake, and would not sort as text.
  for (const row of rows) if (row.day?.length > 10) row.day = null;
  return rows;
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

const SECTIONS = mapValues(JSON.parse(document.getElementById("figures").textContent), (section) =>
  mapValues(section, unpack),
);

// Empty parts of a filter let everything through. A row without a day is in no date range.
function matching(rows, { from, to, scope }) {
  return rows.filter(
    (row) =>
      (!scope || row.scope === scope) &&
      (!from || (row.day !== null && row.day >= from)) &&
      (!to || (row.day !== null && row.day <= to)),
  );
}

const inWholeMonths = (filter) => ({ ...filter, from: filter.from && monthOf(filter.from) });
const dated = (rows) => rows.filter((row) => row.day !== null);
const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
const largest = (rows, column) => rows.reduce((most, row) => Math.max(most, row[column]), 0);
const distinct = (rows, column) => [...new Set(rows.map((row) => row[column]))];

// Null, as in the marts, when there were calls and none had a price.
const amountOf = (rows, column) => (rows.length && rows.every((row) => row[column] === null) ? null : sum(rows, column));
const costOf = (rows) => amountOf(rows, "cost_usd");

// The rows that share a value of `column`, costliest group first.
function costGroups(rows, column) {
  return [...Map.groupBy(rows, (row) => row[column])]
    .map(([key, members]) => ({ key, rows: members, cost: costOf(members) }))
    .sort((a, b) => (b.cost ?? -1) - (a.cost ?? -1));
}

// The costliest items of a `top_*` dataset, and a warning if one that the page lacks could be among them.
function costliest(section, name, filter) {
  const items = costGroups(matching(section[name], filter), "item").slice(0, LIST_LENGTH);
  const leftOut = matching(section[`${name}_left_out`], inWholeMonths(filter));
  const ceiling = largest(leftOut, "cost_usd");
  const isComplete = !leftOut.length || (items.length === LIST_LENGTH && items.at(-1).cost >= ceiling);
  const warning = `Partial list: to stay small, this file leaves out some that cost up to ${dollars(ceiling)} each.`;
  return { items, note: isComplete ? "" : warning };
}
