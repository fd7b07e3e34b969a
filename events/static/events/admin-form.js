// The event form: shows only the fields that apply, and previews a series' dates. It all works without this script.

const form = document.getElementById("event_form");
const preview = document.getElementById("date-preview");
const fields = form.elements;

const PLAIN = ["DAILY", "WEEKLY", "MONTHLY", "YEARLY"];
const SHOWN_FOR = {
  interval: PLAIN,
  weeks: ["MONTHLY", "YEARLY"],
  weekdays: ["WEEKLY", "MONTHLY", "YEARLY"],
  until: PLAIN,
  rule: ["custom"],
};
const unit = document.createElement("span");
let request;

function show(name, applies) {
  const row = form.querySelector(`.form-row.field-${name}`);
  row.classList.toggle("hidden", !applies && !row.querySelector(".errorlist"));
}

function showSchedule() {
  const repeat = fields.repeat.value;
  for (const [name, repeats] of Object.entries(SHOWN_FOR)) show(name, repeats.includes(repeat));
  unit.textContent = preview.dataset[repeat.toLowerCase()] ?? "";
}

async function showPreview() {
  request?.abort();
  if (!fields.repeat.value || !fields.start_date.value) return preview.replaceChildren();
  const entered = [...new FormData(form)].filter(([name]) => form.querySelector(`.schedule [name="${name}"]`));
  request = new AbortController();
  try {
    const response = await fetch(`${preview.dataset.url}?${new URLSearchParams(entered)}`, {
      signal: request.signal,
      redirect: "error", // To the login page, once the session has ended.
    });
    preview.innerHTML = response.ok ? await response.text() : "";
  } catch (error) {
    if (error.name !== "AbortError") preview.replaceChildren();
  }
}

function showPlace() {
  show("city", !fields.venue.value);
}

// A further date most likely has the times of the first.
function copyTimes({ target, detail }) {
  if (detail.formsetName !== "occurrences") return;
  const date = target.querySelector('[name$="-start_date"]');
  const copy = () => {
    for (const name of ["start_time", "end_time"]) target.querySelector(`[name$="-${name}"]`).value ||= fields[name].value;
  };
  date.addEventListener("change", copy, { once: true });
  date.focus();
}

// Turning the page of dates loads the form anew, so the browser asks before changes are lost.
function guardChanges() {
  const warn = (event) => event.preventDefault();
  form.addEventListener("input", ({ target }) => target.name && addEventListener("beforeunload", warn));
  form.addEventListener("submit", () => removeEventListener("beforeunload", warn));
}

document.getElementById("dates-from")?.addEventListener("input", ({ target }) => {
  const address = new URL("#dates", location);
  address.searchParams.set("dates_from", target.value);
  document.getElementById("dates-from-link").href = address;
});

if (fields.repeat) {
  fields.interval.after(unit);
  for (const listener of [showSchedule, showPreview]) form.querySelector(".schedule").addEventListener("input", listener);
  django.jQuery(fields.venue).on("change", showPlace); // The autocomplete fires only jQuery's events.
  document.addEventListener("formset:added", copyTimes);
  if (document.getElementById("dates-from")) guardChanges();
  if (!form.querySelector(".dates .has_original")) showPreview(); // Saved dates are listed as they really are.
  showSchedule();
  showPlace();
}
