import { config, language } from "./config.js";

const UNKNOWN_AGENT = 4404;
const BAD_FILTER = 4400;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 10_000;

function openSocket(token) {
  const address = new URL("/ws/chat/", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const query = Object.entries({ conversation: token, agent: config.agent, filter: config.filter, lang: language });
  address.search = new URLSearchParams(query.filter(([, value]) => value));
  return new WebSocket(address);
}

/** A socket to one conversation that opens again whenever it drops. */
export class Connection {
  isReady = false;
  #socket;
  #retryTimer;
  #retryMs = FIRST_RETRY_MS;
  #held = [];
  #lifetime = new AbortController();

  constructor(token, { onFrame, onDrop }) {
    Object.assign(this, { token, onFrame, onDrop });
    const { signal } = this.#lifetime;
    // After a change of network the old socket can look open for minutes.
    addEventListener("online", () => this.#open(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.isReady || this.#open(), { signal });
    this.#open();
  }

  /** Send a frame now, or once the socket is back. */
  send(frame) {
    if (this.isReady) this.#socket.send(JSON.stringify(frame));
    else this.#held.push(frame);
  }

  close() {
    this.#lifetime.abort();
    this.#abandonSocket();
  }

  #open() {
    this.#abandonSocket();
    this.#socket = openSocket(this.token);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => this.#dropped(code);
  }

  #abandonSocket() {
    clearTimeout(this.#retryTimer);
    this.isReady = false;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #receive(frame) {
    if (frame.type === "ready") {
      this.token = frame.conversation;
      this.isReady = true;
      this.#retryMs = FIRST_RETRY_MS;
      for (const held of this.#held.splice(0)) this.send(held);
    }
    this.onFrame(frame);
  }

  #dropped(code) {
    if (code === UNKNOWN_AGENT || code === BAD_FILTER) return this.close();
    this.isReady = false;
    // The jitter keeps a restarted server from meeting all its visitors at once.
    this.#retryTimer = setTimeout(() => this.#open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    this.onDrop();
  }
}

/** Resolves to whether the server confirmed that the conversation is gone. */
export function deleteConversation(token) {
  return new Promise((resolve) => {
    const socket = openSocket(token);
    socket.onclose = () => resolve(false);
    socket.onmessage = ({ data }) => {
      const { type } = JSON.parse(data);
      if (type === "ready") socket.send(JSON.stringify({ type: "delete" }));
      if (type === "deleted") resolve(true);
    };
  });
}
