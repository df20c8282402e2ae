// The page on which a visitor pastes sentences, to get a map of them.

import { useState } from "preact/hooks";
import { download } from "../panel/download";
import { Button, Checkbox, Select } from "../panel/inputs";
import { TextPage } from "../panel/TextPage";
import { quoted } from "../text/refusal";
import type { Files } from "./files";
import { describeOrder, type Method, ORDERS, ownName } from "./own-models";

const MODELS = ORDERS.map((order) => [String(order ?? ""), describeOrder(order)] as const);

export function OwnTextPage({ files, onMade }: { files: Files; onMade(name: string): void }) {
  const [method, setMethod] = useState<Method>({ order: null, keepsCase: true });
  const replaces = (text: string) => Boolean(files.text && text.trim() && text !== files.text);
  const toggleCase = () => setMethod({ ...method, keepsCase: !method.keepsCase });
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
            <Button onClick={saveEarlier}>Download the earlier text</Button>
          </>
        )
      }
      options={
        <>
          <Select
            label="Model"
            value={String(method.order ?? "")}
            options={MODELS}
            onChange={(order) => setMethod({ ...method, order: Number(order) || null })}
          />
          <Checkbox
            label="Keep capitals and spacing"
            checked={method.keepsCase}
            onChange={toggleCase}
          />
        </>
      }
      onInput={(text) => {
        files.draft = text;
      }}
      onSubmit={(text) => files.keep(text, method).then(() => onMade(ownName(text, method)))}
    >
      Paste one sentence on each line. With counts, each gets a box as large as its share of the
      lines. An n-gram model also says new sentences. The text stays in this browser, and is sent
      nowhere.
    </TextPage>
  );
}
