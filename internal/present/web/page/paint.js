// The playground. Painting changes one character of the world file's text, which the server then reads like any other.

import { ask, oneAtATime } from "./api.js";
import * as camera from "./camera.js";
import { ARROWS, drawing, element, make } from "./dom.js";
import * as stage from "./stage.js";

/** @import { News } from "./types.js" */

const [START, FLOOR, WALL] = ["@", ".", "#"];

const source = element("source", HTMLTextAreaElement);
let brush = WALL;
/** @type {stage.Spot | undefined} */
let cursor;
/** @type {string[]} the text before each stroke */
const history = [];
let sent = { text: "", edit: 0 };
let drawnShape = "";

/** @param {string} text the lengths of whose lines say whether cells are still where the picture has them */
function shapeOf(text) {
  return text.split("\n").map((line) => [...line].length).join();
}

const send = oneAtATime(async () => {
  const text = source.value;
  sent = { text, edit: Infinity };
  sent = { text, edit: (await ask("source", { source: text })) ?? 0 };
});

/** @param {string} text */
function setText(text) {
  if (text === source.value) return;
  source.value = text;
  send();
}

/**
 * Takes over the server's text, unless this page has a newer one.
 * @param {News} news
 */
export function receive(news) {
  if (news.edit > sent.edit && sent.text === source.value) {
    source.value = news.source;
    sent = { text: source.value, edit: news.edit };
  }
  if (!news.problem) drawnShape = shapeOf(news.source);
}

/** @param {stage.Spot[]} spots */
function paint(spots) {
  if (shapeOf(source.value) !== drawnShape) return;
  const lines = source.value.split("\n").map((line) => [...line]);
  for (const { floor, column, row } of spots) {
    const line = lines[floor.line - 1 + row];
    const at = floor.column - 1 + column;
    if (!floor.column || Math.min(column, row) < 0 || row >= floor.rows || column >= floor.columns || at >= line.length) continue;
    if (brush === START) removeStarts(lines);
    line[at] = brush;
  }
  setText(lines.map((line) => line.join("")).join("\n"));
}

/** @param {string[][]} lines */
function removeStarts(lines) {
  for (const floor of stage.floors()) {
    for (const line of lines.slice(floor.line - 1, floor.line - 1 + floor.rows)) {
      line.forEach((glyph, i) => (line[i] = glyph === START ? FLOOR : glyph));
    }
  }
}

/** @param {stage.Spot | undefined} spot */
export function beginStroke(spot) {
  cursor = spot;
  if (history.at(-1) !== source.value) history.push(source.value);
  if (spot) paint([spot]);
}

/** @param {stage.Spot | undefined} spot which may be many cells on, if the pointer is quick */
export function continueStroke(spot) {
  const from = cursor?.floor.name === spot?.floor.name ? cursor : spot;
  cursor = spot;
  if (!spot || !from) return;
  const steps = Math.max(Math.abs(spot.column - from.column), Math.abs(spot.row - from.row), 1);
  const between = (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ i) => Math.round(a + ((b - a) * (i + 1)) / steps);
  paint(Array.from({ length: steps }, (_, i) => ({ floor: spot.floor, column: between(from.column, spot.column, i), row: between(from.row, spot.row, i) })));
}

/**
 * Handles a key of paint mode, and reports whether it was one.
 * @param {KeyboardEvent} event
 */
export function press(event) {
  const arrow = ARROWS[event.key];
  const floor = stage.floors().find((each) => each.name === cursor?.floor.name) ?? stage.floors()[0];
  if (arrow && floor) {
    const within = (/** @type {number} */ at, /** @type {number} */ count) => Math.min(Math.max(at, 0), count - 1);
    cursor = { floor, column: within((cursor?.column ?? 0) + arrow.x, floor.columns), row: within((cursor?.row ?? 0) + arrow.y, floor.rows) };
    const middle = stage.point(cursor);
    if (middle) camera.keepInSight(middle.x, middle.y);
  } else if (event.key === " " || event.key === "Enter") beginStroke(cursor && { ...cursor, floor });
  else if (event.key.toLowerCase() === "z") setText(history.pop() ?? source.value);
  else return false;
  return true;
}

function download() {
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([source.value], { type: "application/toml" }));
  link.download = element("file").textContent ?? "";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function setUp() {
  const toolbox = await ask("toolbox", {});
  if (!toolbox) return;
  element("brushes").replaceChildren(...toolbox.brushes.map(({ glyph, name, icon }) => {
    const radio = Object.assign(make("input", ""), { type: "radio", name: "brush", value: glyph, checked: glyph === brush });
    radio.onchange = () => (brush = glyph);
    return Object.assign(make("label", "", radio, drawing(icon), name), { title: `${glyph} in the world file` });
  }));
  const examples = element("examples", HTMLSelectElement);
  examples.append(...toolbox.examples.map((example) => new Option(example.title, example.source)));
  examples.onchange = () => {
    history.push(source.value);
    setText(examples.value || source.value);
  };
  source.oninput = send;
  element("download").onclick = download;
}
