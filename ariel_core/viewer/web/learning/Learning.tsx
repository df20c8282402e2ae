// "Watch a space learn": three squares, a play button and β. `viewer/learning.py` is the other end.

import { gunzipSync, strFromU8, strToU8 } from "fflate";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Place } from "../exact/plane";
import type { FigureProps } from "../figures/data";
import { Facts, Plot, Slider } from "../figures/parts";
import { nearestReading, type SquareData } from "../figures/planes/data";
import { Square, SquareKey } from "../figures/planes/Square";
import { Readings } from "../figures/planes/wording";
import { Alert, Button } from "../panel/inputs";
import { listed, percent } from "../text/format";
import { quoted } from "../text/refusal";

const FRAME_TIME = 300; // milliseconds

/** One space at one moment of its training, as `comparison/learning/frames.py` writes it. */
type Frame = { square: SquareData; back: number; verdict: string };

export interface LearningData {
  kind: "learning";
  sentences: number; // that differ
  colours: Record<string, string>;
  steps: number[]; // of training, at each frame
  betas: string[];
  usualBeta: string;
  ariel: Frame;
  runs: string; // as JSON, gzipped, in Base64
}

/** The AE's frames, and a VAE's under each β that has been trained. */
const unpacked = (runs: string): Record<string, Frame[] | undefined> =>
  JSON.parse(strFromU8(gunzipSync(strToU8(atob(runs), true))));

export function Learning({ data, choices, choose, isDark }: FigureProps<LearningData>) {
  const { steps, betas } = data;
  const runs = useMemo(() => unpacked(data.runs), [data.runs]);
  // What is played or dragged goes into the address only when it comes to rest.
  const [movingFrame, showFrame] = useState<number>();
  const [movingBeta, showBeta] = useState<string>();
  const [isPlaying, setPlaying] = useState(false);
  const beta = movingBeta ?? (betas.includes(choices.beta) ? choices.beta : data.usualBeta);
  const [ae, vae] = [runs.AE, runs[beta]];
  const last = Math.min(ae?.length ?? 1, vae?.length ?? steps.length) - 1;
  const isFrame = /^\d+$/.test(choices.frame) && Number(choices.frame) < steps.length;
  const frame = Math.min(movingFrame ?? (isFrame ? Number(choices.frame) : last), last);

  function moveTo(frame: number | undefined, andPlay = false): void {
    showFrame(frame);
    setPlaying(andPlay);
  }

  function restAt(frame: number): void {
    moveTo(undefined);
    choose({ frame: frame < last ? String(frame) : "" }); // none follows a run as it grows
  }

  function chooseBeta(i: number): void {
    showBeta(undefined);
    choose({ beta: betas[i] === data.usualBeta ? "" : betas[i] });
  }

  useEffect(() => {
    if (!isPlaying) return;
    const next = () => (frame < last ? showFrame(frame + 1) : restAt(last));
    const timer = setTimeout(next, FRAME_TIME);
    return () => clearTimeout(timer);
  }, [isPlaying, frame]);

  const squares = [data.ariel, ae?.[0]].flatMap((each) => each?.square ?? []); // for the key
  const toggle = () => (isPlaying ? restAt(frame) : moveTo(frame < last ? frame : 0, true));
  const leftOut = (what: string, value: string, offered: string) => (
    <Alert>
      The link's {what}, {quoted(value)}, is none of {offered}. It is left out.
    </Alert>
  );
  const shared = { data, isDark };
  return (
    <div class="learning">
      {choices.beta && !betas.includes(choices.beta) && leftOut("β", choices.beta, listed(betas))}
      {choices.frame && !isFrame && leftOut("frame", choices.frame, `0 to ${steps.length - 1}`)}
      <div class="playing">
        <Button class="primary" disabled={!last} onClick={toggle}>
          {isPlaying ? "Pause" : "▶ Play"}
        </Button>
        <Slider
          label="Training step"
          count={steps.length}
          value={frame}
          says={String(steps[frame])}
          onMove={moveTo}
          onRest={restAt}
        />
        <Slider
          label="The VAE's pull to the centre,"
          count={betas.length}
          value={betas.indexOf(beta)}
          says={`β = ${beta}`}
          onMove={(i) => showBeta(betas[i])}
          onRest={chooseBeta}
        />
      </div>
      <div class="plots">
        <Learner {...shared} name="AE" remark="an autoencoder" frame={ae?.[frame]} />
        <Learner {...shared} name="VAE" remark="a variational autoencoder" frame={vae?.[frame]} />
        <Learner {...shared} name="AriEL" remark="computed, with no training" frame={data.ariel} />
      </div>
      <SquareKey squares={squares} wrong="a hole: none of the sentences" isDark={isDark} />
    </div>
  );
}

type LearnerProps = {
  name: string;
  remark: string;
  frame?: Frame;
  data: LearningData;
  isDark: boolean;
};

/** One space's square, and the two shares that are measured of it. Untrained, it has no frame. */
function Learner({ name, remark, frame, data: { sentences, colours }, isDark }: LearnerProps) {
  const [pointer, setPointer] = useState<Place>();
  const fact = (what: string, share?: number | null): [string, string, number] => [
    what,
    typeof share === "number" ? percent(share) : "–",
    share ?? 0,
  ];
  const back = fact("Sentences that come back", frame && frame.back / sentences);
  const readings = frame && pointer ? [nearestReading(frame.square, pointer)] : [];
  return (
    <Plot name={name} colour={colours[name]} remark={remark}>
      <Square
        {...{ name, isDark, pointer }}
        data={frame?.square}
        onHover={setPointer}
        onPick={([place]) => setPointer(place)}
      >
        <Readings name={name} readings={readings} wrong="a hole" />
      </Square>
      <p class="verdict">{frame?.verdict ?? "Not trained yet"}</p>
      <Facts facts={[back, fact("Area that is one of them", frame?.square.validShare)]} />
    </Plot>
  );
}
