// Looks after the dashboard's page: its title, address and theme, and its link to the kernel.

const PING_MS = 2000;
const MISSES_ALLOWED = 3;

function render({ model, el }) {
  document.body.classList.add("sc-page");
  document.getElementById("rendered_cells")?.setAttribute("role", "main");
  el.className = "sc sc-offline";
  el.hidden = true;
  el.setAttribute("role", "alert");
  el.textContent = "Reconnecting\u2026 Everything shown so far is saved.";

  const dark = matchMedia("(prefers-color-scheme: dark)");
  function sync() {
    document.title = model.get("title");
    const address = new URL(location.href);
    for (const key of ["game", "lab", "learn"]) {
      if (model.get(key)) address.searchParams.set(key, model.get(key));
      else address.searchParams.delete(key);
    }
    if (address.href !== location.href) scrollTo(0, 0);
    history.replaceState(null, "", address);
    document.documentElement.dataset.scTheme = model.get("theme") || (dark.matches ? "dark" : "light");
  }
  model.on("change", sync);
  dark.addEventListener("change", sync);
  sync();

  // A page whose kernel has died looks normal, and would lose every tap.
  let misses = 0;
  model.on("msg:custom", () => {
    misses = 0;
    el.hidden = true;
  });
  function ping() {
    try {
      model.send({ dark: dark.matches });
    } catch {
      misses = Math.max(misses, MISSES_ALLOWED); // The kernel is known to be gone.
    }
  }
  ping();
  // A phone that has slept should not look alive for the next few pings.
  document.addEventListener("visibilitychange", () => {
    misses = document.hidden ? 0 : MISSES_ALLOWED - 1;
    ping();
  });
  const running = () => fetch("alive", { cache: "no-store" }).then((reply) => reply.ok && reply.text()).catch(() => "");
  const first = running();
  const timer = setInterval(async () => {
    if (++misses > 1) {
      el.hidden = misses <= MISSES_ALLOWED;
      // A silent kernel may only be busy, unless its server has been started again.
      const [was, now] = [await first, await running()];
      if (now && (misses > MISSES_ALLOWED || (was && was !== now))) {
        clearInterval(timer);
        location.reload();
      }
    }
    ping();
  }, PING_MS);
  return () => clearInterval(timer);
}

export default { render };
