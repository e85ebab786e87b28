/** Starts the page and connects it to the socket. Each panel subscribes to its own messages. */

import "./appearance.js";
import "./foes-and-group.js";
import "./gauges.js";
import "./journal.js";
import "./keyboard.js";
import "./map.js";
import "./fight-buttons.js";
import "./inventory.js";
import "./room.js";
import "./tabs.js";

import { activeField } from "./command-input.js";
import { find, setText } from "./dom.js";
import * as gmcp from "./gmcp.js";
import * as history from "./history.js";
import * as output from "./output.js";
import * as scrollback from "./scrollback.js";
import * as socket from "./socket.js";

const NOTICES = {
  open: "",
  away: "The server is away. This page keeps trying, and will take up where it can.",
  offline: "You are offline. This page will try again when you are back.",
  ended: "",
  moved: "This session has moved to another tab.",
};
const EXPIRED = "\x1b[1;33mYour session has ended. Please log in again.";

let width = 0;

function reportWidth() {
  const columns = scrollback.countColumns();
  if (columns !== width) socket.sendMessage("Client.Window", { width: (width = columns) });
}

/** Clear the state of a session that has ended, since the next may be someone else's. */
function clearSession() {
  output.reset();
  history.clear();
  gmcp.clear();
}

socket.start({
  text: output.show,
  message: gmcp.receive,
  session(resumed, expected) {
    if (!resumed) {
      clearSession();
      if (expected) scrollback.add([EXPIRED, ""]);
      else scrollback.clear();
    }
    width = 0;
    reportWidth();
  },
  state(state) {
    const over = state === "ended" || state === "moved";
    const hadFocus = find("#dock").contains(document.activeElement);
    setText(find("#link-state"), NOTICES[state]);
    document.body.classList.toggle("away", state !== "open");
    find("#entry").hidden = over;
    find("#again").hidden = !over;
    if (hadFocus) (over ? find("#again") : activeField()).focus();
    if (over) clearSession();
  },
});

find("#again").onclick = socket.connect;
new ResizeObserver(reportWidth).observe(find("#reading"));
