/** Sends requests to the game as GMCP, and matches the replies to them. */

import { sendMessage } from "../socket.js";

/**
 * @typedef {{message: string, problem: string, kind: string, id: string, path: string}} Fault
 * @typedef {{number: number, result: unknown, faults: Fault[], more: boolean}} Reply
 */

/** Splits a request into parts that are each within the gateway's limit for one message. */
const PARTS = /[^]{1,1500}/gu;
const LONGEST_CLICK_MS = 500;

/** @type {Map<number, (reply: Reply) => void>} */
const waiting = new Map();
// A reply to the page as it was before a reload must match nothing.
let lastNumber = Date.now();
let isLinked = false;

export class Refused extends Error {
  /** @param {Fault[]} faults */
  constructor(faults) {
    super(faults.map(({ message }) => message).join(" "));
    this.faults = faults;
  }
}

export class Unlinked extends Error {
  message = "The link to the game is down. What you have typed is kept.";
}

/**
 * @param {string} name
 * @param {object} fields
 * @param {(result: any) => void} onMore is given each result but the last
 * @returns {Promise<any>}
 */
export function ask(name, fields = {}, onMore = () => {}) {
  if (!isLinked) return Promise.reject(new Unlinked());
  const number = ++lastNumber;
  const parts = JSON.stringify({ ask: name, ...fields }).match(PARTS) ?? [];
  parts.forEach((text, index) =>
    sendMessage("Workshop.Request", [number, index, text, index < parts.length - 1]),
  );
  return new Promise((resolve, reject) =>
    waiting.set(number, ({ result, faults, more }) => {
      if (more) return onMore(result);
      waiting.delete(number);
      if (!isLinked) reject(new Unlinked());
      else if (faults.length) reject(new Refused(faults));
      else resolve(result);
    }),
  );
}

/** @param {Reply} reply */
const deliver = (reply) => waiting.get(reply.number)?.(reply);

// A reply may redraw the very button that is being pressed, so replies wait until a click is over.
export let clickOver = Promise.resolve();
addEventListener("pointerdown", () => {
  clickOver = clickOver.then(
    () =>
      new Promise((resolve) => {
        addEventListener("pointerup", () => setTimeout(resolve), { once: true });
        setTimeout(resolve, LONGEST_CLICK_MS);
      }),
  );
});

/** @param {Reply} reply */
export const receive = (reply) => clickOver.then(() => deliver(reply));

/**
 * Give up on every reply that is awaited, and note whether requests can be sent.
 * @param {boolean} linked
 */
export function reset(linked) {
  isLinked = false;
  for (const number of waiting.keys()) deliver({ number, result: null, faults: [], more: false });
  isLinked = linked;
}
