// Making elements. Text only ever becomes a text node, so no name can turn into markup.

/**
 * @param {Content} content
 * @returns {(Node | string)[]}
 */
export const nodesOf = (content) =>
  Array.isArray(content) ? content.flatMap(nodesOf) : content ? [content] : [];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Content[]} content
 */
export function el(tag, className, ...content) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const node of nodesOf(content)) element.append(node);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} content
 */
export function svg(tag, attributes, ...content) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
  element.append(...nodesOf(content));
  return element;
}

/**
 * @param {Element} element
 * @param {Content[]} content
 */
export function fill(element, ...content) {
  element.replaceChildren();
  for (const node of nodesOf(content)) element.append(node);
}

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Record<string, string>} style
 */
export function styled(element, style) {
  for (const [property, value] of Object.entries(style)) element.style.setProperty(property, value);
  return element;
}

/** @param {number} ratio */
export const cssPercent = (ratio) => `${100 * Math.min(1, Math.max(0, ratio || 0))}%`;

/** @type {(href: string, className: string, ...content: Content[]) => HTMLAnchorElement} */
export const link = (href, className, ...content) =>
  Object.assign(el("a", className, content), { href });

/** @type {(className: string, onclick: () => void, ...content: Content[]) => HTMLButtonElement} */
export const button = (className, onclick, ...content) =>
  Object.assign(el("button", className, content), { onclick });

/** @type {(title: Content, ...content: Content[]) => HTMLElement} */
export const card = (title, ...content) =>
  el("section", "card", title && el("h2", "", title), content);

/**
 * A sentence of ours, with `commands` set as code.
 * @param {string} text
 */
export const prose = (text) =>
  text.split(/`(passprof [^`]*)`/).map((part, at) => (at % 2 ? el("code", "", part) : part));

/** @param {string[]} notes */
export const footnotes = (notes) => notes.map((note) => el("p", "note", prose(note)));

/**
 * @param {string} label
 * @param {(query: string) => void} search Gets the query in lower case.
 */
export function searchBox(label, search) {
  const input = el("input", "search");
  Object.assign(input, { type: "search", placeholder: label, spellcheck: false });
  input.setAttribute("aria-label", label);
  input.oninput = () => search(input.value.trim().toLowerCase());
  return input;
}

/**
 * A row of buttons of which one is pressed.
 * @template T
 * @param {string} label
 * @param {[T, string][]} options
 * @param {T} initial
 * @param {(value: T) => void} choose
 */
export function choice(label, options, initial, choose) {
  const buttons = options.map(([value, name]) =>
    button(
      "",
      () => {
        press(value);
        choose(value);
      },
      name,
    ),
  );
  /** @param {T} chosen */
  const press = (chosen) =>
    buttons.forEach((each, at) =>
      each.setAttribute("aria-pressed", `${options[at][0] === chosen}`),
    );
  press(initial);
  const group = el("div", "choice", buttons);
  group.setAttribute("role", "group");
  group.setAttribute("aria-label", label);
  return group;
}

/**
 * Calls `draw` once the element is laid out, and again when its width changes.
 * @param {HTMLElement} element
 * @param {(width: number) => void} draw
 */
export function onWidth(element, draw) {
  let drawn = 0;
  const redraw = () => {
    const width = element.clientWidth;
    if (width && width !== drawn) draw((drawn = width));
  };
  queueMicrotask(redraw);
  // Drawing changes the height, which an observer must not do at once.
  new ResizeObserver(() => requestAnimationFrame(redraw)).observe(element);
}

/**
 * Makes the positioned children of `container` one stop for Tab. Each arrow key then goes to the
 * nearest child in its direction.
 * @param {HTMLElement} container
 */
export function moveWithArrows(container) {
  const items = () => [...container.querySelectorAll("a, button")];
  container.addEventListener("focusin", ({ target }) => {
    container.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    if (target instanceof Element) target.setAttribute("tabindex", "0");
  });
  container.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Arrow") || event.altKey || !(event.target instanceof Element))
      return;
    event.preventDefault();
    const from = event.target.getBoundingClientRect();
    let best = { item: event.target, distance: Infinity };
    for (const item of items()) {
      const distance = distanceTowards(event.key, from, item.getBoundingClientRect());
      if (distance < best.distance) best = { item, distance };
    }
    if (best.item instanceof HTMLElement) best.item.focus();
  });
}

/**
 * @param {string} key
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function distanceTowards(key, from, to) {
  const sign = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const across = sign * (to.left - from.left);
    return to.top === from.top && across > 0 ? across : Infinity;
  }
  const down = sign * (to.top - from.top);
  const aside = Math.max(0, to.left - from.left, from.left + 1 - to.right);
  return down > 0 ? 1e6 * down + aside : Infinity;
}
