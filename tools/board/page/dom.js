// Building elements. Text only ever becomes text nodes, never markup.

/**
 * @typedef {Record<string, string | number>} Attributes
 * @typedef {Node | string} Child
 */

/** @type {<T extends Element>(element: T, attributes: Attributes, children: Child[]) => T} */
const fill = (element, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
};

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * A drawing of 100 by 100 as an element of its own.
 * @type {(...children: Child[]) => SVGElement}
 */
export const icon = (...children) =>
  svg("svg", { viewBox: "0 0 100 100", class: "icon", "aria-hidden": "true" }, ...children);

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
