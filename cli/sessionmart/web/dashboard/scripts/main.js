// The filters, and the drawing of the page whenever one changes.

const { fleet } = SECTIONS;
// A warehouse built for a fleet may have marts of its own with nothing in them.
const usage = fleet && !SECTIONS.usage?.spend.length ? undefined : SECTIONS.usage;

const days = [...distinct(usage?.spend ?? [], "day"), fleet?.about[0].first_day, fleet?.about[0].last_day]
  .filter(Boolean)
  .sort();
const [firstDay = "", lastDay = ""] = [days[0], days.at(-1)];
const projectNames = shortNames(distinct(usage?.spend ?? [], "scope"));
const chosen = { from: "", to: "", project: "", team: "", grain: "" };

function choose(change) {
  Object.assign(chosen, change);
  for (const name of ["project", "team"]) find(`#${name}`).value = chosen[name];
  draw();
}

function fillMenu(selector, everything, names) {
  const options = [...names].sort(([, a], [, b]) => a.localeCompare(b)).map(([value, name]) => new Option(name, value));
  find(selector).append(new Option(everything, ""), ...options);
}

function presetDates(length) {
  return { from: length && lastDay && addDays(lastDay, 1 - length), to: "" };
}

function fillDates({ from, to }) {
  Object.assign(find("#from"), { value: from || firstDay });
  Object.assign(find("#to"), { value: to || lastDay });
}

function markChoice(selector, isChosen) {
  for (const button of find(selector).children) button.ariaPressed = String(isChosen(button.value));
}

// The finest grain whose bars are still a few pixels wide.
function fittingGrain(first, last) {
  const fits = (name) => daysSpanned(first, last) / GRAINS[name].days <= find("main").clientWidth / 6;
  return ["day", "week"].find(fits) ?? "month";
}

function describePeriod(first, last) {
  if (first > last && chosen.from && chosen.to) return "The first day is after the last.";
  const [about] = usage?.about ?? [];
  const facts = [first && first <= last && spanName(first, last, dayName), about?.time_zone];
  const loaded = about?.loaded_at && `loaded ${dayName(about.loaded_at.slice(0, 10))} ${about.loaded_at.slice(11)}`;
  return [...facts, loaded].filter(Boolean).join(" · ");
}

function draw() {
  const { from, to } = chosen;
  const [first, last] = [from || firstDay, to || lastDay];
  const grain = chosen.grain || fittingGrain(first, last);
  const timeline = { first, last, grain: GRAINS[grain] };
  hideTooltip();
  markChoice("#presets", (length) => !to && presetDates(length).from === from && Boolean(lastDay || !length));
  markChoice("#grains", (name) => name === grain);
  find("#grain").textContent = grain;
  find("#period").textContent = describePeriod(first, last);
  if (usage) showUsage(usage, { from, to, scope: chosen.project }, timeline, projectNames);
  if (fleet) showFleet(fleet, { from, to, scope: chosen.team }, timeline, Boolean(usage));
}

find("#usage").hidden = find("#project").hidden = !usage;
find("#fleet").hidden = !fleet;
fillMenu("#project", "All projects", projectNames);
fillMenu("#team", "All teams", distinct([...(fleet?.spend ?? []), ...(fleet?.budgets ?? [])], "scope").map((team) => [team, team]));
fillDates(chosen);

for (const name of ["from", "to", "project", "team"]) {
  find(`#${name}`).onchange = ({ target }) => choose({ [name]: target.value });
}
for (const button of find("#presets").children) {
  button.onclick = () => {
    choose({ ...presetDates(button.value), grain: "" });
    fillDates(chosen);
  };
}
for (const button of find("#grains").children) button.onclick = () => choose({ grain: button.value });

// Charts take their colours and their ticks from the page as it is when they are drawn.
for (const query of ["screen and (prefers-color-scheme: dark)", "(max-width: 520px)", "(max-width: 900px)", "print"]) {
  matchMedia(query).onchange = draw;
}
addEventListener("scroll", hideTooltip);
draw();
