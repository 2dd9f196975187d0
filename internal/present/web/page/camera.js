// Pans and zooms the map.

import { ARROWS, element } from "./dom.js";

const MARGIN = 36;
const KEY_STEP = 60;
const ZOOM_STEP = 1.3;
const LARGEST_FIT = 1.6;

const map = element("map", SVGSVGElement);
const view = { x: 0, y: 0, scale: 1 };
let size = { width: 1, height: 1 };
let fitted = true;

function apply() {
  element("camera", SVGGElement).setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.scale})`);
}

function fittingScale() {
  const room = (/** @type {number} */ side) => Math.max(side - 2 * MARGIN, MARGIN);
  return Math.min(room(map.clientWidth) / size.width, room(map.clientHeight - MARGIN / 2) / size.height, LARGEST_FIT);
}

function fit() {
  fitted = true;
  view.scale = fittingScale();
  view.x = (map.clientWidth - size.width * view.scale) / 2;
  view.y = (map.clientHeight - MARGIN / 2 - size.height * view.scale) / 2;
  apply();
}

/**
 * @param {number} dx
 * @param {number} dy
 */
function pan(dx, dy) {
  fitted = false;
  view.x += dx;
  view.y += dy;
  apply();
}

/** @param {number} factor about a point of the stage, by default its middle */
function zoom(factor, x = map.clientWidth / 2, y = map.clientHeight / 2) {
  const scale = Math.min(Math.max(view.scale * factor, fittingScale() / 3), 24);
  const growth = scale / view.scale - 1;
  view.scale = scale;
  pan((view.x - x) * growth, (view.y - y) * growth);
}

/**
 * Tells the camera the picture's size. It keeps its place unless that has changed.
 * @param {{width: number, height: number}} picture
 */
export function frame({ width, height }) {
  if (width === size.width && height === size.height) return;
  size = { width, height };
  fit();
}

/**
 * Pans as little as it takes to keep a point of the picture in sight.
 * @param {number} x
 * @param {number} y
 */
export function keepInSight(x, y) {
  const shift = (/** @type {number} */ at, /** @type {number} */ side) => Math.min(Math.max(at, side / 5), side * 0.8) - at;
  if (!fitted) pan(shift(view.x + x * view.scale, map.clientWidth), shift(view.y + y * view.scale, map.clientHeight));
}

/** @param {MouseEvent} event */
function onStage(event) {
  const box = map.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

/**
 * Returns the point of the picture under the pointer.
 * @param {MouseEvent} event
 */
export function pointAt(event) {
  const { x, y } = onStage(event);
  return { x: (x - view.x) / view.scale, y: (y - view.y) / view.scale };
}

/**
 * Handles a key that moves the camera, and reports whether it was one.
 * @param {KeyboardEvent} event
 */
export function press(event) {
  const arrow = ARROWS[event.key];
  if (arrow) pan(-arrow.x * KEY_STEP, -arrow.y * KEY_STEP);
  else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
  else if (event.key === "-") zoom(1 / ZOOM_STEP);
  else if (event.key === "0") fit();
  else return false;
  return true;
}

/** @param {(event: PointerEvent) => boolean} isTaken whether a drag is for something other than panning */
export function attach(isTaken) {
  /** @type {PointerEvent | null} */
  let last = null;
  map.addEventListener("pointerdown", (event) => {
    map.setPointerCapture(event.pointerId);
    last = isTaken(event) ? null : event;
  });
  map.addEventListener("pointermove", (event) => {
    if (last?.pointerId !== event.pointerId) return;
    pan(event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  });
  map.addEventListener("lostpointercapture", () => (last = null));
  map.addEventListener("contextmenu", (event) => event.preventDefault());
  map.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { x, y } = onStage(event);
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), x, y); // a pinch comes as small steps with Ctrl
  }, { passive: false });
  element("zoom-in").onclick = () => zoom(ZOOM_STEP);
  element("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
  element("zoom-fit").onclick = fit;
  new ResizeObserver(() => fitted && fit()).observe(element("stage"));
}
