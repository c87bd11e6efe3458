// Shows HTML made in the kernel, and sends back taps, forms and files.
// `STYLE` and `MAX_BYTES` are put in front of this file by panel.py.

function addStyle() {
  if (document.getElementById("sc-style")) return;
  const style = Object.assign(document.createElement("style"), { id: "sc-style", textContent: STYLE });
  document.head.append(style);
}

const keyed = (root, selector) =>
  new Map([...root.querySelectorAll(selector)].map((node) => [node.dataset.key, node]));

const identity = (node) => node && `${node.name}|${node.dataset.do}|${node.dataset.arg}|${node.tagName}`;

// Redrawing keeps what is open, what has been typed, the scroll position and the focus.
function redraw(el, html) {
  const before = keyed(el, "[data-key]");
  const scrolled = new Map([...before].map(([key, node]) => [key, node.matches(".sc-scroll") && node.scrollTop]));
  const focused = el.contains(document.activeElement) ? identity(document.activeElement) : null;
  el.innerHTML = html;
  let fresh = null;
  for (const [key, node] of keyed(el, "[data-key]")) {
    const old = before.get(key);
    if (!old) fresh ??= node.matches("[data-reveal]") ? node : null;
    else if (node.tagName === "DETAILS") node.open = old.open;
    else if (node.tagName === "FORM") copyFields(old, node);
    else if (scrolled.get(key)) node.scrollTop = scrolled.get(key);
  }
  const controls = focused ? [...el.querySelectorAll("button, input, select, textarea, summary")] : [];
  controls.find((node) => identity(node) === focused)?.focus({ preventScroll: true });
  if (fresh) {
    fresh.scrollIntoView({ block: "nearest" });
    // On a touch screen, focus would raise the keyboard over the buttons.
    if (matchMedia("(pointer: fine)").matches) fresh.querySelector("[data-focus]")?.focus({ preventScroll: true });
  }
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
  addStyle();
  el.classList.add("sc");
  const draw = () => redraw(el, model.get("html"));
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
