import { config } from "./config.js";

const KEY = `event-chat:${config.agent}:${config.filter}`;

// Blocking third-party cookies can deny a frame its storage too. The widget then keeps the values with the page around
// it, and hands them back as the frame's name. Only listed sites can frame the chat, but any site can name a window.
const keptByWidget = new URLSearchParams(window === parent ? "" : window.name);

/** A value kept in the browser or, where the browser refuses, in memory and by the widget. */
class Stored {
  #refused = false;

  constructor(area, name, value) {
    const key = `${KEY}:${name}`;
    Object.assign(this, { area, key, value: JSON.parse(keptByWidget.get(key)) ?? value });
  }

  get() {
    try {
      if (!this.#refused) this.value = JSON.parse(window[this.area].getItem(this.key)) ?? this.value;
    } catch {
      // The value in memory stands.
    }
    return this.value;
  }

  set(value) {
    this.value = value;
    try {
      window[this.area].setItem(this.key, JSON.stringify(value));
    } catch {
      this.#refused = true;
      keptByWidget.set(this.key, JSON.stringify(value));
      parent.postMessage({ keep: keptByWidget.toString() }, "*");
    }
  }
}

// Each tab has a chat of its own on show; all share the list.
export const currentToken = new Stored("sessionStorage", "current", "");
export const savedChats = new Stored("localStorage", "chats", []);
export const draft = new Stored("sessionStorage", "draft", "");
