/** What the view tells the page: the agent, its pinned filter, and the addresses of other pages. */
export const config = JSON.parse(document.getElementById("config").textContent);
