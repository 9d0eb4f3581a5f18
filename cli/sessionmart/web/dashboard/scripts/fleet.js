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

function showFleetHeadline({ spend, budgets }, latest) {
  const latestCost = sum(spend.filter((row) => row.day === latest?.day), "cost_usd");
  const month = latest ? `In ${monthName(latest.day)}` : "";
  const budget = sum(budgets, "budget_usd");
  const overspent = budgets.filter((row) => row.cost_usd > row.budget_usd);
  showFigures("#fleet-headline", [
    ["Fleet cost", dollars(costOf(spend)), counted(sum(spend, "calls"), "API call")],
    ["Active people", latest ? count(latest.people) : "–", month],
    ["Cost per person", latest ? dollars(latestCost / latest.people) : "–", month],
    ["Budget used", percent(sum(budgets, "cost_usd"), budget), budgets.length ? `Of ${dollars(budget)}` : "No budgets given"],
    ["Over budget", budgets.length ? count(overspent.length) : "–", `Of ${counted(budgets.length, "monthly team budget")}`],
  ]);
}

function showTeams({ spend, budgets }) {
  const budgetsOf = Map.groupBy(budgets, (row) => row.scope);
  const idle = [...budgetsOf.keys()].filter((team) => !spend.some((row) => row.scope === team));
  const against = (months = []) => ({ months, budget: sum(months, "budget_usd"), used: sum(months, "cost_usd") });
  const teams = [...costGroups(spend, "scope"), ...idle.map((key) => ({ key, cost: 0 }))].map((team) => ({
    ...team,
    ...against(budgetsOf.get(team.key)),
  }));
  const all = against(budgets);
  const isOver = (team) => team.used > team.budget;
  const budgetOf = (team) => (team.months.length ? dollars(team.budget) : "–");
  const usedOf = (team) => flagged(percent(team.used, team.budget), isOver(team));
  const columns = [
    { heading: "Team", cell: ({ key }) => chooser(key, () => choose({ team: key })), total: "Total" },
    { ...costColumn, total: dollars(costOf(spend)) },
    { heading: "Budget", cell: budgetOf, total: budgetOf(all), minor: true },
    { cell: (team) => (team.months.length ? bar(team.used, team.budget, isOver(team)) : ""), minor: true },
    { heading: "Used", cell: usedOf, total: usedOf(all) },
  ];
  const tooltip = (team) => ({
    title: team.key,
    lines: team.months.slice(-12).map((row) => [monthName(row.day), `${dollars(row.cost_usd)} of ${dollars(row.budget_usd)}`]),
  });
  showTable("#fleet-teams", teams, columns, { tooltip });
}

function showFleetList(panel, heading, { items, note }, detailColumn) {
  const tooltip = ({ rows }) => ({
    title: rows[0].label,
    lines: costGroups(rows, "scope").slice(0, NAMED_SERIES).map((team) => [team.key, dollars(team.cost)]),
  });
  const columns = [{ heading, cell: ({ rows }) => clipped(rows[0].label) }, detailColumn, barColumn(items), costColumn];
  showTable(panel, items, columns, { tooltip, note });
}
