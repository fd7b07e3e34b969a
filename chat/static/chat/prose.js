import { element, link } from "./dom.js";
import { renderMarkdown } from "./markdown.js";

const ADDRESS = /(https?:\/\/[^\s<>"“”，。]*[^\s<>"“”，。.,;:!?)\]'])/i;

const withLinks = (text) => text.split(ADDRESS).map((part, index) => (index % 2 ? link(part, {}, part) : part));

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
    if (this.node.classList.contains("verbatim")) this.node.replaceChildren(...withLinks(this.#text));
    else this.node.replaceChildren(renderMarkdown(this.#text, this.known, options));
  }

  /** For staff's own words, in which an asterisk is an asterisk and every address is to be trusted. */
  takeVerbatim() {
    this.node.classList.add("verbatim");
  }
}
