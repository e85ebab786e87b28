/** Joins the socket to the page. Each panel watches the messages that it draws. */

import "./appearance.js";
import "./fighters.js";
import "./gauges.js";
import "./journal.js";
import "./keys.js";
import "./map.js";
import "./moves.js";
import "./pack.js";
import "./surroundings.js";
import "./tabs.js";

import { find, write } from "./dom.js";
import { field } from "./entry.js";
import * as history from "./history.js";
import * as messages from "./messages.js";
import * as output from "./output.js";
import * as socket from "./socket.js";
import * as story from "./story.js";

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
  const columns = story.columns();
  if (columns !== width) socket.sendMessage("Client.Window", { width: (width = columns) });
}

/** The session is over, and the next may be someone else's. */
function forget() {
  output.forget();
  history.forget();
  messages.forget();
}

socket.start({
  text: output.show,
  message: messages.receive,
  session(resumed, expected) {
    if (!resumed) {
      forget();
      if (expected) story.add([EXPIRED, ""]);
      else story.clear();
    }
    width = 0;
    reportWidth();
  },
  state(state) {
    const over = state === "ended" || state === "moved";
    const hadFocus = find("#dock").contains(document.activeElement);
    write(find("#link-state"), NOTICES[state]);
    document.body.classList.toggle("away", state !== "open");
    find("#entry").hidden = over;
    find("#again").hidden = !over;
    if (hadFocus) (over ? find("#again") : field()).focus();
    if (over) forget();
  },
});

find("#again").onclick = socket.connect;
new ResizeObserver(reportWidth).observe(find("#reading"));
