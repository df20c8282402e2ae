// The viewer on a plain page: a saved map or figure, an exported site, or the app's map for an iframe.
// `viewer/page.py` is the other end.

import { type ComponentChildren, render } from "preact";
import { useState } from "preact/hooks";
import { dispatcher } from "../engine/dispatch";
import type { Choices, FigureData } from "../figures/data";
import { Figure } from "../figures/Figure";
import type { PageData } from "../site/data";
import { Files } from "../site/files";
import { MapPage } from "../site/MapPage";
import { inPlainForm } from "../site/pasted";
import { Site } from "../site/Site";
import { currentUrl, write } from "./history";
import { Server } from "./server";

// The page's notice of what it needs goes only when both its script and its style are allowed.
const PAGE_STYLE = "body{margin:0;font-family:system-ui,sans-serif}#until-it-runs{display:none}";

type SavedFigure = { figure: FigureData }; // as `viewer/plane.py` writes it

function FigurePage({ figure, isDark }: SavedFigure & { isDark: boolean }) {
  const [choices, setChoices] = useState<Choices>({});
  const choose = (change: Choices) => setChoices((before) => ({ ...before, ...change }));
  return (
    <main class="figure">
      <Figure data={figure} {...{ choices, choose, isDark }} />
    </main>
  );
}

function contentOf(data: PageData | SavedFigure): (isDark: boolean) => ComponentChildren {
  if ("figure" in data) return (isDark) => <FigurePage {...data} isDark={isDark} />;
  if ("offers" in data) {
    const folder = origin === "null" ? `${data.forASandbox}/` : ".";
    const server = new Server(new URL(folder, location.href));
    const props = { server, ask: dispatcher(server), offers: data.offers };
    return (isDark) => (
      <main>
        <MapPage {...props} isDark={isDark} />
      </main>
    );
  }
  const { models, opening, site } = data;
  const files = new Files(models, site?.blank);
  const ask = dispatcher(files);
  const credits = [...new Set(models.map(({ credit }) => credit).filter(Boolean))].join(" ");
  return (isDark) => (
    <>
      {site ? (
        <Site {...{ site, models, files, ask, isDark }} />
      ) : (
        <main>
          <MapPage {...{ ask, opening, isDark }} offers={models} />
        </main>
      )}
      <footer class="note">{credits}</footer>
    </>
  );
}

/** Draw the page if it is one of ours, which holds its data beside the viewer. */
export function showPage(): void {
  const [root, json] = ["root", "ariel-data"].map((id) => document.getElementById(id));
  if (!root || !json) return;
  const data: PageData | SavedFigure = JSON.parse(json.textContent);
  const [content, dark] = [contentOf(data), matchMedia("(prefers-color-scheme: dark)")];
  const draw = () =>
    render(
      <div class="viewer site" data-dark={dark.matches}>
        <style>{STYLE_SHEET + PAGE_STYLE}</style>
        {content(dark.matches)}
      </div>,
      root,
    );

  function follow(): void {
    const url = inPlainForm(currentUrl());
    if (url !== currentUrl().href) write("same", url);
    draw();
  }
  dark.addEventListener("change", draw);
  addEventListener("popstate", follow);
  follow();
}
