import { element, isWebAddress, link } from "./dom.js";
import "./vendor/dompurify-3.5.3.min.js";
import { Marked } from "./vendor/marked-18.4.5.min.js";

const ALLOWED = {
  ALLOWED_TAGS: "p br hr strong em del code pre blockquote ul ol li table thead tbody tr th td a img".split(" "),
  ALLOWED_ATTR: ["href", "src", "alt", "start", "align"],
  ALLOW_ARIA_ATTR: false,
  ALLOW_DATA_ATTR: false,
  RETURN_DOM_FRAGMENT: true,
};
const UNFINISHED_LINK = /(!?)\[([^[\]\n]*)(\](\([^)\s]*)?)?$/;

const marked = new Marked({
  breaks: true,
  // What looks like HTML stays text.
  tokenizer: { html() {}, tag() {} },
  renderer: {
    // A reply's headings are no part of the page's outline.
    heading({ tokens }) {
      return `<p><strong>${this.parser.parseInline(tokens)}</strong></p>`;
    },
  },
});

/** The addresses that tools have returned in a conversation. */
export class KnownAddresses {
  #bySpelling = new Map();

  learnFrom({ events = [], cards = [], urls = [] }) {
    const addresses = [
      ...events.map((event) => event.url),
      ...events.flatMap((event) => event.images ?? []).flatMap((image) => [image.url, image.thumbnail]),
      ...cards.flatMap((card) => [card.url, card.image]),
      ...urls,
    ];
    for (const address of addresses.filter(isWebAddress)) this.#bySpelling.set(spelling(address), address);
  }

  /** The address as the tool gave it, if a tool did. */
  find(address) {
    return this.#bySpelling.get(spelling(address));
  }
}

/** Markdown percent-encodes some characters that a tool may have left bare. */
function spelling(address) {
  try {
    return decodeURI(new URL(address).href);
  } catch {
    return address;
  }
}

/** Hide the marks of a link or bold text whose end has not arrived. */
function withoutLooseEnds(text) {
  const shown = text.replace(UNFINISHED_LINK, (_, isPicture, label) => (isPicture ? "" : label)).replace(/[\s*]+$/, "");
  const boldMarks = shown.slice(shown.lastIndexOf("\n") + 1).split("**").length - 1;
  return boldMarks % 2 ? `${shown}**` : shown;
}

function asHtml(text) {
  try {
    return marked.parse(text);
  } catch {
    return element("p", {}, text).outerHTML; // A model that is stuck can nest quotes until the parser's stack runs out.
  }
}

/** Untrusted Markdown as nodes. They are inert until they join the page, so a refused picture is never fetched. */
export function renderMarkdown(text, known, { unfinished }) {
  const fragment = DOMPurify.sanitize(asHtml(unfinished ? withoutLooseEnds(text) : text), ALLOWED);
  for (const image of fragment.querySelectorAll("img")) {
    const address = known.find(image.getAttribute("src"));
    if (address) Object.assign(image, { referrerPolicy: "no-referrer", src: address });
    else image.replaceWith(image.alt);
  }
  for (const anchor of fragment.querySelectorAll("a")) {
    const address = known.find(anchor.getAttribute("href"));
    anchor.replaceWith(...(address ? [link(address, {}, ...anchor.childNodes)] : anchor.childNodes));
  }
  for (const scrolling of fragment.querySelectorAll("pre, table")) scrolling.tabIndex = 0;
  return fragment;
}
