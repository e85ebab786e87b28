/** Starts the page and connects it to the socket. Each panel subscribes to its own messages. */

// The guard against double clicks comes first, so that it hears each click before anything else.
import "./clicks.js";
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

import { setLine } from "./command-input.js";
import { showUnsent } from "./commands.js";
import { find, setText } from "./dom.js";
import { focusHome } from "./focus.js";
import * as gmcp from "./gmcp.js";
import * as history from "./history.js";
import * as output from "./output.js";
import * as scrollback from "./scrollback.js";
import * as socket from "./socket.js";

const MODULES = ["Char", "Room", "Combat", "Group", "Panel", "Echo", "Links", "Reflow"];
const NOTICES = {
  open: "",
  slow: "No reply yet. Checking the link\u2026",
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
  setLine("");
}

socket.start(MODULES, {
  text: output.show,
  message: gmcp.receive,
  lost: showUnsent,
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
    const hadFocus = find("#entry").contains(document.activeElement);
    setText(find("#link-state"), NOTICES[state]);
    document.body.classList.toggle("away", state !== "open" && state !== "slow");
    find("#entry").hidden = over;
    find("#again").hidden = !over;
    if (over && hadFocus) focusHome();
    if (over) clearSession();
  },
});

find("#again").onclick = socket.connect;
new ResizeObserver(reportWidth).observe(find("#reading"));
