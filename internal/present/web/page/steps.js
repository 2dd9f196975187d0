// Tells a route or a witness step by step, a part at a time.

import { ask, oneAtATime } from "./api.js";
import { button, element, make, number, refill } from "./dom.js";

/** @import { Steps, ViewRequest } from "./types.js" */

/** @typedef {{of: ViewRequest, jump: (move: number) => void}} Story */

/** @type {Story | null} */
let story = null;
/** @type {Steps | null} */
let part = null;
let current = -1;
let inSight = 0; // the step that the list is to show

const update = oneAtATime(async () => {
  const told = story;
  if (told && (!part || inSight < part.first || inSight >= part.first + part.steps.length)) {
    const reply = await ask("steps", { ...told.of, around: inSight });
    if (told !== story || !reply) return;
    const { first, total, steps } = (part = reply);
    refill(element("steps"), steps.map(({ move, text }) => button("", () => told.jump(move), make("span", "quiet", String(move)), text)));
    element("steps-pages").hidden = steps.length === total;
    element("steps-range").textContent = `${number(first + 1)} to ${number(first + steps.length)} of ${number(total)}`;
    element("steps-earlier", HTMLButtonElement).disabled = first === 0;
    element("steps-later", HTMLButtonElement).disabled = first + steps.length === total;
  }
  element("story-panel").hidden = !part?.total;
  if (!part) return;
  const [{ first }, buttons] = [part, element("steps").querySelectorAll("button")];
  buttons.forEach((each, i) => (each.ariaCurrent = String(first + i === current)));
  buttons[inSight - first]?.scrollIntoView({ block: "nearest" });
});

/** @param {Story | null} next */
export function load(next) {
  [story, part, current, inSight] = [next, null, -1, 0];
  update();
}

/** @param {number} step the one that is now current, or -1 */
export function follow(step) {
  [current, inSight] = [step, Math.max(step, 0)];
  update();
}

/** @param {number} step */
function turnTo(step) {
  inSight = step;
  update();
}

element("steps-earlier").onclick = () => part && turnTo(part.first - 1);
element("steps-later").onclick = () => part && turnTo(part.first + part.steps.length);
