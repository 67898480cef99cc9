// The explanations of phases, passes and figures.

import { page } from "./data.js";
import { card, el, searchBox } from "./dom.js";
import { withTooltip } from "./tooltip.js";

const explanations = new Map(
  page.glossary.flatMap((entry) => entry.names.map((name) => [`${entry.kind} ${name}`, entry])),
);

/**
 * @param {string} kind
 * @param {string} name
 */
export const explanationOf = (kind, name) => explanations.get(`${kind} ${name}`);

/** @param {string} phrase */
export const capitalised = (phrase) => phrase.charAt(0).toUpperCase() + phrase.slice(1);

/** @param {Explanation} entry */
export function explanationText({ kind, summary, detail, large_when: largeWhen, advice }) {
  const cause = kind === "status" || kind === "problem" ? "Cause: " : "Large with: ";
  return [
    el("p", "summary", capitalised(summary)),
    detail && el("p", "", detail),
    largeWhen && el("p", "", el("b", "", cause), largeWhen),
    advice && el("p", "", el("b", "", "Try: "), advice),
  ];
}

/**
 * Gives the element its explanation as a tooltip, if there is one.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Explanation | undefined} entry
 */
export function explained(element, entry) {
  if (!entry) return element;
  element.classList.add("explained");
  element.tabIndex = 0;
  return withTooltip(element, () => explanationText(entry));
}

const GLOSSARY_HEADINGS = {
  figure: "Figures",
  phase: "Phases",
  pass: "Passes",
  status: "Statuses",
  problem: "Problems",
};

export function glossaryView() {
  const sections = Object.entries(GLOSSARY_HEADINGS).map(([kind, heading]) => {
    const entries = page.glossary
      .filter((entry) => entry.kind === kind)
      .map((entry) =>
        el("div", "", el("dt", "", entry.names.join(", ")), el("dd", "", explanationText(entry))),
      );
    return { entries, element: card(heading, el("dl", "glossary", entries)) };
  });
  /** @param {string} query */
  const search = (query) => {
    for (const { entries, element } of sections) {
      for (const entry of entries) entry.hidden = !entry.textContent?.toLowerCase().includes(query);
      element.hidden = entries.every((entry) => entry.hidden);
    }
  };
  search("");
  return [searchBox("Search the glossary", search), sections.map(({ element }) => element)];
}
