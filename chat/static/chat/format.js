/** Dates, places and prices, in the page's language. */

import { locale } from "./config.js";

const CLOCK = { timeStyle: "short", timeZone: "UTC" };
const countries = new Intl.DisplayNames(locale, { type: "region" });
const languages = new Intl.DisplayNames(locale, { type: "language" });

const hasTime = (iso) => iso.includes("T");

/** The wall clock of an ISO date or time, held as UTC so that the visitor's own zone cannot move it. */
const onTheWall = (iso) => new Date(`${iso.slice(0, 10)}T${iso.slice(11, 16) || "00:00"}Z`);

export const datePart = (iso, options) => onTheWall(iso).toLocaleDateString(locale, { ...options, timeZone: "UTC" });

export const clock = (time) => onTheWall(`2000-01-01T${time}`).toLocaleTimeString(locale, CLOCK);

export function days(first, last = first) {
  const [from, to] = [onTheWall(first.slice(0, 10)), onTheWall(last.slice(0, 10))];
  const isThisYear = [from, to].every((day) => day.getUTCFullYear() === new Date().getFullYear());
  return new Intl.DateTimeFormat(locale, {
    weekday: from < to ? undefined : "short",
    day: "numeric",
    month: "short",
    year: isThisYear ? undefined : "numeric",
    timeZone: "UTC",
  }).formatRange(from, to);
}

/** The name of the event's zone, if its clocks differ from the visitor's. */
function foreignZone({ start, time_zone: timeZone }) {
  if (!timeZone) return "";
  const instant = new Date(start);
  if (onTheWall(start) - instant.setSeconds(0, 0) === -instant.getTimezoneOffset() * 60_000) return "";
  try {
    const parts = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: "short" }).formatToParts(instant);
    return parts.find((part) => part.type === "timeZoneName").value;
  } catch {
    return timeZone; // A zone newer than the browser.
  }
}

export function when(event) {
  const { start } = event;
  const end = event.end ?? start;
  if (!hasTime(start)) return days(start, end);
  // A night that runs past midnight is still one date.
  const isOneSitting = hasTime(end) && onTheWall(end) - onTheWall(start) < 24 * 3_600_000;
  const times = isOneSitting && end !== start ? [start, end] : [start];
  const hours = times.map((moment) => clock(moment.slice(11))).join("–");
  return `${days(start, isOneSitting ? start : end)} · ${hours} ${foreignZone(event)}`.trim();
}

export const countryName = (country) => (/^[A-Z]{2}$/.test(country) ? countries.of(country) : country);

export const languageName = (code) => (/^[a-z]{2,3}$/i.test(code) ? languages.of(code) : code);

export function where({ venue, locality, country, attendance }) {
  if (attendance === "online") return gettext("Online");
  const place = [...new Set([venue, locality, country && countryName(country)])].filter(Boolean).join(", ");
  return [place, attendance === "both" && gettext("Also online")].filter(Boolean).join(" · ");
}

export function kilometres(distance) {
  const maximumFractionDigits = distance < 10 ? 1 : 0;
  return distance.toLocaleString(locale, { style: "unit", unit: "kilometer", maximumFractionDigits });
}

export function cost({ kind, min, max, currency, note }) {
  if (kind === "free") return gettext("Free");
  const style = currency ? { style: "currency", currency } : { minimumFractionDigits: 2 };
  const money = new Intl.NumberFormat(locale, { ...style, trailingZeroDisplay: "stripIfInteger" });
  if (min == null && max == null) return note || (kind === "paid" ? gettext("Paid") : "");
  if (min == null) return interpolate(gettext("Up to %s"), [money.format(max)]);
  return max == null || max === min ? money.format(min) : `${money.format(min)}–${money.format(max)}`;
}
