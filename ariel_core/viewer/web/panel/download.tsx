import { type Table, toCsv } from "../text/csv";

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The rows, with the header first, are worked out only if the button is pressed. */
export function CsvButton({ name, rows }: { name: string; rows: () => Table | Promise<Table> }) {
  const save = async () =>
    download(`${name}.csv`, new Blob([toCsv(await rows())], { type: "text/csv" }));
  return (
    <button type="button" onClick={save}>
      Download CSV
    </button>
  );
}
