// Play mode. The page keeps only the list of moves: the server applies the rules, and says whether a win remains.

import { ask, oneAtATime } from "./api.js";
import * as camera from "./camera.js";
import { ARROWS, element } from "./dom.js";
import * as stage from "./stage.js";

/** @import { News, Place, PlayReply, PlayRequest } from "./types.js" */

/** @type {News | null} the level, while the mode is on */
let level = null;
/** @type {string[]} each move as its player's digit and its letter */
let moves = [];
/** @type {(() => void)[]} changes to the moves that wait their turn, so that each is judged by itself */
const pending = [];
/** @type {Place | null} */
let start = null;
let mover = 1;
let fatal = 0;
let probe = new AbortController();

/**
 * @param {string} tone
 * @param {string} title
 * @param {string} note
 */
function say(tone, title, note) {
  element("play-status").dataset.tone = tone;
  element("play-title").textContent = title;
  element("play-note").textContent = note;
  element("rescue").hidden = !fatal;
}

/**
 * @param {PlayRequest} request
 * @param {PlayReply} reply
 * @param {number | null} limit
 */
async function judge(request, reply, limit) {
  const late = limit !== null && reply.cost > limit;
  const sofar = `Move ${reply.made}, cost ${reply.cost}${limit === null ? "" : ` of ${limit}`}.`;
  probe.abort();
  const { signal } = (probe = new AbortController());
  if (reply.won) {
    fatal = 0;
    return say(late ? "doubtful" : "good", late ? "Won, but over the limit" : "Won", sofar);
  }
  const slow = setTimeout(() => signal.aborted || say("", "Thinking…", sofar), 150);
  const verdict = await ask("winnable", request, signal);
  clearTimeout(slow);
  if (!verdict || signal.aborted) return;
  fatal = verdict.fatal ?? 0;
  if (verdict.answer === "undecided") say("doubtful", "Undecided", `${sofar} The search for a win ran out of time or memory.`);
  else if (verdict.answer === "yes" && late) say("doubtful", "Over the limit", `${sofar} A win remains, but too late.`);
  else if (verdict.answer === "yes") say("good", "Still winnable", limit === null ? sofar : `${sofar} The limit is left aside.`);
  else if (verdict.fatal === 0) say("bad", "Unwinnable", `${sofar} No play wins this level.`);
  else say("bad", "Soft-locked", `${sofar} No win remains${fatal ? `: move ${fatal} was fatal` : ""}.`);
}

const advance = oneAtATime(async () => {
  for (let edit; (edit = pending.shift()); ) {
    edit();
    if (!level) continue;
    const request = { revision: level.revision, moves: moves.join(""), start };
    const reply = await ask("play", request);
    if (!reply || !level) continue;
    moves = moves.slice(0, reply.made);
    stage.showOverlay(reply.overlay);
    stage.showHeld(reply);
    element("refusal").textContent = reply.refusal && `Not possible: ${reply.refusal}.`;
    const at = reply.players?.[mover - 1];
    if (at) camera.keepInSight(at.X, at.Y);
    judge(request, reply, level.limit);
  }
});

/** @param {() => void} edit */
function change(edit) {
  pending.push(edit);
  advance();
}

const undo = () => change(() => moves.pop());
const restart = () => change(() => (moves = []));

/** @param {number} player */
function choose(player) {
  mover = player;
  element("mover").textContent = String(player);
}

/**
 * Turns the mode on for a level, or off for null. The moves so far are played again, as far as they are still legal.
 * @param {News | null} news
 */
export function load(news) {
  level = news;
  probe.abort();
  if (!news) return;
  element("players-help").hidden = news.players < 2;
  element("outside-help").hidden = !news.outside;
  if (mover > news.players) choose(1);
  change(() => {
    if (moves.some((move) => Number(move[0]) > news.players)) moves = [];
  });
}

/** @param {stage.Spot | undefined} spot where a play that starts outside is to begin */
export function beginAt(spot) {
  if (!spot || !level?.outside) return;
  const { floor, column, row } = spot;
  if (column >= 0 && row >= 0 && column < floor.columns && row < floor.rows) return;
  change(() => ([moves, start] = [[], stage.placeOf(spot)]));
}

/**
 * Handles a key of play mode, and reports whether it was one.
 * @param {KeyboardEvent} event
 */
export function press(event) {
  const [arrow, key, player] = [ARROWS[event.key], event.key.toLowerCase(), mover];
  if (arrow) change(() => moves.push(player + arrow.letter));
  else if (key === "z" || key === "backspace") undo();
  else if (key === "r") restart();
  else if (/^[1-4]$/.test(key) && Number(key) <= (level?.players ?? 1)) choose(Number(key));
  else return false;
  return true;
}

element("undo").onclick = undo;
element("restart").onclick = restart;
element("rescue").onclick = () => change(() => (moves = fatal ? moves.slice(0, fatal - 1) : moves));
