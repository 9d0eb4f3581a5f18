// Lets a running session grow: asks whether it has changed, and then draws its last steps again.

import { adopt, fetchText, main, parsed, sources, unfold } from "./loading.js";

// Asking takes in every agent's new lines, so a quiet session is asked about less and less often.
const [SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS] = [2000, 10000];
// A result can arrive some steps after its call.
const UNSETTLED_STEPS = 20;

const address = (page, parameters) => `${page}?${new URLSearchParams(parameters)}`;

function replaceStep(old, step) {
  for (const { dataset } of old.querySelectorAll("details[open][data-load]")) {
    const again = [...step.querySelectorAll("details")].find((details) => details.dataset.load === dataset.load);
    if (again) unfold(again);
  }
  old.replaceWith(step);
}

function updateSteps(fresh) {
  const isFollowing = scrollY > 0 && scrollY + innerHeight > document.body.scrollHeight - innerHeight / 3;
  let previous = null;
  for (const step of adopt(fresh).querySelectorAll(":scope > .step")) {
    const old = main.querySelector(`:scope > #${step.id}`);
    const isUnchanged = old && sources.get(old) === sources.get(step);
    if (!old) main.insertBefore(step, previous?.nextSibling ?? null);
    else if (!isUnchanged) replaceStep(old, step);
    previous = isUnchanged ? old : step;
  }
  const later = fresh.querySelector(":scope > .later");
  if (later && previous) {
    while (previous.nextSibling) previous.nextSibling.remove();
    main.append(later);
  }
  if (isFollowing) scrollTo(0, document.body.scrollHeight);
}

function updateOverview(page) {
  for (const panel of page.querySelectorAll(".panel")) panel.open = document.getElementById(panel.id)?.open ?? panel.open;
  for (const id of ["behind", "heading", "end", "panels"]) document.getElementById(id).replaceWith(page.getElementById(id));
  // A running turn's heading can be far above the steps that were drawn again.
  for (const cost of main.querySelectorAll(".turn-cost")) {
    const current = document.querySelector(`#turns [data-turn="${cost.dataset.turn}"]`);
    if (!current) continue;
    cost.firstElementChild.textContent = current.title;
    cost.lastElementChild.textContent = current.lastElementChild.textContent;
  }
}

async function catchUp() {
  if ((await fetchText(address("version", { id: main.dataset.root }))) === main.dataset.version) return false;
  const first = [...main.querySelectorAll(":scope > .step")].slice(-UNSETTLED_STEPS)[0]?.dataset.seq ?? 1;
  const page = parsed(await fetchText(address("session", { id: main.dataset.id, first })));
  const fresh = page.getElementById("main");
  if (!main.querySelector(":scope > .later")) updateSteps(fresh);
  updateOverview(page);
  main.dataset.version = fresh.dataset.version;
  return true;
}

export async function keepCurrent(afterUpdate) {
  let pause = SHORTEST_PAUSE_MS;
  for (;;) {
    await new Promise((resume) => setTimeout(resume, pause));
    // The warehouse may be busy, or the viewer stopped. What is on the page stays readable.
    const hasChanged = !document.hidden && (await catchUp().catch(() => false));
    if (hasChanged) afterUpdate();
    pause = hasChanged || document.hidden ? SHORTEST_PAUSE_MS : Math.min(pause * 1.1, LONGEST_PAUSE_MS);
  }
}
