/** What the view tells the page: the agent, its pinned filter, and the addresses of other pages. */
export const config = JSON.parse(document.getElementById("config").textContent);

export const language = document.documentElement.lang;

/** The assistant's clue, which may be a language that the page does not have. */
export const spokenLanguage = new URLSearchParams(location.search).has("lang") ? language : navigator.language;

const primary = (tag) => tag.split("-")[0];

/** The page's language as the visitor's region writes it: Swiss prices on a German page, say. */
export const locale = navigator.languages.find((tag) => primary(tag) === primary(language)) ?? language;
