import { type Table, toCsv } from "../text/csv";
import { Button } from "./inputs";

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button that saves a table. Its `rows`, header first, are made only when it is pressed. */
export function CsvButton({ name, rows }: { name: string; rows: () => Table | Promise<Table> }) {
  const save = async () =>
    download(`${name}.csv`, new Blob([toCsv(await rows())], { type: "text/csv" }));
  return <Button onClick={save}>Download CSV</Button>;
}
