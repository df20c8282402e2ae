// The page on which a visitor pastes sentences, to get a map of them.

import { useLayoutEffect, useState } from "preact/hooks";
import { download } from "../panel/download";
import { Alert, Button, Checkbox, Select } from "../panel/inputs";
import { TextPage } from "../panel/TextPage";
import { quoted } from "../text/refusal";
import type { Files } from "./files";
import { describeOrder, ORDERS, ownName } from "./own-models";

export function OwnTextPage({ files, onMade }: { files: Files; onMade(name: string): void }) {
  const [text, setText] = useState(files.draft ?? files.text);
  const [[order, setOrder], [keepsCase, setKeepsCase]] = [useState(""), useState(true)];
  const method = { order: Number(order) || null, keepsCase };
  const replaces = files.text && text.trim() && text !== files.text;
  const saveEarlier = () => download("sentences.txt", new Blob([files.text]));
  const models = ORDERS.map((each) => [String(each ?? ""), describeOrder(each)] as const);
  useLayoutEffect(() => files.keepDraft(text), [text]);
  return (
    <TextPage
      title="A map of your own sentences"
      lead="Paste one sentence on each line. With counts, each gets a box as large as its share of the lines. An n-gram model also says new sentences. The text stays in this browser, and is sent nowhere."
      label="Sentences"
      text={text}
      example={"The cat sleeps.\nThe cat sleeps.\nThe cat purrs.\nA dog barks."}
      action={replaces ? "Replace my earlier map" : "Make the map"}
      onInput={setText}
      onSubmit={() => files.keep(text, method).then(() => onMade(ownName(text, method)))}
    >
      {replaces && (
        <Alert kind="dropped">
          <span>
            This browser keeps one text. A new one replaces your earlier text, which begins{" "}
            <bdi>{quoted(files.text.trim().split("\n")[0])}</bdi>.{" "}
            <Button onClick={saveEarlier}>Download the earlier text</Button>
          </span>
        </Alert>
      )}
      <Select label="Model" value={order} options={models} onChange={setOrder} />
      <Checkbox label="Keep capitals and spacing" checked={keepsCase} onChange={setKeepsCase} />
    </TextPage>
  );
}
