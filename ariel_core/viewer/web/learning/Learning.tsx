// "Watch a space learn": three squares, a play button and β. `viewer/learning.py` is the other end.

import { gunzipSync, strFromU8, strToU8 } from "fflate";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { FigureProps } from "../figures/data";
import { SquareKey } from "../figures/planes/Square";
import { Alert, Button } from "../panel/inputs";
import { listed } from "../text/format";
import { quoted } from "../text/refusal";
import { type Frame, Learner } from "./Learner";

const FRAME_TIME = 300; // milliseconds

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
  const [moving, setMoving] = useState<{ frame?: number; beta?: string }>({});
  const [isPlaying, setPlaying] = useState(false);
  const beta = moving.beta ?? (betas.includes(choices.beta) ? choices.beta : data.usualBeta);
  const [ae, vae] = [runs.AE, runs[beta]];
  const last = Math.min(ae?.length ?? 1, vae?.length ?? steps.length) - 1;
  const isFrame = /^\d+$/.test(choices.frame) && Number(choices.frame) < steps.length;
  const frame = Math.min(moving.frame ?? (isFrame ? Number(choices.frame) : last), last);

  function restAt(frame: number): void {
    setPlaying(false);
    setMoving(({ beta }) => ({ beta }));
    choose({ frame: frame < last ? String(frame) : "" }); // none follows a run as it grows
  }

  function chooseBeta(beta: string): void {
    setMoving(({ frame }) => ({ frame }));
    choose({ beta: beta === data.usualBeta ? "" : beta });
  }

  const showFrame = (frame: number) => setMoving(({ beta }) => ({ beta, frame }));

  function play(): void {
    showFrame(frame < last ? frame : 0);
    setPlaying(true);
  }

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(
      () => (frame < last ? showFrame(frame + 1) : restAt(last)),
      FRAME_TIME,
    );
    return () => clearTimeout(timer);
  }, [isPlaying, frame]);

  const squares = [data.ariel, ae?.[0]].flatMap((each) => each?.square ?? []); // for the key
  const shared = { sentences: data.sentences, colours: data.colours, isDark };
  return (
    <div class="learning">
      {choices.beta && !betas.includes(choices.beta) && (
        <Alert>
          The link's β, {quoted(choices.beta)}, is none of {listed(betas)}. It is left out.
        </Alert>
      )}
      {choices.frame && !isFrame && (
        <Alert>
          The link's frame, {quoted(choices.frame)}, is none of 0 to {steps.length - 1}. It is left
          out.
        </Alert>
      )}
      <div class="playing">
        <Button class="primary" disabled={!last} onClick={isPlaying ? () => restAt(frame) : play}>
          {isPlaying ? "Pause" : "▶ Play"}
        </Button>
        <label>
          <span>
            Training step <b>{steps[frame]}</b>
          </span>
          <input
            type="range"
            max={steps.length - 1}
            value={frame}
            aria-valuetext={`${steps[frame]} of ${steps.at(-1)}`}
            onPointerDown={() => setPlaying(false)}
            onInput={({ currentTarget }) => showFrame(currentTarget.valueAsNumber)}
            onChange={({ currentTarget }) => restAt(currentTarget.valueAsNumber)}
          />
        </label>
        <label>
          <span>
            The VAE's pull to the centre, <b>β = {beta}</b>
          </span>
          <input
            type="range"
            max={betas.length - 1}
            value={betas.indexOf(beta)}
            aria-valuetext={beta}
            onInput={({ currentTarget }) =>
              setMoving({ ...moving, beta: betas[currentTarget.valueAsNumber] })
            }
            onChange={({ currentTarget }) => chooseBeta(betas[currentTarget.valueAsNumber])}
          />
        </label>
      </div>
      <div class="learners">
        <Learner {...shared} name="AE" what="an autoencoder" frame={ae?.[frame]} />
        <Learner {...shared} name="VAE" what="a variational autoencoder" frame={vae?.[frame]} />
        <Learner {...shared} name="AriEL" what="computed, with no training" frame={data.ariel} />
      </div>
      <SquareKey squares={squares} wrong="a hole: none of the sentences" isDark={isDark} />
    </div>
  );
}
