// Elements, tables and the tooltip. Strings only ever become text nodes, never markup.

const find = (selector) => document.querySelector(selector);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const clipped = (text, tag = "span") => element(tag, { className: "clipped" }, text);
const twoLines = (title, ...facts) => element("div", {}, clipped(title), clipped(facts.join(" · "), "small"));
const flagged = (text, isBad) => element("span", { className: isBad ? "bad" : "" }, text);
const explained = (title, ...lines) =>
  element("div", { className: "explained" }, title, ...lines.filter(Boolean).map((line) => element("small", {}, line)));
// Its row handles the click; the button is the way there by keyboard.
const chooser = (text) => element("button", { className: "clipped" }, text);

// Only the viewer's rows name their session, since only it has a page to lead to.
function linked(content, { session_id: id, seq: at, turn }) {
  const place = Object.entries({ id, at, turn }).filter(([, value]) => value);
  return id ? element("a", { href: `session?${new URLSearchParams(place)}` }, content) : content;
}

function bar(part, whole, isBad = false) {
  const filled = element("div", {});
  filled.style.width = `${whole ? Math.min(100, Math.max(0, (100 * part) / whole)) : 0}%`;
  return element("div", { className: isBad ? "bar bad" : "bar" }, filled);
}

// One line of a legend or a tooltip.
function labelled(tag, [label, value, colour]) {
  const line = element(tag, {}, clipped(label), element("b", {}, value));
  if (colour) line.prepend(element("span", { className: "swatch", style: `background: ${colour}` }));
  return line;
}

function showTooltip(pointer, { title, lines }) {
  const tooltip = find("#tooltip");
  tooltip.replaceChildren(element("strong", {}, title), ...lines.map((line) => labelled("p", line)));
  tooltip.hidden = false;
  const beside = (at, size, room) => Math.max(8, at + size + 24 < room ? at + 16 : at - size - 16);
  tooltip.style.left = `${beside(pointer.clientX, tooltip.offsetWidth, innerWidth)}px`;
  tooltip.style.top = `${beside(pointer.clientY, tooltip.offsetHeight, innerHeight)}px`;
}

function hideTooltip() {
  find("#tooltip").hidden = true;
}

function showFigures(selector, figures) {
  const card = ([name, value, remark]) =>
    element(
      "div",
      {},
      element("dt", {}, name),
      element("dd", {}, element("strong", {}, value), element("small", {}, remark)),
    );
  find(selector).replaceChildren(...figures.map(card));
}

// A column is { heading, cell(item), total, minor }. Minor columns give way on a phone.
function showTable(panel, items, columns, options = {}) {
  const { tooltip, note = "", limit = LIST_LENGTH, onChoice } = options;
  // Drawing a table again removes the element that had the focus.
  const focusOnRow = (index) => {
    const row = find(`${panel} tbody`)?.rows[index];
    if (row) (row.querySelector("a, button") ?? Object.assign(row, { tabIndex: -1 })).focus();
  };
  const chooseItem = (item) => {
    onChoice(item);
    focusOnRow(0);
  };
  const line = (tag, content) =>
    element(
      "tr",
      {},
      ...columns.map((column) => element(tag, { className: column.minor ? "minor" : "" }, content(column))),
    );
  const itemLine = (item) =>
    Object.assign(
      line("td", (column) => column.cell(item)),
      tooltip && { onmousemove: (event) => showTooltip(event, tooltip(item)), onmouseleave: hideTooltip },
      onChoice && { className: "choosable", onclick: () => chooseItem(item) },
    );
  const table = element(
    "table",
    {},
    element("thead", {}, line("th", (column) => column.heading ?? "")),
    element("tbody", {}, ...items.slice(0, limit).map(itemLine)),
  );
  if (columns[0].total) table.append(element("tfoot", {}, line("td", (column) => column.total ?? "")));
  const showAll = () => {
    showTable(panel, items, columns, { ...options, limit: Infinity });
    focusOnRow(limit);
  };
  const more = `Show all ${count(items.length)}`;
  find(`${panel} .rows`).replaceChildren(
    items.length ? table : element("p", { className: "empty" }, "None in this selection."),
    items.length > limit ? element("button", { className: "more", onclick: showAll }, more) : "",
    element("p", { className: "note" }, note),
  );
}
