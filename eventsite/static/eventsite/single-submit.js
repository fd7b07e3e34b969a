// A second click would make the browser drop the answer to the first, which may show a new key only once.

const PAUSE_MS = 2000;
let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PAUSE_MS) event.preventDefault();
  else if (!event.defaultPrevented) sentAt = event.timeStamp;
});
