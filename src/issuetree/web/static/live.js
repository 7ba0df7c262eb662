// Keeps the page current by asking for it again and changing only what differs, so focus, typing and folds stay.

const EVERY_MS = 2000;
const WHILE_BUSY_MS = 400;

const main = document.querySelector("main");
const clock = new Intl.DateTimeFormat(document.documentElement.lang === "ko" ? "ko" : "en-GB", {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  hourCycle: "h23",
});
let tag = "";
let timer;
let asked = 0;

export async function refresh() {
  const [mine, began] = [++asked, performance.now()];
  clearTimeout(timer);
  try {
    const headers = { "If-None-Match": tag, "Cache-Control": "max-stale" };
    const reply = await fetch(location.href, { cache: "no-store", headers });
    const html = await reply.text();
    if (mine !== asked) return;
    if (reply.status === 401) return location.reload();
    if (reply.status === 200 || reply.status === 404) show(reply, html);
    document.getElementById("offline").hidden = reply.status < 500;
  } catch {
    if (mine !== asked) return;
    document.getElementById("offline").hidden = false;
  }
  wait(performance.now() - began);
}

// A server that is slow to answer is asked less often.
function wait(took) {
  const pause = main.querySelector("[data-busy]") ? WHILE_BUSY_MS : EVERY_MS;
  timer = setTimeout(() => (document.hidden ? wait(0) : refresh()), pause + 3 * took);
}

function show(reply, html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  tag = reply.headers.get("ETag") ?? "";
  if (reply.redirected) history.replaceState(null, "", reply.url);
  document.title = page.title;
  document.querySelector(".language").href = page.querySelector(".language").getAttribute("href");
  inLocalTime(page);
  updateChildren(main, page.querySelector("main"));
}

function updateChildren(old, fresh) {
  const wanted = new Set([...fresh.children].map((child) => child.id));
  const named = new Map([...old.children].filter((child) => child.id).map((child) => [child.id, child]));
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    // Stale nodes are dropped rather than stepped over, since moving an element takes its focus away.
    while (next && (next.id ? !wanted.has(next.id) : child.id)) next = dropped(next);
    const kept = child.id ? named.get(child.id) : next?.nodeName === child.nodeName && !next.id ? next : null;
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? child, next);
    if (kept) update(kept, child);
  }
  while (next) next = dropped(next);
}

function dropped(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

function update(old, fresh) {
  if (old.isEqualNode(fresh) || old.dataset?.keep !== undefined) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || name === "aria-busy" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  updateChildren(old, fresh);
}

function inLocalTime(page) {
  for (const time of page.querySelectorAll("time")) time.textContent = clock.format(new Date(time.dateTime));
}

inLocalTime(document);
if ("live" in main.dataset) {
  wait(0);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("popstate", refresh);
  main.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-in-place]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", link.href);
    refresh();
  });
}
