export type Table = (string | number)[][];

/** A range for a cell, with every digit: one number if its ends are equal. */
export const inFull = ([low, high]: readonly number[]) =>
  low === high ? low : `${low} to ${high}`;

/** Write CSV with the byte order mark that Excel needs. Text that looks like a formula gets a '. */
export function toCsv(rows: Table): string {
  const cell = (value: string | number): string => {
    if (typeof value === "number") return String(value);
    const inert = /^\s*[=+\-@]/.test(value) ? `'${value}` : value;
    return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  return `\ufeff${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}
