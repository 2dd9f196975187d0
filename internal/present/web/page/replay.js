// Plays a route or a witness: the scrubber, its speed, and the camera that follows.

import * as camera from "./camera.js";
import { element, number } from "./dom.js";
import * as stage from "./stage.js";
import * as steps from "./steps.js";

const SHORTEST_TICK = 60; // milliseconds; a faster play makes several moves a tick
const FATAL_PAUSE = 1200; // before the last move of a soft-lock's witness
const SLOWEST_AUTO = 3; // moves a second
const AUTO_SECONDS = 15; // that a long play takes

const scrubber = element("scrubber", HTMLInputElement);

/** @type {stage.Scene | null} */
let scene = null;
let endsFatally = false;
let timer = 0;
/** @type {{view: string, move: number} | null} where the user has left the scrubber, which a save must not move */
let left = null;

/** @param {boolean} follow whether the camera and the story go along */
function showMove(follow) {
  if (!scene) return;
  const [move, { moves }] = [scrubber.valueAsNumber, scene.picture];
  const isNextFatal = endsFatally && move === moves - 1;
  stage.show(scene, { move: move === moves ? stage.OVERVIEW : move }, (frame) => {
    element("counter").textContent = moves ? `Move ${number(move)} of ${number(moves)}${isNextFatal ? ": the next is fatal" : ""}` : "No route";
    if (follow && frame.mover) camera.keepInSight(frame.mover);
    if (follow || move < moves) steps.follow(frame.step);
  });
}

function pause() {
  clearTimeout(timer);
  timer = 0;
  element("run").textContent = "Watch";
}

/** @param {number} move */
function jump(move) {
  pause();
  scrubber.valueAsNumber = move;
  left = scene && move < scene.picture.moves ? { view: scene.of.view, move } : null;
  showMove(true);
}

/** @param {number} move from which to play on */
function runFrom(move) {
  const moves = scene?.picture.moves ?? 0;
  jump(move);
  if (move >= moves) return;
  const speed = Number(element("speed", HTMLSelectElement).value) || Math.max(moves / AUTO_SECONDS, SLOWEST_AUTO);
  const stride = Math.ceil((speed * SHORTEST_TICK) / 1000);
  const stop = endsFatally && move < moves - 1 ? moves - 1 : moves;
  const wait = (stride * 1000) / speed + (endsFatally && move === moves - 1 ? FATAL_PAUSE : 0);
  element("run").textContent = "Pause";
  timer = setTimeout(() => runFrom(Math.min(move + stride, stop)), wait);
}

export function toggle() {
  if (timer) pause();
  else if (scene?.picture.moves) runFrom(scrubber.valueAsNumber % scene.picture.moves);
}

/**
 * Brings what the picture is about into sight, and may play its witness.
 * @param {boolean} watch
 */
export function present(watch) {
  if (!scene) return;
  camera.frame(scene.picture);
  if (scene.picture.focus) camera.goTo(scene.picture.focus);
  if (watch && scene.picture.moves) runFrom(0);
}

/**
 * Shows a picture: at the end of its play, or where the scrubber was left. Null leaves the map to others.
 * @param {stage.Scene | null} next
 * @param {boolean} isSoftlock
 */
export function load(next, isSoftlock = false) {
  pause();
  [scene, endsFatally] = [next, isSoftlock];
  const moves = next?.picture.moves ?? 0;
  steps.load(next && moves ? { of: next.of, jump } : null);
  scrubber.disabled = element("run", HTMLButtonElement).disabled = !moves;
  scrubber.max = String(moves);
  scrubber.valueAsNumber = left && left.view === next?.of.view ? Math.min(left.move, moves) : moves;
  showMove(false);
}

scrubber.oninput = () => jump(scrubber.valueAsNumber);
element("run").onclick = toggle;
