import { eventCard, plainCard } from "./cards.js";
import { chips } from "./chips.js";
import { config, locale } from "./config.js";
import { element, icon, iconButton, link } from "./dom.js";

/** A row of cards that scrolls sideways, so that the reply below it stays in sight. */
function shelf(cards, ...caption) {
  const items = cards.map((card) => element("li", {}, card));
  const row = element("ul", { class: "shelf-row", tabindex: 0, "aria-label": gettext("Results") }, ...items);
  const step = document.dir === "rtl" ? -0.8 : 0.8;
  const slide = (pages) => () => row.scrollBy({ left: pages * step * row.clientWidth });
  const back = iconButton("back", gettext("Previous results"), slide(-1));
  const forward = iconButton("forward", gettext("Next results"), slide(1));
  const arrows = element("div", { class: "shelf-arrows" }, back, forward);

  function updateArrows() {
    const [scrolled, room] = [Math.abs(row.scrollLeft), row.scrollWidth - row.clientWidth];
    arrows.hidden = room < 2;
    back.ariaDisabled = scrolled < 2;
    forward.ariaDisabled = scrolled > room - 2;
  }
  row.addEventListener("scroll", updateArrows);
  new ResizeObserver(updateArrows).observe(row);
  return element("div", { class: "shelf" }, element("div", { class: "shelf-head" }, ...caption, arrows), row);
}

function listAddress({ limit, offset, ...search }) {
  const query = new URLSearchParams(Object.entries(search).filter(([, value]) => value != null));
  if (config.filter) query.set("filter", config.filter);
  return `${config.listUrl}?${query}`;
}

export function tally({ total, relaxed }) {
  const text = relaxed ? ngettext("%s near miss", "%s near misses", total) : ngettext("%s event", "%s events", total);
  return interpolate(text, [total.toLocaleString(locale)]);
}

const quoted = (words) => interpolate(gettext("“%s”"), [words]);

function warning(kind, heading, text) {
  const words = element("span", {}, element("strong", {}, heading), " ", element("bdi", {}, text));
  return element("p", { class: `chat-note near-miss ${kind}` }, icon("info"), words);
}

/** An `events` frame, under the conditions of the search that it answers, if one did. */
export function eventResults(frame, ask) {
  const { arguments: search, events, total, relaxed, ignored, searched_for: corrected, external } = frame;
  const hasMore = search && !relaxed && total > events.length;
  const caption = [
    element("strong", {}, tally(frame)),
    corrected && element("span", {}, interpolate(gettext("for “%s”"), [corrected])),
    hasMore && link(listAddress(search), {}, gettext("See all")),
  ];
  return element(
    "div",
    { class: relaxed ? "chat-results relaxed" : "chat-results" },
    search && chips(search, ask),
    relaxed && warning("widened", gettext("No exact match."), relaxed.message),
    ignored?.length > 0 && warning("ignored", gettext("Not taken into account:"), ignored.map(quoted).join(", ")),
    events.length > 0 && shelf(events.map((event) => eventCard(event, { external })), ...caption),
  );
}

export function plainResults({ cards }) {
  const withPicture = cards.some((card) => card.image);
  const row = cards.length > 0 && shelf(cards.map((card) => plainCard(card, { withPicture })));
  return element("div", { class: "chat-results" }, row);
}
