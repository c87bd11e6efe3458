// Shows HTML made in the kernel, and sends back taps, forms and files.
// `MAX_BYTES` is put in front of this file by panel.py.

const keyed = (root, selector) =>
  new Map([...root.querySelectorAll(selector)].map((node) => [node.dataset.key, node]));

const CONTROLS = "button, input, select, textarea, summary, [tabindex]";

const identity = (node) =>
  [node.tagName, node.name, node.dataset.do, node.dataset.arg, node.matches("summary, [tabindex]") && node.textContent.slice(0, 20)].join("|");

// If the focused control has gone, the keyboard carries on from the nearest thing to it. That is
// never a new button, which a second Enter would press unseen.
function refocus(el, focused, fresh) {
  const find = (wanted) => [...el.querySelectorAll(CONTROLS)].find((node) => identity(node) === wanted);
  const opener = find(el.opener);
  const fold = opener?.closest("details")?.querySelector("summary");
  for (const node of [find(focused), fresh, opener, fold, el.querySelector("h1, h2, h3")]) {
    if (node && !node.matches(CONTROLS)) node.tabIndex = -1;
    node?.focus({ preventScroll: true });
    if (node === document.activeElement) return;
  }
}

// Screen readers ignore a live region that is replaced, so news goes to one that stays.
const news = (el) => [...el.querySelectorAll("[aria-live], [role=status]")].map((node) => node.textContent.replace(/\s+/g, " "));

function announce(texts) {
  const announcer = document.querySelector(".sc-announcer") ?? document.body.appendChild(document.createElement("div"));
  Object.assign(announcer, { className: "sc-announcer", ariaLive: "polite" });
  if (texts.length) announcer.textContent = texts.join(". ");
}

// Redrawing keeps what is open, what has been typed, the scroll position and the focus.
function redraw(el, html) {
  const before = keyed(el, "[data-key]");
  const scrolled = new Map([...before].map(([key, node]) => [key, node.matches(".sc-scroll") && node.scrollTop]));
  const focused = el.contains(document.activeElement) ? identity(document.activeElement) : null;
  const told = news(el);
  el.innerHTML = html;
  announce(el.drawn ? news(el).filter((text) => !told.includes(text)) : []);
  el.drawn = true;
  let fresh = null;
  for (const [key, node] of keyed(el, "[data-key]")) {
    const old = before.get(key);
    if (!old) fresh ??= node.matches("[data-reveal]") ? node : null;
    else if (node.tagName === "DETAILS") node.open = old.open;
    else if (node.tagName === "FORM") copyFields(old, node);
    else if (scrolled.get(key)) node.scrollTop = scrolled.get(key);
  }
  if (focused) refocus(el, focused, fresh);
  // A player's roll must not take the GM away from what they are typing in another panel.
  if (fresh && (focused || !document.activeElement?.matches("input, textarea"))) {
    fresh.scrollIntoView({ block: "nearest" });
    // On a touch screen, focus would raise the keyboard over the buttons.
    if (matchMedia("(pointer: fine)").matches) fresh.querySelector("[data-focus]")?.focus({ preventScroll: true });
  }
}

// A panel that redraws while someone types, drags or taps must keep its nodes, so it is patched.
const signature = (node) =>
  [node.nodeName, node.dataset?.key, node.getAttribute?.("name"), node.dataset?.do, node.dataset?.arg].join("|");

function patch(parent, wanted) {
  const spare = [...parent.childNodes];
  const pairs = [...wanted.childNodes].map((node) => {
    const place = spare.findIndex((old) => signature(old) === signature(node));
    return [node, place < 0 ? null : spare.splice(place, 1)[0]];
  });
  spare.forEach((node) => node.remove());
  for (const [place, [node, old]] of pairs.entries()) {
    if (parent.childNodes[place] !== (old ?? node)) parent.insertBefore(old ?? node, parent.childNodes[place] ?? null);
    if (!old) {
      if (node.matches?.("[data-reveal]") && parent.isConnected) requestAnimationFrame(() => node.scrollIntoView({ block: "nearest" }));
    } else if (!old.attributes) old.data = node.data;
    else if (!old.isEqualNode(node) || old.querySelector("[name]") || old.name) patchElement(old, node);
  }
}

function patchElement(old, node) {
  const { value, checked } = node;
  if (old.tagName === "DETAILS") node.open = old.open || "force" in node.dataset;
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const typed = old.value;
  patch(old, node);
  if (!old.matches("input:not([type=file]), select, textarea")) return;
  const busy = old === document.activeElement && (old.dataset.change === undefined || old.unsent || old.matches("textarea, [type=range]"));
  if (old.value !== (busy ? typed : value)) old.value = busy ? typed : value;
  if (old.type === "checkbox") old.checked = checked;
}

function copyFields(from, to) {
  for (const [place, field] of [...from.elements].entries()) {
    const twin = to.elements[place];
    if (!field.name || twin?.name !== field.name) continue;
    if (field.type === "checkbox") twin.checked = field.checked;
    else twin.value = field.value;
  }
}

function readFields(form) {
  const fields = {};
  for (const field of form.elements) {
    if (!field.name) continue;
    if (field.dataset.many !== undefined) (fields[field.name] ??= []).push(...(field.checked ? [field.value] : []));
    else fields[field.name] = field.type === "checkbox" ? field.checked : field.value;
  }
  return fields;
}

// A notebook can show one panel twice. Only the copy that was tapped saves a download.
let lastTapped = null;

function save(name, buffers) {
  const href = URL.createObjectURL(new Blob(buffers, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function render({ model, el }) {
  el.classList.add("sc");
  function draw() {
    if (!model.get("patched")) return redraw(el, model.get("html"));
    const focused = el.contains(document.activeElement) && identity(document.activeElement);
    patch(el, Object.assign(document.createElement("div"), { innerHTML: model.get("html") }));
    if (focused && !el.contains(document.activeElement)) refocus(el, focused, null);
  }
  let lastToken = null;

  function send(node, repeated, extra = {}, buffers = undefined) {
    let token = node.closest("[data-token]")?.dataset.token ?? null;
    // The second tap of a double tap answers the same decision as the first, so it is refused.
    if (repeated && "once" in node.dataset && lastToken) token = lastToken;
    lastToken = token;
    lastTapped = el;
    model.send({ do: node.dataset.do, arg: node.dataset.arg ?? "", token, ...extra }, undefined, buffers);
  }

  el.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-do]");
    if (!button) return;
    event.preventDefault();
    if (!button.closest("[data-reveal]")) el.opener = identity(button);
    const submits = button.form && button.type === "submit";
    send(button, event.detail > 1, submits ? { fields: readFields(button.form) } : {});
  });
  el.addEventListener("submit", (event) => event.preventDefault());
  el.addEventListener("change", async ({ target }) => {
    if (target.type !== "file" || !target.files.length) return;
    const files = [...target.files].map((file) => file.name);
    const contents = [];
    // One byte past the limit is enough for the kernel to refuse them by name.
    let room = MAX_BYTES + 1;
    for (const file of target.files) {
      contents.push(await file.slice(0, room).arrayBuffer());
      room = Math.max(0, room - file.size);
    }
    send(target, false, { files, fields: { filename: files[0] } }, contents);
    target.value = "";
  });
  // A field with `data-change` reports itself: a slider as it moves, and prose at each pause.
  function report(field) {
    clearTimeout(field.timer);
    field.unsent = false;
    const value = field.type === "checkbox" ? field.checked : field.value;
    model.send({ do: field.dataset.change, arg: field.name, fields: { value } });
  }
  el.addEventListener("input", ({ target }) => {
    if (!target.dataset.change) return;
    target.unsent = true;
    clearTimeout(target.timer);
    if (target.matches("textarea, [type=range]")) target.timer = setTimeout(report, target.type === "range" ? 15 : 600, target);
  });
  el.addEventListener("change", ({ target }) => target.dataset.change && target.unsent !== false && report(target));
  // JupyterLab would otherwise take typed letters as its own shortcuts.
  el.addEventListener("keydown", (event) => event.target.matches("input, textarea, select") && event.stopPropagation());

  const receive = (message, buffers) => message.download && lastTapped === el && save(message.download, buffers);

  model.on("change:html", draw);
  model.on("msg:custom", receive);
  draw();
  model.send({ do: "shown" });
  return () => {
    model.off("change:html", draw);
    model.off("msg:custom", receive);
  };
}

export default { render };
