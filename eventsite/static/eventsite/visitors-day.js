// Only the browser knows which day it is for the visitor. Without this script, "today" is the site's.

for (const link of document.querySelectorAll("a[data-period]")) {
  const address = new URL(link.href);
  address.searchParams.set("period", link.dataset.period);
  address.searchParams.set("time_zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
  link.href = address;
}

{
  const now = new Date();
  const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  for (const cell of document.querySelectorAll("[data-day]")) {
    cell.ariaCurrent = cell.dataset.day === today ? "date" : null;
    if (cell.ariaCurrent) cell.id = "today";
    else cell.removeAttribute("id");
  }
}
