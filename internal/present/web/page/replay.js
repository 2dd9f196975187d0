// Plays a route or a witness: the scrubber, the inventory and the story.

import { ask, oneAtATime } from "./api.js";
import { element, make } from "./dom.js";
import * as stage from "./stage.js";

/** @import { Picture } from "./types.js" */

const TICK = 90; // milliseconds
const MOST_TICKS = 220; // a longer play makes several moves a tick

const scrubber = element("scrubber", HTMLInputElement);

/** @typedef {{revision: number, view: string, picture: Picture}} Loaded */

/** @type {Loaded | null} */
let loaded = null;
let timer = 0;

const showMove = oneAtATime(async () => {
  const asked = loaded;
  if (!asked) return;
  const { revision, view, picture } = asked;
  const move = scrubber.valueAsNumber;
  const frame = await ask("frame", { revision, view, move });
  if (!frame || asked !== loaded) return;
  stage.showOverlay(move === picture.moves && !timer ? picture.overview : frame.overlay);
  stage.showHeld(frame);
  element("counter").textContent = `Move ${move} of ${picture.moves}`;
  const current = picture.steps.findLastIndex((step) => step.move <= move);
  element("steps").querySelectorAll("button").forEach((button, i) => (button.ariaCurrent = String(i === current)));
});

function pause() {
  clearInterval(timer);
  timer = 0;
  element("run").textContent = "Watch";
}

/** @param {number} move */
function jump(move) {
  pause();
  scrubber.valueAsNumber = move;
  showMove();
}

/** Plays on from the scrubber, or from the start if that is at the end. */
export function run() {
  const moves = loaded?.picture.moves;
  if (!moves) return;
  jump(scrubber.valueAsNumber % moves);
  element("run").textContent = "Pause";
  timer = setInterval(() => {
    scrubber.valueAsNumber += Math.ceil(moves / MOST_TICKS);
    if (scrubber.valueAsNumber === moves) pause();
    showMove();
  }, TICK);
}

export function toggle() {
  if (timer) pause();
  else run();
}

/**
 * Readies the play of a picture, at its end. Null leaves the map to others.
 * @param {Loaded | null} view
 */
export function load(view) {
  loaded = view?.picture.moves ? view : null;
  const steps = loaded?.picture.steps ?? [];
  element("story-panel").hidden = steps.length === 0;
  element("steps").replaceChildren(...steps.map(({ move, text }) => {
    const button = make("button", "", make("span", "quiet", String(move)), text);
    button.onclick = () => jump(move);
    return make("li", "", button);
  }));
  scrubber.disabled = element("run", HTMLButtonElement).disabled = !loaded;
  scrubber.max = String(loaded?.picture.moves ?? 0);
  if (view && !loaded) {
    element("counter").textContent = "No route";
    stage.showHeld(null);
  }
  jump(Number(scrubber.max));
}

scrubber.oninput = () => jump(scrubber.valueAsNumber);
element("run").onclick = toggle;
