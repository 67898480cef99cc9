// One tooltip for the whole page, shown on hover and on keyboard focus.

import { fill } from "./dom.js";

const tooltip = /** @type {HTMLElement} */ (document.getElementById("tooltip"));

export function hideTooltip() {
  tooltip.hidden = true;
}

/**
 * @param {Content} content
 * @param {{left: number, top: number, bottom: number}} anchor What it must not cover.
 * @param {"above" | "below"} rather
 */
export function showTooltip(content, { left, top, bottom }, rather = "below") {
  fill(tooltip, content);
  tooltip.hidden = false;
  tooltip.style.left = "0";
  const { width, height } = tooltip.getBoundingClientRect();
  const room = document.documentElement.clientWidth - width - 8;
  tooltip.style.left = `${Math.max(8, Math.min(left, room))}px`;
  const goesAbove = bottom + height + 16 > innerHeight || (rather === "above" && top > height + 8);
  tooltip.style.top = `${goesAbove ? Math.max(0, top - height - 8) : bottom + 8}px`;
}

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {() => Content} describe
 */
export function withTooltip(element, describe) {
  /** @param {Event} event */
  const show = (event) => {
    const { left, top, bottom } = element.getBoundingClientRect();
    const x = event instanceof MouseEvent ? event.clientX - 16 : left;
    // What lies below a frame is what one wants to click next.
    showTooltip(
      describe(),
      { left: x, top, bottom },
      element.matches(".block") ? "above" : "below",
    );
  };
  element.setAttribute("aria-describedby", tooltip.id);
  element.onmouseenter = element.onfocus = show;
  element.onmouseleave = element.onblur = hideTooltip;
  return element;
}

addEventListener("keydown", ({ key }) => key === "Escape" && hideTooltip());
addEventListener("wheel", hideTooltip, { passive: true });
