/** Draws the player's name, health, meters, experience and effects. */

import { formatSeconds, startCountdown } from "./countdown.js";
import { setTexts, find, renderList, setBarFraction, setText } from "./dom.js";
import { expiryTime, latest, subscribe } from "./gmcp.js";
import { reworded } from "./terms.js";

/** The share below which health, or a meter that can kill, is drawn as a warning. */
export const LOW = 0.4;
/** A meter of up to this many points is drawn as that many pips. */
const MOST_PIPS = 10;

subscribe(["Char.Name", "Char.Status", "Panel.Words"], () => {
  const status = latest["Char.Status"];
  setTexts(find("#self"), {
    "#name": latest["Char.Name"]?.name ?? "",
    "#standing": status ? `${reworded("level")} ${status.level} ${status.race}` : "",
  });
});

subscribe(["Char.Vitals", "Char.Meters", "Panel.Words"], () => {
  const vitals = latest["Char.Vitals"];
  find("#self").hidden = !vitals;
  document.body.classList.toggle("playing", !!vitals);
  if (!vitals) return;
  const { hp, maxhp, nl } = vitals;
  const meters = (latest["Char.Meters"]?.meters ?? []).filter(({ shown }) => shown);
  const [health, experience] = ["Health", "Experience"].map(reworded);
  const gauges = [
    { key: "Health", name: health, now: hp, most: maxhp, vital: true },
    ...meters.map(({ id, name, now, max, vital }) => ({
      key: `meter ${id}`,
      name,
      now,
      most: max,
      vital,
    })),
    { key: "Experience", name: experience, now: nl, most: 100, vital: false },
  ].filter(({ most }) => most);
  renderList(
    find("#gauges"),
    "#gauge",
    gauges,
    ({ key }) => key,
    (gauge, { key, name, now, most, vital }) => {
      const isPercent = key === "Experience";
      setTexts(gauge, {
        span: name,
        ".now": `${now}${isPercent ? "%" : ""}`,
        ".most": isPercent ? "" : `/${most}`,
      });
      gauge.style.setProperty("--pips", String(most <= MOST_PIPS ? most : 1));
      setBarFraction(gauge, now / most);
      gauge.classList.toggle("low", vital && now / most < LOW);
      gauge.ariaLabel = name;
      gauge.ariaValueNow = String(now);
      gauge.ariaValueMax = String(most);
      gauge.ariaValueText = isPercent ? `${now}%` : `${now} of ${most}`;
    },
  );
});

subscribe(["Char.Effects"], () => {
  const effects = latest["Char.Effects"]?.effects ?? [];
  renderList(
    find("#effects"),
    "#effect",
    effects,
    ({ id }) => id,
    (item, { name, seconds, harmful }) => {
      setTexts(item, { span: name });
      item.classList.toggle("harmful", harmful);
      startCountdown(item, expiryTime("Char.Effects", seconds), (left) =>
        setText(find("time", item), formatSeconds(left)),
      );
    },
  );
});
