/** The buttons under a reply. */

import { announce, element, icon, iconButton } from "./dom.js";

const COPIED_MS = 1500;

export function quickReply(text, click, symbol) {
  return element("button", { type: "button", class: "quick-reply", dir: "auto", click }, symbol && icon(symbol), text);
}

export function locationButton(onFound, onFailure) {
  const label = gettext("Use my location");
  // Two decimals are about a kilometre: enough to find events, too little to find a home.
  const found = ({ coords }) => onFound(`${coords.latitude.toFixed(2)},${coords.longitude.toFixed(2)}`);
  const button = quickReply(
    label,
    () => {
      button.disabled = true;
      navigator.geolocation.getCurrentPosition(found, failed, { timeout: 15_000, maximumAge: 600_000 });
    },
    "pin",
  );
  function failed() {
    button.remove();
    onFailure(gettext("Your location is not available. Type the name of your town instead."));
  }
  return button;
}

export function copyButton(text) {
  const button = iconButton("copy", gettext("Copy reply"), async () => {
    await navigator.clipboard.writeText(text());
    button.replaceChildren(icon("check"));
    announce(gettext("Copied."));
    setTimeout(() => button.replaceChildren(icon("copy")), COPIED_MS);
  });
  return button;
}

/** Pressing the chosen one again takes the feedback back. */
export function feedbackButtons(chosen, onChange) {
  const buttons = new Map([
    [1, iconButton("thumb-up", gettext("Helpful"), () => choose(1))],
    [-1, iconButton("thumb-down", gettext("Not helpful"), () => choose(-1))],
  ]);
  const show = () => buttons.forEach((button, value) => (button.ariaPressed = value === chosen));
  function choose(value) {
    chosen = value === chosen ? null : value;
    show();
    onChange(chosen);
  }
  show();
  return buttons.values();
}
