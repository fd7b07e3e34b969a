import { showBanner } from "./banner.js";
import { config, locale } from "./config.js";
import { byId } from "./dom.js";

// Safari ends a composition before it reports the Enter that ended it, and gives only this key code as a sign.
const COMPOSING = 229;

const form = byId("composer");
const input = byId("message");
const sendButton = byId("send");
const stopButton = byId("stop");

function fit() {
  input.style.height = "auto";
  input.style.height = `${input.scrollHeight}px`;
  sendButton.disabled = !input.value.trim();
}

export const composer = {
  listen({ onSend, onStop }) {
    input.addEventListener("input", fit);
    input.addEventListener("keydown", (event) => {
      if (event.isComposing || event.keyCode === COMPOSING) return;
      if (event.key === "Enter" && !event.shiftKey) {
        event.preventDefault();
        form.requestSubmit();
      }
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = input.value.trim().toWellFormed();
      if (!text) return;
      if ([...text].length > config.maxLength) {
        const limit = config.maxLength.toLocaleString(locale);
        return showBanner(interpolate(gettext("That message is too long. The limit is %s characters."), [limit]));
      }
      this.text = "";
      onSend(text);
    });
    stopButton.addEventListener("click", onStop);
  },

  get text() {
    return input.value;
  },

  set text(text) {
    input.value = text;
    fit();
  },

  set busy(busy) {
    const hadFocus = [sendButton, stopButton].includes(document.activeElement);
    sendButton.hidden = busy;
    stopButton.hidden = !busy;
    if (hadFocus) this.focus();
  },

  /** On a touch screen, focus would raise the keyboard over the reply. */
  focus() {
    if (matchMedia("(pointer: coarse)").matches) return;
    input.focus();
  },
};
