/** Narrow a document's operations to those with every typed word. Ticked ones stay in sight. */

const filter = document.querySelector("#operation-filter");
const rows = [...document.querySelectorAll(".operation-list li")].map((row) => [row, row.textContent.toLowerCase()]);

filter.addEventListener("input", () => {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const [row, text] of rows) {
    row.hidden = !row.querySelector("input").checked && !words.every((word) => text.includes(word));
  }
});
filter.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
