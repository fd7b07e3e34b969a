import { byId } from "./dom.js";

const NEAR_THE_END_PX = 48;

const scroller = byId("scroller");
const turns = byId("turns");
const jumpButton = byId("jump");

/** "turn" follows a growing reply until its question reaches the top, "end" follows it all the way. */
let following = "turn";
let lastScrollTop = 0;

const distanceToEnd = () => scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop;

/** A long question shows only its end, so that it does not push its reply out of sight. */
function topOf(turn) {
  const questionHeight = turn.querySelector(".turn-reply").offsetTop;
  return turn.offsetTop + Math.max(0, questionHeight - scroller.clientHeight / 4);
}

function follow() {
  const newest = turns.lastElementChild;
  if (following && newest) {
    const limit = following === "turn" ? topOf(newest) : scroller.scrollHeight;
    scroller.scrollTop = Math.max(scroller.scrollTop, limit);
  }
  jumpButton.hidden = !newest || distanceToEnd() < NEAR_THE_END_PX;
}

scroller.addEventListener("scroll", () => {
  const isAtTheEnd = distanceToEnd() < 2;
  if (scroller.scrollTop < lastScrollTop && !isAtTheEnd) following = null;
  else if (isAtTheEnd) following ??= "end";
  lastScrollTop = scroller.scrollTop;
  jumpButton.hidden = !turns.hasChildNodes() || distanceToEnd() < NEAR_THE_END_PX;
});
jumpButton.addEventListener("click", () => {
  following = "end";
  follow();
  scroller.focus();
});
const resizing = new ResizeObserver(follow);
resizing.observe(turns);
resizing.observe(scroller);

export function addTurn(turn) {
  byId("welcome").hidden = true;
  turns.append(turn.node);
  following = "turn";
}

/** Show these turns alone. A reader keeps their place when the same conversation is drawn again. */
export function showTurns(shown, { welcome }) {
  const { scrollTop } = scroller;
  if (!turns.hasChildNodes()) following = "turn";
  byId("welcome").hidden = !welcome;
  turns.replaceChildren(...shown.map((turn) => turn.node));
  scroller.scrollTop = scrollTop;
  follow();
}
