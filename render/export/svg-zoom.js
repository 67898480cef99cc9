// The script of the SVG flame graph: a click makes a frame fill the width.

const boxes = [...document.querySelectorAll(".frame")].map((element) => ({
  element,
  left: parseFloat(element.getAttribute("x") ?? ""),
  width: parseFloat(element.getAttribute("width") ?? ""),
}));

/** @param {{left: number, width: number}} target */
function zoomTo(target) {
  /** @param {number} percent */
  const place = (percent) =>
    Math.min(100, Math.max(0, (100 * (percent - target.left)) / target.width));
  for (const { element, left, width } of boxes) {
    const shown = place(left + width) - place(left);
    element.setAttribute("x", `${place(left)}%`);
    element.setAttribute("width", `${shown}%`);
    element.querySelector("path")?.setAttribute("visibility", shown < 0.25 ? "hidden" : "visible");
    element.querySelector("text")?.setAttribute("visibility", shown < 2 ? "hidden" : "visible");
  }
}

for (const box of boxes) {
  box.element.setAttribute("cursor", "pointer");
  box.element.addEventListener("click", () => box.width > 0 && zoomTo(box));
}
