// A figure as a Streamlit component. `app/widgets/viewer.py` is the other end.
//
// Its choices go to Python, which writes them into the address as it does any control's.

import type { Choices, FigureData } from "../figures/data";
import { Figure } from "../figures/Figure";
import { type Component, drawAlone, isDark, send } from "./component";
import { Server } from "./server";

export interface FigureMessage {
  figure: FigureData;
  choices: Choices;
  heard: number | null; // the id of the latest change that Python has had
}

const hosts = new WeakMap<ParentNode, { choices: Choices; sent?: number }>();

export function showFigure(component: Component<FigureMessage>): void {
  const { parentElement, data } = component;
  const host = hosts.get(parentElement) ?? { choices: data.choices };
  hosts.set(parentElement, host);
  // A choice shows at once. Python's copy is believed again when it has caught up.
  if (data.heard === host.sent) host.sent = undefined;
  if (host.sent === undefined) host.choices = data.choices;

  function draw(): void {
    const props = { data: data.figure, choices: host.choices, isDark: isDark(parentElement) };
    const { plane } = new Server(new URL("ariel/", location.href));
    drawAlone(component, <Figure {...props} choose={choose} ask={plane} />);
  }

  function choose(change: Choices): void {
    host.choices = { ...host.choices, ...change };
    host.sent = send(component, { choices: host.choices });
    draw();
  }
  draw();
}
