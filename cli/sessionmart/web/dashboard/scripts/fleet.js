// The section on a company's exports. Its rows are months, and its scopes are teams.

function showFleet(fleet, dates, { first, last }, hasProjectFilter) {
  const filter = inWholeMonths(dates);
  const seen = mapValues(fleet, (rows) => matching(rows, filter));
  const [{ first_day: firstDay, last_day: lastDay }] = fleet.about;
  const timeline = { first: first < firstDay ? firstDay : first, last: last > lastDay ? lastDay : last, grain: GRAINS.month };
  find("#fleet-period").textContent = [
    dated(seen.spend).length && `${spanName(timeline.first, timeline.last, monthName)}, in whole months.`,
    lastDay && `Exports reach ${dayName(lastDay)}.`,
    hasProjectFilter && "The project filter does not apply here.",
  ].filter(Boolean).join(" ");
  find("#fleet-notice").textContent = seen.spend.length ? caveats(seen.spend).join(" ") : "No calls in this selection.";

  showFleetHeadline(seen, seen.people.filter((row) => row.scope === (filter.scope || null)).at(-1));
  showStackedCost("#fleet-spend", colouredSeries(seen.spend, fleet.spend, "scope"), timeline);
  showTeams(seen);
  showToolHealth("#fleet-tools", seen.tools, "scope", "Team");

  const models = costGroups(seen.spend, "model");
  showTable("#fleet-models", models, [
    { heading: "Model", cell: (model) => clipped(model.key), total: "Total" },
    ...shareColumns(models, costOf(seen.spend)),
  ]);
  const activeDays = { heading: "Active days", cell: ({ rows }) => count(sum(rows, "active_days")), minor: true };
  showFleetList("#fleet-people", "Person", costliest(fleet, "top_people", filter), activeDays);
  showFleetList("#fleet-projects", "Project", costliest(fleet, "top_projects", filter), callsColumn);
}

const budgeted = (months) => months.filter((row) => row.budget_usd !== null);
const teamMonth = (row) => `${row.scope}, ${monthName(row.day)}`;

function showFleetHeadline({ spend, budgets: months }, latest) {
  const latestCost = costOf(spend.filter((row) => row.day === latest?.day));
  const month = latest ? `In ${monthName(latest.day)}` : "";
  const budgets = budgeted(months);
  const budget = sum(budgets, "budget_usd");
  const over = budgets.filter((row) => row.is_over).reverse();
  const named = over.slice(0, 2).map(teamMonth).join("; ") + (over.length > 2 ? ` and ${count(over.length - 2)} more` : "");
  showFigures("#fleet-headline", [
    ["Fleet cost", dollars(costOf(spend)), counted(sum(spend, "calls"), "API call")],
    ["Active people", latest ? count(latest.people) : "–", month],
    ["Cost per person", latest ? dollars(shareOf(latestCost, latest.people)) : "–", month],
    ["Budget used", percent(costOf(budgets), budget), budgets.length ? `Of ${dollars(budget)}` : "No budgets given"],
    ["Over budget", budgets.length ? count(over.length) : "–", named || `Of ${counted(budgets.length, "monthly team budget")}`],
  ]);
}

// A budget is for one month, so no other month may make up for it or count against it.
function showTeams({ spend, budgets }) {
  const months = budgets.toSorted((a, b) => b.is_over - a.is_over || b.day.localeCompare(a.day) || b.cost_usd - a.cost_usd);
  const hasBudget = (row) => row.budget_usd !== null;
  const usedOf = (row) => (row.is_over && !row.budget_usd ? "Over" : percent(row.cost_usd, row.budget_usd));
  const teamOf = (row) => {
    const budget = hasBudget(row) ? `${row.is_over ? "over its " : ""}budget of ${dollars(row.budget_usd)}` : "no budget";
    return explained(chooser(row.scope), flagged(`${monthName(row.day)} · ${budget}`, row.is_over));
  };
  const columns = [
    { heading: "Team", cell: teamOf, total: "Total" },
    { cell: (row) => (hasBudget(row) ? bar(row.cost_usd, row.budget_usd, row.is_over) : ""), minor: true },
    { heading: "Used", cell: (row) => flagged(usedOf(row), row.is_over) },
    { heading: "Cost", cell: (row) => dollars(row.cost_usd), total: dollars(costOf(spend)) },
  ];
  showTable("#fleet-teams", months, columns, { onChoice: (row) => choose({ team: row.scope }) });
}

function showFleetList(panel, heading, { items, note }, detailColumn) {
  const tooltip = ({ rows }) => ({
    title: rows[0].label,
    lines: costGroups(rows, "scope").slice(0, NAMED_SERIES).map((team) => [team.key, dollars(team.cost)]),
  });
  const columns = [{ heading, cell: ({ rows }) => clipped(rows[0].label) }, detailColumn, barColumn(items), costColumn];
  showTable(panel, items, columns, { tooltip, note });
}
