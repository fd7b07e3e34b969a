{% load i18n %}/* <script src="…/embed/events.js" data-view="month" data-filter="organiser=City Library" async></script> */
(() => {
  const script = document.currentScript;
  const address = new URL("{% url 'embedded-events' %}", script.src);
  address.searchParams.set("filter", "");
  for (const name of ["filter", "view", "month", "colour", "limit", "form"]) {
    if (script.dataset[name]) address.searchParams.set(name, script.dataset[name]);
  }
  {% translate "What’s on" as title %}
  const title = "{{ title|escapejs }}";

{% include "events/is_listed.js" %}
  function link() {
    const list = new URL("{% url 'event-list' %}", script.src);
    list.search = script.dataset.filter ?? "";
    return Object.assign(document.createElement("a"), { href: list, textContent: title });
  }

  function frame() {
    const node = Object.assign(document.createElement("iframe"), { title, src: address });
    // The frame takes its light or dark from this element. A page with light text is a dark one.
    const [red, green, blue] = getComputedStyle(script.closest("body *:not(script)") ?? document.body).color.match(/[\d.]+/g);
    const colorScheme = 0.3 * red + 0.6 * green + 0.1 * blue > 150 ? "dark" : "light";
    Object.assign(node.style, { display: "block", width: "100%", height: "30rem", border: 0, colorScheme });

    let pagesSeen = 0;
    addEventListener("message", ({ source, data }) => {
      if (!source || source !== node.contentWindow) return;
      if (data.height) node.style.height = `${data.height}px`;
      // "Next" is at the foot of a page, and its reader wants the top of the next one.
      if (data.ready && pagesSeen++ && node.getBoundingClientRect().top < 0) node.scrollIntoView();
    });
    return node;
  }

  function place() {
    const node = unlisted ? link() : frame();
    if (document.body.contains(script)) script.after(node);
    else document.body.append(node);
  }
  if (document.body) place();
  else addEventListener("DOMContentLoaded", place);
})();
