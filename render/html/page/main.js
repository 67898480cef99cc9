// Shows the view that the address names.

import { page } from "./data.js";
import { detailView } from "./detail.js";
import { fill, link } from "./dom.js";
import { flameView } from "./flame.js";
import { capitalised, glossaryView } from "./glossary.js";
import { longTables, overview, tableAddress } from "./overview.js";
import { showTable } from "./summaries.js";
import { timelineCard } from "./timeline.js";
import { hideTooltip } from "./tooltip.js";

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string[]} address */
function viewAt([view, ...rest]) {
  const index = Number(rest[0]);
  const table = longTables.find(({ key }) => key === view);
  if (view === "flame" && page.trees.length) return flameView(rest);
  if (view === "timeline" && page.build) return timelineCard(page.build);
  if (table) return showTable(table);
  if (view === "detail" && page.details[index]) return detailView(page.details[index]);
  return view === "glossary" ? glossaryView() : overview();
}

/** Views are kept, so that Back finds a table as it was sorted and searched. */
const keptViews = /** @type {Map<string, Content>} */ (new Map());

function showView() {
  const address = location.hash || "#overview";
  const view = keptViews.get(address) ?? viewAt(address.slice(1).split("/"));
  if (!address.startsWith("#flame") && !address.startsWith("#detail")) keptViews.set(address, view);
  hideTooltip();
  fill(part("main"), view);
  document.body.dataset.address = address;
  for (const tab of part("nav").querySelectorAll("a"))
    tab.setAttribute("aria-current", `${address}/`.startsWith(`${tab.hash}/`) ? "page" : "false");
}

/** @param {Table} table */
const tabName = ({ key }) => capitalised(key.replaceAll("_", " "));

document.title = `${page.title} · passprof`;
part("h1").textContent = page.title;
part(".directory").textContent = page.directory;
fill(
  part("nav"),
  link("#overview", "", "Overview"),
  page.trees.length > 0 && link("#flame", "", "Flame graph"),
  page.build && link("#timeline", "", "Timeline"),
  longTables.map((table) => link(tableAddress(table), "", tabName(table))),
  link("#glossary", "", "Glossary"),
);
showView();

addEventListener("hashchange", () => {
  showView();
  part("main").focus({ preventScroll: true });
});
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) requestAnimationFrame(() => scrollTo(0, 0));
});
