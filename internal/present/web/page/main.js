// Keeps the mode and the chosen view, and hands the news, the keys and the pointer to whichever part they are for.

import { ask, listen, oneAtATime } from "./api.js";
import * as camera from "./camera.js";
import { element } from "./dom.js";
import * as paint from "./paint.js";
import * as panel from "./panel.js";
import * as play from "./play.js";
import * as replay from "./replay.js";
import * as stage from "./stage.js";

/** @import { News } from "./types.js" */

/** @typedef {typeof MODES[number]} Mode */
const MODES = /** @type {const} */ (["paint", "inspect", "play"]);

const map = element("map", SVGSVGElement);
/** @type {News | undefined} */
let news;
/** @type {Mode} */
let mode = "inspect";
let chosen = ""; // the view that was clicked
let onStage = ""; // what the map shows, to tell when it must change
let watch = false; // whether to play the next view that is shown

/**
 * Returns the view that was clicked, or else the most urgent one.
 * @param {News} news
 */
function currentView({ views }) {
  const view = views.find(({ id }) => id === chosen) ?? views.find((each) => panel.isFinding(each) && each.tone === "bad") ?? views.find(({ id }) => id === "route");
  return mode === "play" || !view ? "map" : view.id;
}

const refresh = oneAtATime(async () => {
  if (!news?.revision) return;
  const [level, view, playing] = [news, currentView(news), mode === "play"];
  const wanted = `${level.revision} ${view} ${playing}`;
  panel.markView(level.revision, view);
  if (wanted !== onStage) {
    const picture = await ask("picture", { revision: level.revision, view });
    if (!picture) return;
    onStage = wanted;
    stage.showPicture(picture, picture.overview);
    replay.load(playing ? null : { revision: level.revision, view, picture });
    play.load(playing ? level : null);
  }
  if (watch && view === chosen) {
    watch = false;
    replay.run();
  }
});

/** @param {Mode} next */
function setMode(next) {
  mode = document.body.dataset.mode = next;
  for (const each of MODES) element(`mode-${each}`).ariaPressed = String(each === mode);
  element("paint-panel").hidden = mode !== "paint";
  element("play-panel").hidden = mode !== "play";
  element("answers-panel").hidden = element("transport").hidden = mode === "play";
  refresh();
}

/** @param {string} view */
function pick(view) {
  chosen = view;
  watch = view !== "route" && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  refresh();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const isControl = event.target instanceof Element && event.target.matches("input, select, textarea");
  const isCommand = event.altKey || ((event.ctrlKey || event.metaKey) && event.key !== "z");
  if (isControl || isCommand) return false;
  // Outside play mode, the arrows and the space bar belong to whatever has the focus.
  if (mode !== "play" && event.target !== map && event.target !== document.body) return false;
  if (event.shiftKey && camera.press(event)) return true;
  if (mode === "play") return play.press(event) || camera.press(event);
  if (mode === "paint") return paint.press(event) || camera.press(event);
  if (event.key === " ") replay.toggle();
  return event.key === " " || camera.press(event);
}

const isPainting = (/** @type {PointerEvent} */ event) => mode === "paint" && event.buttons === 1 && !event.shiftKey;

camera.attach(isPainting);
map.addEventListener("pointerdown", (event) => isPainting(event) && paint.beginStroke(stage.spotAt(event)));
map.addEventListener("pointermove", (event) => {
  stage.point(stage.spotAt(event));
  if (isPainting(event) && map.hasPointerCapture(event.pointerId)) paint.continueStroke(stage.spotAt(event));
});
map.addEventListener("pointerleave", () => stage.point(undefined));
map.addEventListener("click", (event) => mode === "play" && play.beginAt(stage.spotAt(event)));
document.addEventListener("keydown", (event) => press(event) && event.preventDefault());
for (const each of MODES) element(`mode-${each}`).onclick = () => setMode(each);

listen((latest) => {
  if (news && news.playground !== latest.playground) location.reload(); // another server has taken the port
  const isFirst = !news;
  news = latest;
  panel.showNews(latest, pick);
  if (latest.playground) paint.receive(latest);
  if (isFirst && latest.playground) paint.setUp();
  element("mode-paint").hidden = !latest.playground;
  setMode(isFirst && latest.playground ? "paint" : mode);
});
