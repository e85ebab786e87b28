/** Draws the player's name, health, essence, experience and effects. */

import { formatSeconds, startCountdown } from "./countdown.js";
import { setTexts, find, renderList, setBarFraction, setText } from "./dom.js";
import { expiryTime, latest, subscribe } from "./gmcp.js";

const LOW_HEALTH = 0.4;

subscribe(["Char.Name", "Char.Status"], () => {
  const status = latest["Char.Status"];
  setTexts(find("#self"), {
    "#name": latest["Char.Name"]?.name ?? "",
    "#standing": status ? `level ${status.level} ${status.race}` : "",
  });
});

subscribe(["Char.Vitals"], () => {
  const vitals = latest["Char.Vitals"];
  find("#self").hidden = !vitals;
  document.body.classList.toggle("playing", !!vitals);
  if (!vitals) return;
  const { hp, maxhp, mp, maxmp, nl } = vitals;
  const gauges = [
    { name: "Health", now: hp, most: maxhp, text: `${hp}/${maxhp}` },
    { name: "Essence", now: mp, most: maxmp, text: `${mp}/${maxmp}` },
    { name: "Experience", now: nl, most: 100, text: `${nl}%` },
  ].filter(({ most }) => most);
  renderList(
    find("#gauges"),
    "#gauge",
    gauges,
    ({ name }) => name,
    (gauge, { name, now, most, text }) => {
      setTexts(gauge, { span: name, data: text });
      setBarFraction(gauge, now / most);
      gauge.classList.toggle("low", name === "Health" && now / most < LOW_HEALTH);
      gauge.ariaLabel = name;
      gauge.ariaValueNow = String(now);
      gauge.ariaValueMax = String(most);
      gauge.ariaValueText = text.replace("/", " of ");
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
