// Talks to the server.

import { element } from "./dom.js";

/** @import { Endpoints, News } from "./types.js" */

const STALE = 409;

/** @param {string} text */
function complain(text) {
  element("connection").textContent = text;
}

/**
 * Asks the server. The answer is null if the question was withdrawn, the level has changed since, or the server is gone.
 * @template {keyof Endpoints} Name
 * @param {Name} name
 * @param {Endpoints[Name][0]} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Endpoints[Name][1] | null>}
 */
export async function ask(name, request, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(request), signal });
    if (response.ok) return await response.json();
    if (response.status !== STALE) complain(await response.text());
  } catch {
    // The stream of events reports a server that is gone.
  }
  return null;
}

/**
 * Calls back with the news, now and after each change. A hidden tab lets go of its connection, as a browser allows few.
 * @param {(news: News) => void} receive
 */
export function listen(receive) {
  /** @type {EventSource | undefined} */
  let events;
  const connect = () => {
    events?.close();
    events = new EventSource("api/events");
    events.onerror = () => complain("The server has stopped. Waiting for it…");
    events.onmessage = (event) => {
      complain("");
      receive(JSON.parse(event.data));
    };
  };
  document.addEventListener("visibilitychange", () => (document.hidden ? events?.close() : connect()));
  connect();
}

/**
 * Returns a function that starts the task, or runs it once more afterwards if it is running. So a slow
 * server is never asked for frames or edits that are already out of date.
 * @param {() => Promise<void>} task
 */
export function oneAtATime(task) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}
