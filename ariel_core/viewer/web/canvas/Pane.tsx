// One map. It follows the view with a camera and a search, and draws what those give.

import type { ComponentChildren, VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { modelKey, type Named, type Reading } from "../engine/questions";
import type { Point } from "../exact/box";
import { UNIT } from "../exact/plane";
import { useViewer } from "../panel/context";
import type { View } from "../view/view";
import { Drawing } from "./Drawing";
import type { Tool } from "./gestures";
import { useCamera, useOwned, useRedraw, useScreen } from "./hooks";
import type { Mark } from "./marks";
import type { Snapshot } from "./picture";
import { lookOf, type Target, WindowSearch } from "./search";
import { carry, type TextLayout } from "./text-layout";

export interface PaneProps {
  view: View;
  reading?: Reading; // at the chosen point
  marks: readonly Mark[];
  tool: Tool;
  title?: string;
  isFaded?: boolean; // so that the marks stand out
  isWaiting?: boolean; // for an answer that the marks need
  isSecond?: boolean; // of a pair
  onHover?: (text?: Named) => void;
  onPick?: (point: Point) => void;
  onSnapshot: (snapshot?: Snapshot) => void;
  children?: ComponentChildren; // laid over the map
}

export function Pane(props: PaneProps) {
  const { store, ask, edition } = useViewer();
  const { model, plane, window, colour, event, other } = props.view;
  const versus = other && { model: other.model, isFirst: Boolean(props.isSecond) };
  const canvas = useRef<HTMLCanvasElement>(null);
  const latestLayout = useRef<TextLayout>(undefined);
  const { screen, scale } = useScreen(canvas);
  const { camera, arrival, isSettingOff } = useCamera(window, store.state.isFollowing);
  const redraw = useRedraw();

  const labelled = (target: Target) => {
    const isCurrent = latestLayout.current?.subject === search.findings.subject;
    const { kept } = carry(isCurrent ? latestLayout.current : undefined, {
      ...target,
      camera: UNIT,
    });
    return kept.filter(({ place }) => place.every((share) => share >= 0 && share <= 1));
  };
  const search: WindowSearch = useOwned(
    () => new WindowSearch(window, ask, labelled, redraw, (error) => store.report(error)),
    (old) => old.stop(),
  );
  useMemo(() => {
    if (screen[0] && screen[1])
      search.look({ model, plane, window, colour, event, versus, screen, scale, arrival });
  }, [modelKey(model), plane, window, lookOf({ colour, event, versus }), screen, scale, edition]);
  const { findings } = search;

  // A glide's first frame would show nothing new, and only hold up the search's first answer.
  const drawing = useRef<VNode>(undefined);
  const hasBoxes = findings.layers.at(-1)?.window === window;
  if (!isSettingOff || hasBoxes) {
    drawing.current = (
      <Drawing {...props} {...{ canvas, latestLayout, findings, camera, screen, scale }} />
    );
  }
  const isBusy =
    !findings.isDone || findings.window !== window || camera !== UNIT || props.isWaiting;
  return (
    <div
      class="pane"
      aria-busy={Boolean(isBusy)}
      data-has-boxes={hasBoxes}
      data-painted={findings.layers.at(-1)?.event?.phrases.join()}
    >
      {drawing.current}
    </div>
  );
}
