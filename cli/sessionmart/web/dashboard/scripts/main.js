// Draws the page, and again whenever a filter changes.

const { fleet } = SECTIONS;
// A warehouse built for a fleet may have marts of its own with nothing in them.
const usage = fleet && !SECTIONS.usage?.spend.length ? undefined : SECTIONS.usage;

const days = [...distinct(usage?.spend ?? [], "day"), fleet?.about[0].first_day, fleet?.about[0].last_day]
  .filter(isDay)
  .sort();
const [firstDay = "", lastDay = ""] = [days[0], days.at(-1)];
const listed = ["top_sessions", "top_prompts", "top_breaks"].flatMap((name) => distinct(usage?.[name] ?? [], "project"));
const scopes = distinct(usage?.spend ?? [], "scope");
const projectNames = shortNames([...new Set([...scopes, ...listed])]);

function presetDates(length) {
  return { from: length && lastDay && addDays(lastDay, 1 - length), to: "" };
}

// The finest grain whose bars are still a few pixels wide.
function fittingGrain(first, last) {
  const fits = (name) => daysSpanned(first, last) / GRAINS[name].days <= find("main").clientWidth / 6;
  return ["day", "week"].find(fits) ?? "month";
}

function describePeriod(first, last, { from, to }) {
  if (from && to && from > to) return "The first day is after the last.";
  const [about] = usage?.about ?? [];
  const facts = [first && first <= last && spanName(first, last, dayName), about?.time_zone];
  const loaded = about?.loaded_at && `loaded ${dayName(about.loaded_at.slice(0, 10))} ${about.loaded_at.slice(11)}`;
  return [...facts, loaded].filter(Boolean).join(" · ");
}

function draw() {
  const chosen = chosenFilters();
  const { from, to, project, team } = chosen;
  // The charts span no more than the days that have data, whatever year was typed.
  const [first, last] = [from > firstDay ? from : firstDay, to && to < lastDay ? to : lastDay];
  const grain = chosen.grain || fittingGrain(first, last);
  const timeline = { first, last, grain: GRAINS[grain] };
  hideTooltip();
  showFilters({ from: from || firstDay, to: to || lastDay, project, team });
  markChoice("#presets", (length) => !to && presetDates(length).from === from && Boolean(lastDay || !length));
  markChoice("#grains", (name) => name === grain);
  find("#grain").textContent = grain;
  find("#period").textContent = describePeriod(from || firstDay, to || lastDay, chosen);
  if (usage) showUsage(usage, { from, to, scope: project }, timeline, projectNames);
  if (fleet) showFleet(fleet, { from, to, scope: team }, timeline, Boolean(usage));
}

find("#usage").hidden = find("#project").hidden = !usage;
find("#fleet").hidden = !fleet;
fillMenu("#project", "All projects", scopes.map((scope) => [scope, projectNames.get(scope)]));
fillMenu("#team", "All teams", distinct([...(fleet?.spend ?? []), ...(fleet?.budgets ?? [])], "scope").map((team) => [team, team]));
listenToFilters(presetDates);

// Charts take their colours and their ticks from the page as it is when they are drawn.
for (const query of ["screen and (prefers-color-scheme: dark)", "(max-width: 520px)", "(max-width: 900px)", "print"]) {
  matchMedia(query).onchange = draw;
}
addEventListener("scroll", hideTooltip);
draw();
