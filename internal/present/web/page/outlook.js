// Says, after each move of play mode, whether the play can still be won.

import { ask } from "./api.js";
import { element } from "./dom.js";

/** @import { Outlook, PlayRequest } from "./types.js" */

const SETTLING = 45; // milliseconds, which is longer than a held key takes to repeat
const PATIENCE = 150; // for which the last answer may stand

/** @type {{fatal: number, cause: unknown}} */
export const BLAMELESS = { fatal: 0, cause: null };

let probe = new AbortController();
let doubt = 0;

/**
 * @param {string} tone
 * @param {string} title
 * @param {string} note
 */
function say(tone, title, note, canRescue = false) {
  clearTimeout(doubt);
  doubt = 0;
  element("play-status").dataset.tone = tone;
  element("play-title").textContent = title;
  element("play-note").textContent = note;
  element("rescue").hidden = !canRescue;
}

/**
 * @param {Outlook} outlook
 * @param {boolean} won
 * @returns {[string, string, string]}
 */
function words({ answer, fatal, message }, won) {
  const blame = fatal ? `Move ${fatal} was fatal: ${message}.` : "";
  switch (answer) {
    case "winnable":
      return ["good", "Still winnable", ""];
    case "maybe late":
      return ["doubtful", "Winnable, perhaps too late", "The search for a win within the limit ran out of time or memory."];
    case "too late":
      return ["bad", won ? "Won, but too late" : "Too late", fatal === 0 ? "No play from this start wins within the limit." : blame || "No win within the limit remains."];
    case "stranded":
      return fatal === 0 ? ["bad", "Unwinnable", "No play wins this level."] : ["bad", "Soft-locked", blame || "No win remains."];
    case "no goal":
      return ["doubtful", "No goal", "There is no exit and no pickup, so nothing wins. You can still walk around."];
    case "undecided":
      return ["doubtful", "Undecided", "The search for a win ran out of time or memory."];
  }
}

export function withdraw() {
  probe.abort();
}

/**
 * Judges a play, and returns its fatal move (0 if none is known) with its cause. It returns null if a later play takes its place.
 * @param {PlayRequest} request
 * @param {boolean} won
 * @param {boolean} inTime
 */
export async function judge(request, won, inTime) {
  withdraw();
  const { signal } = (probe = new AbortController());
  if (won && inTime) {
    say("good", "Won", "");
    return BLAMELESS;
  }
  doubt ||= setTimeout(() => say("", "Thinking…", ""), PATIENCE);
  await new Promise((resolve) => setTimeout(resolve, SETTLING));
  const outlook = signal.aborted ? null : await ask("outlook", request, signal);
  if (!outlook) return null;
  say(...words(outlook, won), Boolean(outlook.fatal));
  return outlook.fatal ? { fatal: outlook.fatal, cause: outlook.cause } : BLAMELESS;
}
