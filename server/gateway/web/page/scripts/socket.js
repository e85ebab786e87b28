/** The WebSocket to the game: opening it, noticing that it is gone, and resuming the session. */

import { keep, keepOnLeaving, recall } from "./storage.js";

/**
 * @typedef {"open" | "away" | "offline" | "ended" | "moved"} State
 * @typedef {object} Listener
 * @property {(text: string) => void} text
 * @property {(name: string, body: unknown) => void} message
 * @property {(resumed: boolean, expected: boolean) => void} session
 * @property {(state: State) => void} state
 */

const MODULES = ["Char", "Room", "Combat", "Group", "Panel", "Echo", "Links", "Reflow"];
const ENDED = 1000;
const MOVED = 4000;
const RETRYING = 4001;
const PING_MS = 15_000;
const PATIENCE_MS = 6000;
const LONGEST_RETRY_MS = 8000;

/** @type {WebSocket | null} */
let socket = null;
/** @type {Listener} */
let listener;
let token = recall("token", "");
/** How many frames of text this session has had, so that a resume brings only the rest. */
let seen = recall("seen", 0);
let failures = 0;
let ready = false;
let over = false;
let retry = 0;
let patience = 0;

/** @param {Listener} given */
export function start(given) {
  listener = given;
  keepOnLeaving("seen", () => seen);
  for (const event of ["online", "pageshow"]) addEventListener(event, check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("offline", () => socket && lose(0));
  setInterval(check, PING_MS);
  connect();
}

export function connect() {
  clearTimeout(retry);
  over = false;
  const address = new URL("ws?resumable", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address, "gmcp.mudstandards.org");
  socket.binaryType = "arraybuffer";
  socket.onopen = () => socket?.send(`Client.Resume ${JSON.stringify({ token, seen })}`);
  socket.onmessage = ({ data }) => hear(data);
  socket.onclose = ({ code }) => lose(code);
  expectAnswer();
}

/**
 * @param {string} line
 * @returns {boolean} whether it was sent
 */
export function sendLine(line) {
  if (ready) socket?.send(new TextEncoder().encode(`${line}\r\n`));
  return ready;
}

/**
 * @param {string} name
 * @param {unknown} [body]
 */
export function sendMessage(name, body) {
  if (ready) socket?.send(body === undefined ? name : `${name} ${JSON.stringify(body)}`);
}

/** @param {string | ArrayBuffer} data */
function hear(data) {
  clearTimeout(patience);
  patience = 0;
  if (typeof data !== "string") {
    seen += 1;
    listener.text(new TextDecoder().decode(data));
    return;
  }
  const [name] = data.split(" ", 1);
  const body = JSON.parse(data.slice(name.length) || "null");
  if (name === "Client.Session") begin(body);
  else listener.message(name, body);
}

/** @param {{token: string, resumed: boolean, seen: number}} session */
function begin(session) {
  const expected = token !== "";
  token = session.token;
  keep("token", token);
  if (ready) return;
  [ready, failures, seen] = [true, 0, session.seen];
  sendMessage("Core.Hello", { client: "Losttrail browser" });
  listener.session(session.resumed, expected);
  sendMessage(
    "Core.Supports.Set",
    MODULES.map((module) => `${module} 1`),
  );
  listener.state("open");
}

/** A link can die without a word, so ask. */
function check() {
  if (over) return;
  if (!socket) return connect();
  if (ready) {
    sendMessage("Client.Seen", { seen });
    sendMessage("Core.Ping");
    expectAnswer();
  }
}

function expectAnswer() {
  patience ||= setTimeout(() => lose(0), PATIENCE_MS);
}

/** @param {number} code why the socket closed */
function lose(code) {
  clearTimeout(patience);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close(RETRYING);
  }
  [socket, ready, patience] = [null, false, 0];
  over = code === ENDED || code === MOVED;
  if (over) {
    token = "";
    keep("token", token);
    listener.state(code === MOVED ? "moved" : "ended");
    return;
  }
  listener.state(navigator.onLine ? "away" : "offline");
  // At random, so that a crowd does not come back all in one instant.
  const wait = Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
  retry = setTimeout(connect, wait);
}
