import { config } from "./config.js";

const KEY = `event-chat:${config.agent}:${config.filter}`;

/** A value kept in the browser or, where the browser refuses, for as long as the page is open. */
class Stored {
  #refused = false;

  constructor(area, name, value) {
    Object.assign(this, { area, key: `${KEY}:${name}`, value });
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
    }
  }
}

// Each tab has a chat of its own on show; all share the list.
export const currentToken = new Stored("sessionStorage", "current", "");
export const savedChats = new Stored("localStorage", "chats", []);
export const draft = new Stored("sessionStorage", "draft", "");
