import { Chat } from "./chat.js";
import { composer } from "./composer.js";
import { byId } from "./dom.js";
import { currentToken, draft } from "./storage.js";

const chat = new Chat();

composer.text ||= draft.get();
composer.listen({ onSend: chat.ask, onStop: () => chat.stop() });
addEventListener("pagehide", () => draft.set(chat.unsentText));

for (const button of document.querySelectorAll(".new-chat")) {
  button.addEventListener("click", () => {
    byId("sidebar").hidePopover();
    chat.open();
    composer.focus();
  });
}

for (const starter of document.querySelectorAll(".starter")) {
  starter.addEventListener("click", () => {
    chat.ask(starter.textContent.trim(), { search: JSON.parse(starter.dataset.search) });
  });
}

const closeButton = byId("close-widget");
if (closeButton) {
  const close = () => parent.postMessage({ close: true }, "*");
  closeButton.addEventListener("click", close);
  addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing && !document.querySelector(":popover-open, dialog[open]")) close();
  });
}

chat.open(currentToken.get());
composer.focus();
