{% load i18n %}/* <script src="…/widget.js" data-agent="NAME" data-filter="organiser=City Library" async></script> */
(() => {
  const script = document.currentScript;
  const address = new URL("{% url 'embedded-chat' %}", script.src);
  for (const name of ["agent", "filter", "lang"]) {
    if (script.dataset[name]) address.searchParams.set(name, script.dataset[name]);
  }

{% include "events/is_listed.js" %}
  if (unlisted) return;

  // A constructed sheet in a shadow root meets neither the host's styles nor its content security policy.
  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { all: initial !important; }
    button, iframe { position: fixed; z-index: 2147483000; right: 20px; border: 0; }
    button {
      bottom: 20px; display: grid; place-items: center; width: 56px; height: 56px; border-radius: 50%;
      background: {{ site_settings.colour }}; color: #{{ on_brand }};
      box-shadow: 0 4px 16px rgb(0 0 0 / 28%); cursor: pointer; outline-offset: 3px; transition: scale 0.15s;
    }
    button:hover { scale: 1.06; }
    svg { width: 26px; fill: none; stroke: currentColor; stroke-width: 2; }
    path { stroke-linecap: round; stroke-linejoin: round; }
    iframe {
      bottom: 88px; width: 410px; height: min(720px, 100dvh - 108px); border-radius: 18px; background: Canvas;
      box-shadow: 0 0 0 1px rgb(128 128 128 / 20%), 0 12px 48px rgb(0 0 0 / 24%); color-scheme: light dark;
    }
    @media (width < 480px), (height < 520px) {
      /* It covers the button only once it has a way out of its own. */
      iframe { inset: 0 0 88px; width: 100%; height: calc(100% - 88px); }
      iframe.ready { inset: 0; width: 100%; height: 100%; border-radius: 0; }
    }
  `);

  const CHAT = "M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4z";
  const CLOSE = "M6 9.5l6 6 6-6";
  const SVG = "http://www.w3.org/2000/svg";
  const name = "{{ site_settings.name|escapejs }}";

  const button = document.createElement("button");
  const svg = button.appendChild(document.createElementNS(SVG, "svg"));
  const path = svg.appendChild(document.createElementNS(SVG, "path"));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = true;
  {% blocktranslate with name=site_settings.name|safe asvar label %}Chat with {{ name }}{% endblocktranslate %}
  button.ariaLabel = "{{ label|escapejs }}";

  const frame = Object.assign(document.createElement("iframe"), { title: name, allow: "geolocation; clipboard-write" });

  // What the frame asks to have kept when the browser denies it storage of its own.
  const storageKey = `event-chat:${address}`;
  function withStorage(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null; // This page has none either.
    }
  }

  function show(isOpen) {
    // Nothing is loaded or stored until a visitor opens the chat.
    if (isOpen && !frame.isConnected) {
      frame.name = withStorage((storage) => storage.getItem(storageKey)) ?? "";
      frame.src = address;
      button.after(frame);
    }
    frame.hidden = !isOpen;
    button.ariaExpanded = isOpen;
    path.setAttribute("d", isOpen ? CLOSE : CHAT);
    if (isOpen) frame.focus();
  }

  button.addEventListener("click", () => show(frame.hidden));
  addEventListener("message", ({ source, data }) => {
    if (!source || source !== frame.contentWindow) return;
    if (data.ready) frame.className = "ready";
    if (data.keep) withStorage((storage) => storage.setItem(storageKey, data.keep));
    if (!data.close) return;
    show(false);
    button.focus();
  });
  show(false);

  const host = document.createElement("event-chat-widget");
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [styles];
  root.append(button);
  if (document.body) document.body.append(host);
  else addEventListener("DOMContentLoaded", () => document.body.append(host));
})();
