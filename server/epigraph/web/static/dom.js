// Builds elements. A string is always a text node, so nobody's words can become markup.

const SVG = "http://www.w3.org/2000/svg";

export const h = (tag, ...rest) => build(document.createElement(tag.split(".")[0]), tag, rest);
export const s = (tag, ...rest) => build(document.createElementNS(SVG, tag.split(".")[0]), tag, rest);

/** Replaces the children, and keeps the focus and the scrolling of whatever has a `data-key`. */
export function fill(parent, ...children) {
  const keyed = () => [...parent.querySelectorAll("[data-key]")];
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  const scrolled = new Map(keyed().map((each) => [each.dataset.key, each.scrollLeft]));
  parent.replaceChildren(...present(children));
  for (const each of keyed()) {
    if (scrolled.get(each.dataset.key)) each.scrollLeft = scrolled.get(each.dataset.key);
    if (each.dataset.key === focused) each.focus({ preventScroll: true });
  }
}

function build(element, tag, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  const classes = [...tag.split(".").slice(1), ...[attributes.class].flat()].filter(Boolean);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "class" || value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(rest));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);
