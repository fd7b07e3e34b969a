import { config } from "./config.js";
import { element, icon, isWebAddress, link } from "./dom.js";
import { cost, datePart, kilometres, when, where } from "./format.js";

/** The placeholder is the background, so it also shows while a picture loads and after one fails. */
function picture(address, alt, title, ...overlays) {
  const image =
    isWebAddress(address) &&
    element("img", { loading: "lazy", referrerpolicy: "no-referrer", src: address, alt, error: () => image.remove() });
  const frame = element("div", { class: "card-picture" }, icon("ticket"), image, ...overlays);
  frame.style.setProperty("--hue", [...title].reduce((hue, letter) => (hue * 31 + letter.codePointAt(0)) % 360, 0));
  return frame;
}

function heading(title, address) {
  return element("h3", { dir: "auto", title }, isWebAddress(address) ? link(address, {}, title) : title);
}

function fact(name, ...content) {
  return element("p", { class: `card-fact card-${name}` }, icon(name), element("span", {}, ...content));
}

function mark(event) {
  if (event.status === "cancelled") return gettext("Cancelled");
  if (event.status === "postponed") return gettext("Postponed");
  return event.sold_out ? gettext("Sold out") : "";
}

function dateLeaf({ start }) {
  return element(
    "div",
    { class: "card-leaf", "aria-hidden": "true" },
    element("span", {}, datePart(start, { month: "short" })),
    element("b", {}, String(Number(start.slice(8, 10)))),
  );
}

function calendarLink({ id, occurrence_id: occurrence, title }) {
  const address = `${config.calendarUrl.replace("/0/", `/${id}/`)}${occurrence ? `?occurrence=${occurrence}` : ""}`;
  const label = interpolate(gettext("Add to calendar: %s"), [title]);
  return element(
    "a",
    { class: "card-calendar-link", href: address, download: "", "aria-label": label },
    icon("calendar-add"),
    gettext("Add to calendar"),
  );
}

/** An external event came from another site's API, so this site has no calendar file for it. */
export function eventCard(event, { external }) {
  const [image] = event.images ?? [];
  const count = event.more_dates;
  const moreDates = count > 0 && interpolate(ngettext("+%s more date", "+%s more dates", count), [count]);
  const time = element("time", { datetime: event.start }, when(event));
  const distance = event.distance_km != null && kilometres(event.distance_km);
  const place = [where(event), distance].filter(Boolean).join(" · ");
  const price = cost(event.price ?? {});
  const status = mark(event);
  return element(
    "article",
    { class: "chat-card", "data-status": event.status },
    element(
      "div",
      { class: "card-body" },
      heading(event.title, event.url),
      status && element("p", { class: "card-mark" }, status),
      fact("clock", time, moreDates && element("small", {}, moreDates)),
      place && fact(event.attendance === "online" ? "globe" : "pin", place),
      external && event.summary && element("p", { class: "card-text", dir: "auto" }, event.summary),
      element(
        "div",
        { class: "card-foot" },
        element("span", { class: "card-price", title: event.price?.note ?? undefined }, price),
        !external && event.status !== "cancelled" && calendarLink(event),
      ),
    ),
    picture(image?.thumbnail ?? image?.url, image?.alt ?? "", event.title, dateLeaf(event)),
  );
}

/** A row of something other than events. */
export function plainCard({ title, subtitle, text, url, image }, { withPicture }) {
  return element(
    "article",
    { class: "chat-card" },
    element(
      "div",
      { class: "card-body" },
      heading(title, url),
      subtitle && element("p", { class: "card-subtitle", dir: "auto" }, subtitle),
      text && element("p", { class: "card-text", dir: "auto" }, text),
    ),
    withPicture && picture(image, "", title),
  );
}
