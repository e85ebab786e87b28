/** The player's name, health, essence, experience and effects. */

import { brief, countDown } from "./countdown.js";
import { fill, find, list, setShare, write } from "./dom.js";
import { deadline, latest, watch } from "./messages.js";

const LOW_HEALTH = 0.4;

watch(["Char.Name", "Char.Status"], () => {
  const status = latest["Char.Status"];
  fill(find("#self"), {
    "#name": latest["Char.Name"]?.name ?? "",
    "#standing": status ? `level ${status.level} ${status.race}` : "",
  });
});

watch(["Char.Vitals"], () => {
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
  list(
    find("#gauges"),
    "#gauge",
    gauges,
    ({ name }) => name,
    (gauge, { name, now, most, text }) => {
      fill(gauge, { span: name, data: text });
      setShare(gauge, now / most);
      gauge.classList.toggle("low", name === "Health" && now / most < LOW_HEALTH);
      gauge.ariaLabel = name;
      gauge.ariaValueNow = String(now);
      gauge.ariaValueMax = String(most);
      gauge.ariaValueText = text.replace("/", " of ");
    },
  );
});

watch(["Char.Effects"], () => {
  const effects = latest["Char.Effects"]?.effects ?? [];
  list(
    find("#effects"),
    "#effect",
    effects,
    ({ id }) => id,
    (item, { name, seconds, harmful }) => {
      fill(item, { span: name });
      item.classList.toggle("harmful", harmful);
      countDown(item, deadline("Char.Effects", seconds), (left) =>
        write(find("time", item), brief(left)),
      );
    },
  );
});
