/** The visitor's earlier chats. Only this browser knows that they belong together. */

import { config } from "./config.js";
import { byId, element, iconButton } from "./dom.js";
import { currentToken, savedChats } from "./storage.js";

const TITLE_LENGTH = 100;
const DAY_MS = 86_400_000;

const sidebar = byId("sidebar");
const confirmation = byId("confirm-delete");

function period(time) {
  const daysAgo = Math.ceil((new Date().setHours(0, 0, 0, 0) - time) / DAY_MS);
  if (daysAgo <= 0) return gettext("Today");
  return daysAgo === 1 ? gettext("Yesterday") : gettext("Earlier");
}

export class History {
  #shownToken = currentToken.get();

  constructor({ onOpen, onDelete }) {
    Object.assign(this, { onOpen, onDelete });
    const oldest = Date.now() - config.daysKept * DAY_MS;
    for (const { token, time } of savedChats.get()) if (time < oldest) this.forget(token);
    addEventListener("storage", () => this.#draw());
    this.#draw();
  }

  has(token) {
    return savedChats.get().some((chat) => chat.token === token);
  }

  select(token) {
    this.#shownToken = token;
    currentToken.set(token);
    this.#draw();
  }

  /** Move a chat to the top. Its first question stays its title. */
  touch(token, question) {
    const title = savedChats.get().find((chat) => chat.token === token)?.title ?? question.slice(0, TITLE_LENGTH);
    savedChats.set([{ token, title, time: Date.now() }, ...this.#others(token)]);
    this.select(token);
  }

  forget(token) {
    savedChats.set(this.#others(token));
    this.#draw();
  }

  #others(token) {
    return savedChats.get().filter((chat) => chat.token !== token);
  }

  #draw() {
    const groups = Map.groupBy(savedChats.get(), (chat) => period(chat.time));
    byId("no-chats").hidden = groups.size > 0;
    byId("chats").replaceChildren(
      ...[...groups].flatMap(([name, chats]) => [
        element("h2", {}, name),
        element("ul", {}, ...chats.map((chat) => this.#row(chat))),
      ]),
    );
  }

  #row({ token, title }) {
    const isShown = token === this.#shownToken;
    const click = () => {
      sidebar.hidePopover();
      this.onOpen(token);
    };
    return element(
      "li",
      {},
      element("button", { type: "button", class: "sidebar-item", dir: "auto", "aria-current": isShown, click }, title),
      iconButton("trash", interpolate(gettext("Delete “%s”"), [title]), () => this.#confirmDeleting(token, title)),
    );
  }

  #confirmDeleting(token, title) {
    byId("doomed-chat").textContent = title;
    confirmation.returnValue = "";
    confirmation.onclose = () => confirmation.returnValue === "delete" && this.onDelete(token);
    confirmation.showModal();
  }
}
