// The viewer on a plain page: a saved map or figure, an exported site, or the app's map for an iframe.
// `viewer/page.py` is the other end.

import { type ComponentChildren, render } from "preact";
import { useState } from "preact/hooks";
import { dispatcher } from "../engine/dispatch";
import type { Choices, FigureData } from "../figures/data";
import { Figure } from "../figures/Figure";
import { Files, type Packed } from "../site/files";
import { inPlainForm } from "../site/pasted";
import { MapPage, Site, type SiteData } from "../site/Site";
import type { Offer } from "../view/view";
import { Frame } from "./Frame";
import { currentUrl, write } from "./history";
import { Server } from "./server";

// The page's notice of what it needs goes only when both its script and its style are allowed.
const PAGE_STYLE = "body{margin:0;font-family:system-ui,sans-serif}#until-it-runs{display:none}";

type PageData =
  | { figure: FigureData } // as `viewer/plane.py` writes it
  | { offers: Offer[]; forASandbox: string } // on the app's server; see `app/maps/routes.py`
  | { models: Packed[]; opening: string; site: SiteData | null };

function FigurePage(props: { data: FigureData; isDark: boolean }) {
  const [choices, setChoices] = useState<Choices>({});
  const choose = (change: Choices) => setChoices((before) => ({ ...before, ...change }));
  return (
    <main class="figure">
      <Figure {...props} choices={choices} choose={choose} />
    </main>
  );
}

function contentOf(data: PageData): (isDark: boolean) => ComponentChildren {
  if ("figure" in data) return (isDark) => <FigurePage data={data.figure} isDark={isDark} />;
  if ("offers" in data) {
    const folder = origin === "null" ? `${data.forASandbox}/` : ".";
    const python = new Server(new URL(folder, location.href));
    const settings = { python, ask: dispatcher(python), offers: data.offers };
    return (isDark) => <MapPage {...settings} isDark={isDark} />;
  }
  const { models, opening, site } = data;
  const files = new Files(models, site?.blank);
  const ask = dispatcher(files);
  const credits = [...new Set(models.map(({ credit }) => credit).filter(Boolean))].join(" ");
  return (isDark) => (
    <>
      {site && <Site {...{ site, files, ask, isDark }} />}
      {!site && <MapPage {...{ ask, opening, isDark }} offers={models} />}
      <footer class="note">{credits}</footer>
    </>
  );
}

/** Draw the page if it is one of ours, which holds its data beside the viewer. */
export function showPage(): void {
  const [root, json] = ["root", "ariel-data"].map((id) => document.getElementById(id));
  if (!root || !json) return;
  const content = contentOf(JSON.parse(json.textContent));
  const dark = matchMedia("(prefers-color-scheme: dark)");

  const draw = () => {
    const url = inPlainForm(currentUrl());
    if (url !== currentUrl().href) write("same", url);
    render(
      <Frame kind="site" isDark={dark.matches}>
        <style>{PAGE_STYLE}</style>
        {content(dark.matches)}
      </Frame>,
      root,
    );
  };
  dark.addEventListener("change", draw);
  addEventListener("popstate", draw);
  draw();
}
