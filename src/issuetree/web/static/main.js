import "./forms.js";
import "./live.js";
import "./upload.js";

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest("input, select")) return;
  event.preventDefault();
  document.getElementById("quick-search")?.focus();
});
