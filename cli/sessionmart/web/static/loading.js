// Fetches the pieces of a conversation as they are needed. All markup comes from the server's templates.

export const main = document.getElementById("main");
export const isWide = matchMedia("(min-width: 901px)");
// The markup that each step arrived with, by which a changed step is told from an unchanged one.
export const sources = new WeakMap();

const loads = new WeakMap();

export async function fetchText(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The viewer answered ${response.status}.`);
  return response.text();
}

export function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

const approach = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      // On a narrow screen the overview is above the messages, and loading upwards would put it out of reach.
      if (isIntersecting && (isWide.matches || !target.matches(".earlier"))) follow(target);
    }
  },
  { rootMargin: "1200px" },
);

export function adopt(root) {
  for (const step of root.querySelectorAll(".step")) sources.set(step, step.outerHTML);
  for (const link of root.querySelectorAll("[data-more]")) approach.observe(link);
  return root;
}

// Runs `load` once for `node`, or again if it failed.
function once(node, load, onFailure) {
  const attempt = () =>
    load().catch(() => {
      loads.delete(node);
      onFailure("Could not load this. Is `sessionmart ui` still running?");
    });
  if (!loads.has(node)) loads.set(node, attempt());
  return loads.get(node);
}

// Replaces a link to earlier or later messages by those messages, and keeps the page where it is.
export function follow(link) {
  const load = async () => {
    const steps = adopt(parsed(await fetchText(link.dataset.more)));
    const [below, first] = [link.nextElementSibling, steps.querySelector(".step")];
    const top = below?.getBoundingClientRect().top;
    const hadFocus = link === document.activeElement;
    approach.unobserve(link);
    link.replaceWith(steps);
    if (below) scrollBy(0, below.getBoundingClientRect().top - top);
    if (hadFocus) focusOn(below ?? first);
  };
  return once(link, load, (reason) => (link.textContent = reason));
}

export function unfold(details) {
  const body = details.querySelector(":scope > .body");
  const load = async () => body.replaceChildren(adopt(parsed(await fetchText(details.dataset.load))));
  details.open = true;
  return once(details, load, (reason) => body.replaceChildren(reason));
}

export function focusOn(node) {
  if (node) Object.assign(node, { tabIndex: -1 }).focus({ preventScroll: true });
}
