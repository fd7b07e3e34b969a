import { byId } from "./dom.js";

/** Say something about the chat as a whole, above the message box. An empty text takes it away. */
export function showBanner(text) {
  if (byId("banner").textContent !== text) byId("banner").textContent = text;
}
