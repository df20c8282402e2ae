// The page on which a visitor pastes sentences, to get a map of them.

import { download } from "../panel/download";
import { TextPage } from "../panel/TextPage";
import { quoted } from "../text/refusal";
import type { Files } from "./files";

export function OwnTextPage({ files, onMade }: { files: Files; onMade(): void }) {
  const replaces = (text: string) => Boolean(files.text && text.trim() && text !== files.text);
  const saveEarlier = () => download("sentences.txt", new Blob([files.text]));
  return (
    <TextPage
      title="A map of your own sentences"
      label="Sentences"
      initial={files.draft}
      example={"The cat sleeps.\nThe cat sleeps.\nThe cat purrs.\nA dog barks."}
      action={(text) => (replaces(text) ? "Replace my earlier map" : "Make the map")}
      warning={(text) =>
        replaces(text) && (
          <>
            This browser keeps one text. A new one replaces your earlier text, which begins{" "}
            <bdi>{quoted(files.text.trim().split("\n")[0])}</bdi>.{" "}
            <button type="button" onClick={saveEarlier}>
              Download the earlier text
            </button>
          </>
        )
      }
      onInput={(text) => {
        files.draft = text;
      }}
      onSubmit={(text) => files.keep(text).then(onMade)}
    >
      Paste one sentence on each line. Each gets a box as large as its share of the lines. They stay
      in this browser, and are sent nowhere.
    </TextPage>
  );
}
