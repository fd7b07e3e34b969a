import { config } from "./config.js";
import { element, icon } from "./dom.js";
import { clock, cost, countryName, datePart, days, kilometres, languageName } from "./format.js";

const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const COORDINATES = /^[-+\d.\s]+,[-+\d.\s]+$/;

const fill = (text, ...values) => interpolate(text, values);

// The year 2024 began on a Monday.
const weekdayName = (day) => datePart(`2024-01-0${WEEKDAYS.indexOf(day) + 1}`, { weekday: "short" });

function range(from, to, write, both) {
  if (from && to) return both(from, to);
  return from ? fill(gettext("From %s"), write(from)) : fill(gettext("Until %s"), write(to));
}

function nearLabel({ near, radius_km: radius }) {
  const place = COORDINATES.test(near) ? gettext("Near you") : fill(gettext("Near %s"), near);
  return radius ? `${place} · ${kilometres(radius)}` : place;
}

/** Each condition's icon, the arguments that make it up, and its label. */
const CONDITIONS = [
  ["search", ["search"], ({ search }) => search],
  ["search", ["about"], ({ about }) => about],
  ["tag", ["any_tags"], ({ any_tags: tags }) => tags.join(" / ")],
  ["pin", ["venue"], ({ venue }) => venue],
  ["pin", ["locality"], ({ locality }) => locality],
  ["pin", ["places"], ({ places }) => places.map(countryName).join(" / ")],
  ["pin", ["not_places"], ({ not_places: places }) => fill(gettext("Not %s"), places.map(countryName).join(" / "))],
  ["pin", ["near", "radius_km"], (search) => search.near && nearLabel(search)],
  ["globe", ["country"], ({ country }) => countryName(country)],
  ["calendar", ["date_from", "date_to"], (search) => range(search.date_from, search.date_to, days, days)],
  ["calendar", ["weekdays"], ({ weekdays }) => weekdays.map(weekdayName).join(", ")],
  ["calendar", ["not_dates"], ({ not_dates: dates }) => fill(gettext("Not %s"), dates.map((day) => days(day)).join(" / "))],
  [
    "clock",
    ["time_from", "time_to"],
    (search) => range(search.time_from, search.time_to, clock, (...times) => times.map(clock).join("–")),
  ],
  ["ticket", ["free"], ({ free }) => (free ? gettext("Free") : gettext("Paid"))],
  ["ticket", ["max_price", "currency"], ({ max_price: max, currency }) => cost({ max, currency }) || currency],
  ["person", ["step_free"], (search) => (search.step_free ? gettext("Step-free") : gettext("Not known to be step-free"))],
  ["tag", ["featured"], ({ featured }) => (featured ? gettext("Featured") : gettext("Not featured"))],
  ["globe", ["online"], ({ online }) => (online ? gettext("Online") : gettext("In person"))],
  ["person", ["organiser"], ({ organiser }) => organiser],
  ["person", ["age"], ({ age }) => fill(gettext("Age %s"), age)],
  ["person", ["ages"], ({ ages }) => fill(gettext("Ages %s"), ages.join(", "))],
  ["chat", ["language"], ({ language }) => fill(gettext("Language: %s"), languageName(language))],
  ["calendar", ["include_cancelled"], (search) => search.include_cancelled && gettext("With cancelled dates")],
];

function without(search, names) {
  const dropped = [...names, "offset", ...(names.includes("near") && search.sort === "distance" ? ["sort"] : [])];
  return Object.fromEntries(Object.entries(search).filter(([name]) => !dropped.includes(name)));
}

/** The conditions that a visitor may drop, each with the search that is left without it. */
function conditions(search) {
  const pinned = new URLSearchParams(config.filter);
  const isDroppable = (name) => name in search && !pinned.has(name);
  const tags = isDroppable("tags") ? search.tags : [];
  return [
    ...tags.map((tag) => ["tag", tag, { ...without(search, []), tags: tags.filter((other) => other !== tag) }]),
    ...CONDITIONS.filter(([, names]) => names.some(isDroppable)).map(([symbol, names, label]) => [
      symbol,
      label(search),
      without(search, names),
    ]),
  ].filter(([, label]) => label);
}

export function chips(search, ask) {
  const items = conditions(search).map(([symbol, label, rest]) => {
    const request = fill(gettext("Search without “%s”"), label);
    const attributes = { type: "button", class: "chat-chip", "aria-label": request, title: request };
    const click = () => ask(request, { search: rest });
    const button = element("button", { ...attributes, click }, icon(symbol), element("bdi", {}, label), icon("close"));
    return element("li", {}, button);
  });
  if (!items.length) return null;
  return element("ul", { class: "chat-chips", "aria-label": gettext("Search conditions") }, ...items);
}
