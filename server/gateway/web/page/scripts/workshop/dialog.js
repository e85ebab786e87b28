/** Asks a few questions in a dialog, which stays open with its answers if the game refuses them. */

import { find } from "../dom.js";
import { button, html, optionsOf, select, words } from "./elements.js";

/**
 * @typedef {Record<string, string>} Answers
 * @typedef {object} Question
 * @property {string} label
 * @property {string} [value]
 * @property {string} [example]
 * @property {string[][]} [options]
 * @property {(typed: string) => Promise<string[][]>} [suggest] options for what is typed so far
 * @property {boolean} [isOptional]
 * @property {boolean} [isProse]
 * @property {(answers: Answers) => boolean} [applies]
 */

const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
const SUGGEST_AFTER_MS = 250;

/**
 * Make the list that the browser offers under a text box, and renew it as the builder types.
 * @param {HTMLElement & {value: string}} input
 * @param {NonNullable<Question["suggest"]>} suggest
 */
function suggestionList(input, suggest) {
  const list = html("datalist", { id: `${input.id}-suggestions` });
  const renew = async () => list.replaceChildren(...optionsOf(await suggest(input.value), ""));
  let timer = 0;
  input.setAttribute("list", list.id);
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(renew, SUGGEST_AFTER_MS);
  };
  return list;
}

/**
 * @template Result
 * @param {string} title
 * @param {Record<string, Question>} questions
 * @param {(answers: Answers) => Promise<Result>} act
 * @returns {Promise<Result | undefined>} what `act` gave, unless the dialog was cancelled
 */
export function askBuilder(title, questions, act, verb = "Create") {
  const rows = Object.entries(questions).map(([name, question]) => {
    const { label, value = "", options, example, isProse, isOptional } = question;
    const attributes = { name, id: `answer-${name}`, autocomplete: "off" };
    const box = { ...attributes, placeholder: example, required: !isOptional && !isProse };
    const input = options
      ? select(options, question.value ?? options[0]?.[0], attributes)
      : Object.assign(html(isProse ? "textarea" : "input", box), { value });
    const row = html("div", {}, html("label", { for: input.id }, label), input);
    if (question.suggest) row.append(suggestionList(input, question.suggest));
    return { question, input, row };
  });
  const faults = html("div", { role: "alert" });
  const submit = html("button", { class: "main" }, verb);
  const cancel = button("Cancel", () => dialog.close());
  const form = html(
    "form",
    {},
    html("h2", { id: "dialog-title" }, title),
    ...rows.map(({ row }) => row),
    faults,
    html("div", { class: "buttons" }, submit, cancel),
  );
  const answers = () =>
    Object.fromEntries(rows.map(({ input }) => [input.name, input.value.trim()]));
  const showWhatApplies = () => {
    for (const { question, input, row } of rows) {
      row.hidden = input.disabled = question.applies?.(answers()) === false;
    }
  };
  form.oninput = showWhatApplies;
  showWhatApplies();
  dialog.replaceChildren(form);
  dialog.showModal();
  return new Promise((resolve) => {
    // The event comes late, and may be that of the dialog before this one.
    dialog.onclose = () => dialog.open || resolve(undefined);
    form.onsubmit = async (event) => {
      event.preventDefault();
      submit.disabled = true;
      try {
        const result = await act(answers());
        dialog.close();
        resolve(result);
      } catch (error) {
        faults.replaceChildren(words(/** @type {Error} */ (error).message, { class: "fault" }));
        submit.disabled = false;
      }
    };
  });
}
