// The filters. They live in the address, so that Back, a reload and a link all show the same figures.

const FILTER_NAMES = ["from", "to", "project", "team", "grain"];

const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
const isOffered = (selector, value) => [...find(selector).children].some((option) => option.value === value);

// Whatever the address holds that no control offers is no filter.
function chosenFilters() {
  const given = new URLSearchParams(location.hash.slice(1));
  const isValid = (name, value) =>
    name === "from" || name === "to" ? isDay(value) : isOffered(name === "grain" ? "#grains" : `#${name}`, value);
  return Object.fromEntries(FILTER_NAMES.map((name) => [name, isValid(name, given.get(name)) ? given.get(name) : ""]));
}

// A date changes at every key that is typed, which is not worth a step in the history.
function choose(change, { isStep = true } = {}) {
  const filters = Object.entries({ ...chosenFilters(), ...change }).filter(([, value]) => value);
  history[isStep ? "pushState" : "replaceState"](null, "", `#${new URLSearchParams(filters)}`);
  draw();
}

// Narrows the dates to the bar that starts on `start`.
function narrowTo(start, grain) {
  const { from, to } = chosenFilters();
  const end = grain.end(start);
  choose({ from: from > start ? from : start, to: to && to < end ? to : end, grain: "" });
}

function fillMenu(selector, everything, names) {
  const options = [...names].sort(([, a], [, b]) => a.localeCompare(b)).map(([value, name]) => new Option(name, value));
  find(selector).append(new Option(everything, ""), ...options);
}

function markChoice(selector, isChosen) {
  for (const button of find(selector).children) button.ariaPressed = String(isChosen(button.value));
}

function showFilters(values) {
  for (const [name, value] of Object.entries(values)) {
    const control = find(`#${name}`);
    const isBeingTyped = control.type === "date" && control === document.activeElement;
    if (!isBeingTyped) control.value = value;
  }
}

function listenToFilters(presetDates) {
  for (const name of ["project", "team"]) find(`#${name}`).onchange = ({ target }) => choose({ [name]: target.value });
  for (const name of ["from", "to"]) {
    find(`#${name}`).onchange = ({ target }) => choose({ [name]: isDay(target.value) ? target.value : "" }, { isStep: false });
  }
  for (const button of find("#presets").children) button.onclick = () => choose({ ...presetDates(button.value), grain: "" });
  for (const button of find("#grains").children) button.onclick = () => choose({ grain: button.value });
  addEventListener("popstate", () => {
    if (document.activeElement.type === "date") document.activeElement.blur();
    draw();
  });
}
