// A form with data-api="METHOD /path" is sent to the API. data-then is where to go next, with {fields} of the reply.

import { refresh } from "./live.js";

const message = document.getElementById("message");

export function tell(text) {
  message.textContent = text;
  message.hidden = !text;
}

function asJson(form) {
  const body = {};
  for (const field of form.elements) {
    const isTick = field.type === "checkbox" || field.type === "radio";
    if (!field.name || field.value === "" || (isTick && !field.checked)) continue;
    const isFlag = isTick && !field.hasAttribute("value");
    const value = isFlag || ("number" in field.dataset ? Number(field.value) : field.value);
    if (field.name.endsWith("[]")) (body[field.name.slice(0, -2)] ??= []).push(value);
    else body[field.name] = value;
  }
  return { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
}

async function send(form) {
  const [method, path] = form.dataset.api.split(" ");
  const content = form.enctype === "multipart/form-data" ? { body: new FormData(form) } : asJson(form);
  const reply = await fetch(path, { method, ...content });
  const result = await reply.json();
  if (!reply.ok) return tell(result.detail);
  tell((result.problems ?? []).map((problem) => `${problem.row}: ${problem.cause}`).join("\n"));
  const then = form.dataset.then;
  if (then === "reload") return location.reload();
  if (then) return location.assign(then.replace(/\{(\w+)\}/g, (_, name) => result[name]));
  form.reset();
  await refresh();
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.api) return;
  event.preventDefault();
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  form.ariaBusy = "true";
  await send(form).catch((error) => tell(error.message));
  form.ariaBusy = null;
});

message.addEventListener("click", () => tell(""));

// A date picked from the calendar opens at once. A typed one waits for Enter, as each keystroke makes a date.
let typedAt = -Infinity;
addEventListener("keydown", (event) => {
  if (event.key === "Escape") tell("");
  typedAt = event.timeStamp;
});
addEventListener("change", (event) => {
  if ("submits" in event.target.dataset && event.timeStamp - typedAt > 100) event.target.form.requestSubmit();
});

addEventListener("focusin", async ({ target }) => {
  if (target.list?.id !== "outlets" || target.list.children.length) return;
  const outlets = await (await fetch("/api/outlets")).json();
  target.list.replaceChildren(...Object.keys(outlets).map((name) => new Option(name)));
});
