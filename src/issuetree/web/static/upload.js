// Sends dropped or chosen files one after another. The page itself shows how adding them goes.

import { tell } from "./forms.js";
import { refresh } from "./live.js";

const picker = document.getElementById("files");
let queue = Promise.resolve();

function send(file) {
  if (file.size > picker.dataset.limit) return tell(`${file.name} ${picker.dataset.tooLarge}`);
  const sending = document.getElementById("sending");
  const [name, progress] = sending.children;
  const body = new FormData(document.getElementById("reading"));
  body.append("file", file);
  name.textContent = file.name;
  progress.value = 0;
  sending.hidden = false;
  return new Promise((resolve) => {
    const request = new XMLHttpRequest(); // fetch can't report an upload's progress
    request.responseType = "json";
    request.upload.onprogress = (event) => (progress.value = event.loaded / event.total);
    request.onloadend = () => {
      sending.hidden = true;
      const cause = request.response?.detail ?? document.getElementById("offline").textContent;
      if (request.status !== 202) tell(`${file.name}: ${cause}`);
      resolve(refresh());
    };
    request.open("POST", "/api/uploads");
    request.send(body);
  });
}

function take(files) {
  tell("");
  for (const file of [...files]) queue = queue.then(() => send(file));
  picker.value = "";
}

if (picker) {
  const zone = picker.closest("label");
  picker.addEventListener("change", () => take(picker.files));
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files);
    });
  }
}
