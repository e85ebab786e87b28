/** Opens the WebSocket to the game, notices when it is lost, and resumes the session. */

import { save, saveOnPageHide, load } from "./storage.js";

/**
 * @typedef {"open" | "slow" | "away" | "offline" | "ended" | "moved"} State
 * @typedef {object} Listener
 * @property {(text: string) => void} text
 * @property {(name: string, body: unknown) => void} message
 * @property {(resumed: boolean, expected: boolean) => void} session
 * @property {(shown: string) => void} lost is told of each line that the server never got
 * @property {(state: State) => void} state
 */

const ENDED = 1000;
const MOVED = 4000;
const RETRYING = 4001;
const PING_MS = 15_000;
const REPLY_TIMEOUT_MS = 6000;
/** How long a line may go unanswered before the link is tested. */
const SLOW_MS = 1500;
const MAX_LINES_TRACKED = 50;
const MAX_RETRY_MS = 8000;

/** @type {WebSocket | null} */
let socket = null;
/** @type {Listener} */
let listener;
/** @type {string[]} The GMCP modules that the page wants. */
let modules;
/** Each page has a session of its own, even when one follows the other in a tab. */
const [TOKEN_KEY, SEEN_KEY] = ["token", "seen"].map((key) => key + location.pathname.slice(1));
let token = load(TOKEN_KEY, "");
/** How many frames of text this session has had, so that a resume brings only the rest. */
let seen = load(SEEN_KEY, 0);
/** How many lines this session has sent, and how many of them since the server was last heard. */
let [sent, unanswered] = [0, 0];
/** @type {string[]} What to show of each of the latest lines, should it prove to be lost. */
let latestLines = [];
let isSlow = false;
let slowTimer = 0;
let failures = 0;
let ready = false;
let sessionEnded = false;
let retryTimer = 0;
let replyTimer = 0;

/**
 * @param {string[]} wanted the GMCP modules to ask for
 * @param {Listener} given
 */
export function start(wanted, given) {
  [modules, listener] = [wanted, given];
  saveOnPageHide(SEEN_KEY, () => seen);
  for (const event of ["online", "pageshow"]) addEventListener(event, checkConnection);
  document.addEventListener("visibilitychange", () => document.hidden || checkConnection());
  addEventListener("offline", () => socket && handleDisconnect(0));
  setInterval(checkConnection, PING_MS);
  connect();
}

export function connect() {
  if (socket) return;
  clearTimeout(retryTimer);
  sessionEnded = false;
  const address = new URL("ws?resumable", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address, "gmcp.mudstandards.org");
  socket.binaryType = "arraybuffer";
  socket.onopen = () => socket?.send(`Client.Resume ${JSON.stringify({ token, seen })}`);
  socket.onmessage = ({ data }) => receiveFrame(data);
  socket.onclose = ({ code }) => handleDisconnect(code);
  startReplyTimeout();
}

/**
 * @param {string} line
 * @param {string} shown what to show of it if it is lost
 * @returns {boolean} whether there was a link to send it on
 */
export function sendLine(line, shown) {
  if (!ready) return false;
  socket?.send(new TextEncoder().encode(`${line}\r\n`));
  [sent, unanswered] = [sent + 1, unanswered + 1];
  latestLines = [...latestLines, shown].slice(-MAX_LINES_TRACKED);
  slowTimer ||= setTimeout(() => {
    isSlow = true;
    listener.state("slow");
    checkConnection();
  }, SLOW_MS);
  return true;
}

/**
 * @param {string} name
 * @param {unknown} [body]
 */
export function sendMessage(name, body) {
  if (ready) socket?.send(body === undefined ? name : `${name} ${JSON.stringify(body)}`);
}

/** @param {string | ArrayBuffer} data */
function receiveFrame(data) {
  if (isSlow) listener.state("open");
  stopWaiting();
  if (ready) unanswered = 0;
  if (typeof data !== "string") {
    seen += 1;
    listener.text(new TextDecoder().decode(data));
    return;
  }
  const [name] = data.split(" ", 1);
  const body = JSON.parse(data.slice(name.length) || "null");
  if (name === "Client.Session") startSession(body);
  else listener.message(name, body);
}

/** @param {{token: string, resumed: boolean, seen: number, received: number}} session */
function startSession(session) {
  const expected = token !== "";
  token = session.token;
  save(TOKEN_KEY, token);
  if (ready) return;
  [ready, failures, seen] = [true, 0, session.seen];
  sendMessage("Core.Hello", { client: "Losttrail browser" });
  const lost = session.resumed ? sent - session.received : unanswered;
  if (lost > 0) latestLines.slice(-lost).forEach(listener.lost);
  [sent, unanswered, latestLines] = [session.received, 0, []];
  listener.session(session.resumed, expected);
  sendMessage(
    "Core.Supports.Set",
    modules.map((module) => `${module} 1`),
  );
  listener.state("open");
}

/** Ping the server, or reconnect if there is no socket. A link can die with no close event. */
function checkConnection() {
  if (sessionEnded) return;
  if (!socket) return connect();
  if (ready) {
    sendMessage("Client.Seen", { seen });
    sendMessage("Core.Ping");
    startReplyTimeout();
  }
}

function stopWaiting() {
  clearTimeout(replyTimer);
  clearTimeout(slowTimer);
  [replyTimer, slowTimer, isSlow] = [0, 0, false];
}

function startReplyTimeout() {
  replyTimer ||= setTimeout(() => handleDisconnect(0), REPLY_TIMEOUT_MS);
}

/**
 * Drop the socket, and then either end the session or schedule a retry.
 * @param {number} code why the socket closed
 */
function handleDisconnect(code) {
  stopWaiting();
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close(RETRYING);
  }
  [socket, ready] = [null, false];
  sessionEnded = code === ENDED || code === MOVED;
  if (sessionEnded) {
    token = "";
    save(TOKEN_KEY, token);
    listener.state(code === MOVED ? "moved" : "ended");
    return;
  }
  listener.state(navigator.onLine ? "away" : "offline");
  // The wait is partly random, so that many pages do not all reconnect at once.
  const wait = Math.min(MAX_RETRY_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
  retryTimer = setTimeout(connect, wait);
}
