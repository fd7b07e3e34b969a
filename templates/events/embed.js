{% load i18n %}/* <script src="…/embed/events.js" data-view="month" data-filter="organiser=City Library" async></script> */
(() => {
  const script = document.currentScript;
  const address = new URL("{% url 'embedded-events' %}", script.src);
  address.searchParams.set("filter", "");
  for (const name of ["filter", "view", "month", "colour", "limit", "form", "lang"]) {
    if (script.dataset[name]) address.searchParams.set(name, script.dataset[name]);
  }
  {% translate "What’s on" as title %}
  const title = "{{ title|escapejs }}";

{% include "events/is_listed.js" %}
  function insert(node) {
    if (document.body.contains(script)) script.after(node);
    else document.body.append(node);
    return node;
  }

  function showLink() {
    const list = new URL("{% url 'event-list' %}", script.src);
    list.search = script.dataset.filter ?? "";
    insert(Object.assign(document.createElement("a"), { href: list, textContent: title }));
  }

  /** A page with light text is a dark one. Mixing gives any colour as three numbers from 0 to 1. */
  function schemeAround(node) {
    node.style.color = "color-mix(in srgb, currentColor, currentColor)";
    const [red, green, blue] = getComputedStyle(node).color.match(/^color\(srgb (.*)\)/)?.[1].split(" ") ?? [];
    return 0.3 * red + 0.6 * green + 0.1 * blue > 0.6 ? "dark" : "light";
  }

  function showFrame() {
    const node = insert(Object.assign(document.createElement("iframe"), { title }));
    const colorScheme = script.dataset.scheme ?? schemeAround(node);
    Object.assign(node.style, { display: "block", width: "100%", height: "30rem", border: 0, colorScheme });
    address.searchParams.set("scheme", colorScheme);
    node.src = address;

    let pagesSeen = 0;
    addEventListener("message", ({ source, data }) => {
      if (!source || source !== node.contentWindow) return;
      if (data.height) node.style.height = `${data.height}px`;
      // "Next" is at the foot of a page, and its reader wants the top of the next one.
      if (data.ready && pagesSeen++ && node.getBoundingClientRect().top < 0) node.scrollIntoView();
    });
  }

  const show = unlisted ? showLink : showFrame;
  if (document.body) show();
  else addEventListener("DOMContentLoaded", show);
})();
