import { element } from "./dom.js";
import { renderMarkdown } from "./markdown.js";

/** A stretch of a reply's text. However fast its pieces come, it is drawn once for each frame of the screen. */
export class Prose {
  node = element("div", { class: "turn-text", dir: "auto" });
  #text = "";
  #paintRequest = 0;

  constructor(known) {
    this.known = known;
  }

  add(text) {
    this.#text += text;
    this.#paintRequest ||= requestAnimationFrame(() => this.paint({ unfinished: true }));
  }

  paint(options) {
    cancelAnimationFrame(this.#paintRequest);
    this.#paintRequest = 0;
    this.node.replaceChildren(renderMarkdown(this.#text, this.known, options));
  }
}
