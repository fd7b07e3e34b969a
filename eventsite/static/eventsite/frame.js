// Tells the page around this frame that it has loaded, and how tall its content is.

parent.postMessage({ ready: true }, "*");
new ResizeObserver(() => {
  parent.postMessage({ height: Math.ceil(document.documentElement.getBoundingClientRect().height) }, "*");
}).observe(document.documentElement);
