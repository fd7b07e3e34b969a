import { copyButton, feedbackButtons, locationButton, quickReply } from "./actions.js";
import { announce, element, icon } from "./dom.js";
import { Prose } from "./prose.js";
import { eventResults, plainResults, tally } from "./results.js";

const SEARCH_TOOL = "event_search";

/** A question, if there was one, and the frames that answer it. */
export class Turn {
  #stretches = [];
  #shownEvents = [];
  #found = "";
  #notes = element("div", { class: "turn-notes" });
  #body = element("div", { class: "turn-body" });
  #progress = element("p", { class: "turn-progress" }, gettext("Waiting to send…"));
  #ending = element("div", { class: "turn-notes" });
  #offers = element("div", { class: "turn-offers" });
  #actions = element("div", { class: "turn-actions" });

  constructor(chat, question, extras = {}) {
    Object.assign(this, { chat, question, extras });
    const parts = [this.#notes, this.#body, this.#progress, this.#ending, this.#offers, this.#actions];
    this.node = element(
      "div",
      { class: "turn" },
      question && element("h2", { class: "visually-hidden" }, gettext("You said:")),
      question && element("p", { class: "turn-question", dir: "auto" }, question),
      element("h2", { class: "visually-hidden" }, gettext("The assistant said:")),
      element("div", { class: "turn-reply" }, ...parts),
    );
  }

  begin() {
    this.node.ariaBusy = true;
    this.#progress.textContent = gettext("Thinking…");
  }

  receive(frame) {
    try {
      this.chat.known.learnFrom(frame);
      this.#handlers[frame.type]?.(frame);
    } catch (error) {
      reportError(error); // One malformed row from an author's tool must not keep the whole chat from being drawn.
    }
  }

  /** What a screen reader says once the reply is whole. */
  get spoken() {
    const parts = [this.#notes.innerText, this.#found, this.#text, this.#ending.innerText, this.#offers.innerText];
    return parts.filter(Boolean).join("\n");
  }

  get #text() {
    return this.#stretches.map(({ node }) => node.innerText).join("\n\n");
  }

  #handlers = {
    token: ({ text }) => {
      if (!text) return;
      this.#openStretch().add(text);
      this.#progress.hidden = true;
    },
    tool_call: ({ name }) => {
      this.#progress.hidden = false;
      this.#progress.textContent = name === SEARCH_TOOL ? gettext("Searching events…") : gettext("Looking it up…");
    },
    events: (frame) => {
      if (!frame.parallel) for (const node of this.#shownEvents.splice(0)) node.remove();
      this.#shownEvents.push(this.#body.appendChild(eventResults(frame, this.chat.ask)));
      this.#found = [tally(frame), this.#shownEvents.at(-1).querySelector(".ignored")?.innerText].join("\n").trim();
      this.#progress.textContent = gettext("Writing…");
    },
    cards: (frame) => this.#body.append(plainResults(frame)),
    answer: ({ question }) => {
      this.#openStretch().takeVerbatim();
      this.#notes.append(element("p", { class: "turn-source", dir: "auto" }, question));
    },
    quick_replies: ({ replies }) => {
      this.#offers.append(...replies.map((text) => quickReply(text, () => this.chat.ask(text))));
    },
    ask_location: () => {
      const found = (location) => this.chat.ask(this.question, { location });
      const failed = (message) => announce(this.#note(this.#ending, message).innerText);
      this.#offers.prepend(locationButton(found, failed));
    },
    notice: ({ code, message }) => {
      this.#note(this.#notes, message).dir = "auto";
      if (code === "crisis") this.node.classList.add("crisis");
    },
    error: ({ message }) => this.#note(this.#ending, message).classList.add("failed"),
    done: (frame) => this.#finish(frame),
  };

  #note(place, message) {
    return place.appendChild(element("p", { class: "chat-note" }, icon("info"), element("span", {}, message)));
  }

  /** Text that follows cards starts below them. */
  #openStretch() {
    if (this.#stretches.at(-1)?.node !== this.#body.lastChild) {
      this.#stretches.push(new Prose(this.chat.known));
      this.#body.append(this.#stretches.at(-1).node);
    }
    return this.#stretches.at(-1);
  }

  #finish({ reason, turn, allow_feedback: allowFeedback, feedback }) {
    for (const stretch of this.#stretches) stretch.paint({ unfinished: reason !== "complete" });
    this.node.ariaBusy = false;
    this.#progress.remove();
    if (reason === "stopped") this.#ending.append(element("p", { class: "turn-stopped" }, gettext("Stopped.")));
    if (reason === "error") {
      if (!this.#ending.hasChildNodes()) this.#handlers.error({ message: gettext("This reply was cut short.") });
      const retry = () => (this.question ? this.chat.ask(this.question, this.extras) : this.chat.open());
      this.#offers.append(quickReply(gettext("Try again"), retry, "retry"));
    }
    if (!this.#body.hasChildNodes()) return;
    if (this.#stretches.length && navigator.clipboard) this.#actions.append(copyButton(() => this.#text));
    if (allowFeedback && !this.node.matches(".crisis")) this.#actions.append(...feedbackButtons(feedback, (value) => this.chat.rate(turn, value)));
  }
}
