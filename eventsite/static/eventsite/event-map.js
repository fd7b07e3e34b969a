// Draws the markers that the page lists. Leaflet takes a string for HTML, so names are given to it as elements.

const node = document.getElementById("map");
const words = node.dataset;
const places = JSON.parse(document.getElementById("markers").textContent);
const ONE_METRE_KM = 0.001;

const element = (name, properties) => Object.assign(document.createElement(name), properties);

function icon(name, events, className) {
  const html = element("span", { textContent: events > 999 ? `${Math.floor(events / 1000)}k` : events });
  html.prepend(element("span", { className: "visually-hidden", textContent: `${name}: ` }));
  return L.divIcon({ html, className: `marker ${className}`, iconSize: [36, 36], popupAnchor: [0, -12] });
}

async function eventsAt({ lat, lng }) {
  const address = new URL(words.popup, location.href);
  address.searchParams.set("near", `${lat.toFixed(6)},${lng.toFixed(6)}`);
  address.searchParams.set("radius_km", ONE_METRE_KM);
  const response = await fetch(address).catch(() => null);
  return element("div", response?.ok ? { innerHTML: await response.text() } : { textContent: words.failed });
}

async function showEvents(marker) {
  const content = await eventsAt(marker.getLatLng());
  content.prepend(element("h3", { textContent: marker.options.title, dir: "auto" }));
  content.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    map.closePopup();
    marker.getElement()?.focus();
  });
  const popup = L.popup({ offset: [0, -8], maxWidth: 260, maxHeight: 280 });
  popup.setLatLng(marker.getLatLng()).setContent(content).openOn(map);
  popup.getElement().querySelector(".leaflet-popup-close-button").ariaLabel = words.close;
  content.querySelector("a")?.focus({ preventScroll: true });
}

const map = L.map(node, { attributionControl: false, zoomControl: false, scrollWheelZoom: false, maxZoom: 18 });
L.control.zoom({ zoomInTitle: words.zoomIn, zoomOutTitle: words.zoomOut }).addTo(map);
// The wheel scrolls the page until the visitor turns to the map.
map.once("focus", () => map.scrollWheelZoom.enable());
// OpenStreetMap refuses requests that name no site. The origin says nothing of what was searched for.
L.tileLayer(words.tiles, { referrerPolicy: "origin" }).addTo(map);

const markers = L.markerClusterGroup({
  animate: false,
  maxClusterRadius: 48,
  showCoverageOnHover: false,
  iconCreateFunction(cluster) {
    const events = cluster.getAllChildMarkers().reduce((sum, marker) => sum + marker.options.events, 0);
    return icon(words.several, events, "is-cluster");
  },
});
markers.addLayers(
  places.map(([lat, lng, events, title]) => L.marker([lat, lng], { title, events, icon: icon(title, events, "") })),
);
markers.on("click", ({ layer }) => showEvents(layer));
markers.on("keypress", ({ layer, originalEvent }) => originalEvent.key === "Enter" && showEvents(layer));
// Zooming in replaces the cluster that has the focus.
markers.on("clusterkeypress", ({ originalEvent }) => originalEvent.key === "Enter" && node.focus());
map.fitBounds(markers.getBounds(), { padding: [32, 32], maxZoom: 15 }).addLayer(markers);
