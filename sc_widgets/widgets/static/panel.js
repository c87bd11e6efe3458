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
    const [file] = target.files;
    // One byte past the limit is enough for the kernel to refuse it by name.
    const content = await file.slice(0, MAX_BYTES + 1).arrayBuffer();
    send(target, false, { fields: { filename: file.name } }, [content]);
    target.value = "";
  });
  // JupyterLab would otherwise take typed letters as its own shortcuts.
  el.addEventListener("keydown", (event) => event.target.matches("input, textarea, select") && event.stopPropagation());

  model.on("change:html", draw);
  draw();
  model.send({ do: "shown" });
  return () => model.off("change:html", draw);
}

export default { render };
