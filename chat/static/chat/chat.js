import { showBanner } from "./banner.js";
import { composer } from "./composer.js";
import { spokenLanguage } from "./config.js";
import { Connection, deleteConversation } from "./connection.js";
import { announce, byId } from "./dom.js";
import { History } from "./history.js";
import { KnownAddresses } from "./markdown.js";
import { addTurn, showTurns } from "./transcript.js";
import { Turn } from "./turn.js";

/** The conversation on show. It sends one message at a time, and keeps each until the server is known to have it. */
export class Chat {
  known;
  #history = new History({ onOpen: (token) => this.open(token), onDelete: (token) => this.#delete(token) });
  #connection;
  #token;
  #location;
  #refusal = "";
  #lastTurnNumber = 0;
  #outbox = [];
  #answering = null;
  #isAcknowledged = false;

  /** Show a conversation; no token means a new one. */
  open(token = "") {
    composer.text = this.unsentText;
    this.#outbox = [];
    this.#location = undefined; // It was shared with one conversation.
    this.#setAnswering(null);
    this.#token = token;
    this.#history.select(token);
    showTurns([], { welcome: !this.#history.has(token) });
    showBanner("");
    this.#connection?.close();
    this.#connection = new Connection(token, {
      onFrame: (frame) => this.#receive(frame),
      onDrop: () => this.#dropped(),
    });
  }

  ask = (text, extras = {}) => {
    const turn = new Turn(this, text, extras);
    this.#outbox.push(turn);
    addTurn(turn);
    if (this.#connection.isReady) showBanner("");
    this.#sendNext();
    composer.focus();
  };

  stop() {
    this.#connection.send({ type: "stop" });
  }

  rate(turn, value) {
    this.#connection.send({ type: "feedback", turn, value });
  }

  /** What the visitor has typed and would lose by leaving. */
  get unsentText() {
    return [...this.#outbox.map((turn) => turn.question), composer.text].filter(Boolean).join("\n");
  }

  #sendNext() {
    if (this.#answering || !this.#connection.isReady || !this.#outbox.length) return;
    const turn = this.#outbox.shift();
    this.#setAnswering(turn);
    this.#isAcknowledged = false;
    this.#location = turn.extras.location ?? this.#location;
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    const text = turn.question;
    const visitor = { time_zone: timeZone, language: spokenLanguage, location: this.#location };
    this.#connection.send({ type: "message", text, ...visitor, ...turn.extras });
    this.#history.touch(this.#token, text);
  }

  #setAnswering(turn) {
    this.#answering = turn;
    turn?.begin();
    composer.busy = Boolean(turn);
  }

  #receive(frame) {
    if (frame.type === "ready") return this.#restore(frame);
    if (frame.type === "error" && !(this.#connection.isReady && this.#answering)) {
      this.#refusal = frame.message;
      return showBanner(frame.message);
    }
    const turn = this.#answering;
    if (!turn) return;
    this.#isAcknowledged = true;
    turn.receive(frame);
    if (frame.type !== "done") return;
    this.#lastTurnNumber = frame.turn ?? this.#lastTurnNumber;
    announce(turn.spoken);
    this.#setAnswering(null);
    this.#sendNext();
  }

  #dropped() {
    showBanner(this.#refusal || gettext("The connection was lost. Reconnecting…"));
    this.#refusal = "";
  }

  /** Draw the conversation as the server has it, followed by whatever has yet to reach the server. */
  #restore({ conversation, history, assistant, busy }) {
    const unseen = history.slice(history.findLastIndex(({ turn }) => turn <= this.#lastTurnNumber) + 1);
    const sent = !this.#isAcknowledged && this.#answering;
    if (sent?.question && !unseen.some(({ text }) => text === sent.question)) this.#outbox.unshift(sent);

    const hasExpired = conversation !== this.#token && this.#history.has(this.#token) && !sent;
    if (conversation !== this.#token) this.#history.forget(this.#token);
    showBanner(hasExpired ? gettext("That chat is no longer kept, so this is a new one.") : "");
    this.#token = conversation;
    this.#history.select(conversation);
    for (const label of byId("assistant").children) label.hidden = label.dataset.kind !== assistant;

    const turns = this.#replay(history);
    if (busy && history.at(-1)?.role !== "user") turns.push(new Turn(this));
    this.#lastTurnNumber = history.findLast(({ turn }) => turn)?.turn ?? 0;
    this.#isAcknowledged = true;
    this.#setAnswering(busy ? turns.at(-1) : null);
    turns.push(...this.#outbox);
    showTurns(turns, { welcome: !turns.length });
    this.#sendNext();
  }

  #replay(history) {
    this.known = new KnownAddresses();
    const turns = [];
    history.forEach(({ role, text, frames, ...outcome }, index) => {
      if (role === "user") return turns.push(new Turn(this, text));
      if (history[index - 1]?.role !== "user") turns.push(new Turn(this));
      for (const frame of [...frames, { type: "done", ...outcome }]) turns.at(-1).receive(frame);
    });
    return turns;
  }

  async #delete(token) {
    if (token === this.#token) this.open();
    if (await deleteConversation(token)) {
      this.#history.forget(token);
      announce(gettext("The chat was deleted."));
    } else {
      showBanner(gettext("The chat could not be deleted. Try again in a moment."));
    }
    composer.focus();
  }
}
