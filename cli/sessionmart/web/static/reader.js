// Moving through a session: going to a message, the keys, and marking where the reader is.

import { keepCurrent } from "./live.js";
import { adopt, focusOn, follow, isWide, main, unfold } from "./loading.js";

// The part of the window's top that the bar hides, and a little air.
const READING_LINE = 80;

const steps = (kind = "") => [...main.querySelectorAll(`:scope > .step${kind}`)];
const placeOf = (link) => new URL(link).searchParams;

// A tool result is drawn with its call. A message that is drawn nowhere leads to the next.
function nodeAt(seq) {
  const all = steps();
  const isLoaded = !main.querySelector(":scope > .earlier") || seq >= all[0]?.dataset.seq;
  const next = all.find((step) => step.dataset.seq >= seq) ?? (main.querySelector(":scope > .later") ? null : all.at(-1));
  return document.getElementById(`m${seq}`) ?? (isLoaded ? next : null);
}

function rangesOf(words, root) {
  const terms = [...words.matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
  const pattern = new RegExp(terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "gi");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const ranges = [];
  while (terms.length && walker.nextNode() && ranges.length < 500) {
    for (const { index, 0: text } of walker.currentNode.data.matchAll(pattern)) {
      const range = new Range();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + text.length);
      ranges.push(range);
    }
  }
  return ranges;
}

// Opens whatever may hide the words that were searched for, marks them, and brings the first into view.
async function reveal(node, words) {
  await Promise.all([...node.querySelectorAll("details[data-load]:not(.thinking)")].map(unfold));
  const ranges = rangesOf(words, node);
  CSS.highlights?.set("found", new Highlight(...ranges));
  const shown = ranges.filter((range) => range.getClientRects().length && range.startContainer.parentElement.checkVisibility());
  const first = shown.find((range) => !range.startContainer.parentElement.closest("summary")) ?? shown[0];
  const box = first?.startContainer.parentElement.closest(".scrolls");
  if (box) box.scrollTop += first.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 3;
  if (first?.getBoundingClientRect().bottom > innerHeight) scrollBy(0, first.getBoundingClientRect().top - innerHeight / 2);
}

function goTo(node, { isMarked = true } = {}) {
  main.querySelector(".target")?.classList.remove("target");
  node.classList.toggle("target", isMarked);
  node.scrollIntoView();
  focusOn(node);
}

// Marks the reader's place in the chart and the list of turns.
function markPlace() {
  const step = steps().find((each) => each.getBoundingClientRect().bottom > READING_LINE);
  for (const list of document.querySelectorAll(".columns, #turns")) {
    const links = [...list.querySelectorAll("[data-first]")];
    const current = links.findLast((link) => Number(link.dataset.first) <= step?.dataset.seq) ?? links[0];
    for (const link of links) link.ariaCurrent = link === current ? "true" : null;
  }
  return step;
}

// The address follows the reader, so that a reload, Back and a copied link all come to the same place.
function rememberPlace(step) {
  const target = main.querySelector(".target")?.getBoundingClientRect();
  if (!step || (target?.bottom > 0 && target.top < innerHeight)) return;
  const isAtStart = scrollY === 0 && !main.querySelector(":scope > .earlier");
  const place = { id: main.dataset.id, ...(!isAtStart && { at: step.dataset.seq }) };
  history.replaceState({ isScrolled: true }, "", `session?${new URLSearchParams(place)}`);
}

async function goToTurn(direction) {
  const top = (step) => step.getBoundingClientRect().top;
  const isAhead = (step) => (direction > 0 ? top(step) > READING_LINE : top(step) < READING_LINE / 2);
  const ahead = steps(".prompt").filter(isAhead).at(direction > 0 ? 0 : -1);
  if (ahead) return goTo(ahead, { isMarked: false });
  const onward = main.querySelector(direction > 0 ? ":scope > .later" : ":scope > .earlier");
  if (!onward) return;
  await follow(onward);
  if (!onward.isConnected) await goToTurn(direction);
}

function onClick(event) {
  const link = event.target.closest("a[href^='session?']");
  const copier = event.target.closest("[data-copies]");
  if (event.target.matches("[data-opens]")) unfold(event.target.closest(".tool").querySelector("details"));
  if (copier) navigator.clipboard.writeText(copier.dataset.copies).then(() => (copier.textContent = "Copied"));
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const place = placeOf(link);
  const node = place.get("id") === main.dataset.id && place.has("at") && nodeAt(Number(place.get("at")));
  if (!link.dataset.more && !node) return;
  event.preventDefault();
  if (link.dataset.more) return follow(link);
  history.pushState(null, "", link.href);
  goTo(node);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  const turn = { j: 1, k: -1 }[event.key];
  if (turn) goToTurn(turn);
  const sibling = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[event.key];
  if (sibling && event.target.matches(".columns a")) event.target[sibling]?.focus();
}

function onHistory() {
  if (location.hash) return;
  const node = nodeAt(Number(placeOf(location).get("at") ?? 1));
  if (node) goTo(node, { isMarked: false });
  else location.reload();
}

let pause;
addEventListener("scroll", () => {
  const step = markPlace();
  clearTimeout(pause);
  pause = setTimeout(rememberPlace, 300, step);
});
addEventListener("click", onClick);
addEventListener("keydown", onKey);
addEventListener("popstate", onHistory);
addEventListener("toggle", ({ target }) => target.open && target.dataset.load && unfold(target), true);

history.scrollRestoration = "manual";
if (!isWide.matches) document.getElementById("turns")?.removeAttribute("open");
adopt(main);
const target = main.dataset.target && nodeAt(Number(main.dataset.target));
const words = placeOf(location).get("q");
if (target) goTo(target, { isMarked: !history.state?.isScrolled });
if (target && words) reveal(target, words);
markPlace();
keepCurrent(markPlace);
