// This module draws the fields of a form, and sends what is typed or chosen in them.

import { button, capitalised, html, suited } from "./elements.js";

const MOST_IN_SIGHT = 12; // choices, beyond which they go in a list that drops down
const LARGEST_FILE = 2_000_000; // bytes

function field({ label, title, words, value, meaning, choices, names, takes_text, remark }) {
  const name = title || label;
  const nameOf = (choice) => suited(names[choice] ?? capitalised(choice));
  const all = [...new Set([...choices, value])].filter(Boolean);
  const choice = (each) => button(`${words} ${each}`, { "aria-pressed": String(each === value) }, nameOf(each));
  const option = (each) => html("option", { value: each, selected: each === value && "" }, nameOf(each));
  const typing = { "aria-label": name, autocomplete: "off", autocorrect: "off", spellcheck: "false", dir: "auto" };
  const input = choices.length ? { placeholder: "Other", value: "" } : { value };
  return html(
    "form",
    { class: all.length > MOST_IN_SIGHT ? "field list" : "field", "data-key": words, "data-field": words },
    html("p", { class: "name" }, name, remark && html("small", {}, ` (${remark})`)),
    all.length > MOST_IN_SIGHT
      ? html("select", { "aria-label": name, value }, all.map(option))
      : choices.length > 0 &&
          html("div", { class: "choices", role: "group", "aria-label": name, "data-arrows": "" }, all.map(choice)),
    takes_text &&
      html("div", { class: "typing" }, html("input", { ...typing, ...input, maxlength: 900 }), html("button", {}, "OK")),
    meaning && html("small", {}, suited(meaning)),
  );
}

export const Form = ({ fields }) => html("div", { class: "fields" }, fields.map(field));

export const Upload = ({ label }) => html("label", { class: "wide main" }, label, html("input", { type: "file" }));

// `say` sends words, with the element that they came from and any file.
export function listenToForms(say) {
  let lastSent;
  const submit = (control, typeOfEvent) => {
    const form = control.form;
    const words = `${form.dataset.field} ${control.value}`.trim();
    // Enter and OK each make the text both change and be submitted.
    const isEcho = typeOfEvent === "submit" && words === lastSent;
    lastSent = typeOfEvent === "change" ? words : undefined;
    if (!isEcho && (control.value || !control.placeholder)) say(words, form);
  };
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event.target.querySelector("input"), "submit");
  });
  document.addEventListener("change", ({ target }) => {
    if (target.type === "file") sendFile(target, say);
    // What is typed into a form of several fields counts without OK, which is easy to forget.
    else if (target.matches("select, .field:not(:only-child) input")) submit(target, "change");
  });
}

function sendFile(input, say) {
  const [file] = input.files;
  const reader = new FileReader();
  reader.onload = () => say(file.name.slice(-200), input.parentNode, reader.result.split(",")[1] ?? "");
  // One byte too many is enough for the program to say that the file is too large.
  if (file) reader.readAsDataURL(file.slice(0, LARGEST_FILE + 1));
  input.value = "";
}
