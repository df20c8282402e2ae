// Streamlit puts a message where the script wrote it, which on a phone is often below the screen.
// This scrolls to each message or progress bar that appears after the visitor has done something.

if (!window.arielKeepsInSight) {
  window.arielKeepsInSight = true;
  const NEWS = ".notice[role=alert], [data-testid=stProgress]";
  const known = new WeakMap();
  let lastAct = -Infinity;
  for (const type of ["click", "keydown", "change"]) {
    addEventListener(type, () => (lastAct = performance.now()), true);
  }
  // A phone's drawer of pages would stay open over the page that was chosen in it.
  addEventListener("click", ({ target }) => {
    if (!target.closest("[data-testid=stSidebarNavLink]")) return;
    document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
  });
  new MutationObserver(() => {
    for (const news of document.querySelectorAll(NEWS)) {
      const text = news.role === "alert" ? news.textContent : "";
      if (known.get(news) === text) continue;
      known.set(news, text);
      if (performance.now() - lastAct < 10_000) news.scrollIntoView({ block: "nearest" });
    }
  }).observe(document.body, { childList: true, subtree: true });
}
