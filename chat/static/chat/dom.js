const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** Build an element. A function is a listener, a string child is always text, and what is empty is left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#icon-${name}`);
  return svg;
}

export function iconButton(name, label, click) {
  const attributes = { type: "button", class: "icon-button", "aria-label": label, title: label, click };
  return element("button", attributes, icon(name));
}

/** Links open beside the chat, which may be a small frame on another site. */
export function link(href, attributes, ...children) {
  return element("a", { href, target: "_blank", rel: "noopener noreferrer", ...attributes }, ...children);
}

export const isWebAddress = (address) => /^https?:\/\//i.test(address ?? "");

/** Have screen readers say something. */
export function announce(text) {
  byId("announcer").replaceChildren(element("p", {}, text));
}
