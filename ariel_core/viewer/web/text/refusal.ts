/** Bad input, as Python's `ArielError`. The message names the cause and the way out. */
export class Refusal extends Error {}

/** Put a place, such as "On axis 3, ", before the message of any refusal inside. */
export function located<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(place + error.message) : error;
  }
}

const ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\" };

/** A user's value for a message, cut short and written as Python's `repr` would write it. */
export function quoted(value: string, limit = 40): string {
  const characters = [...value];
  const text = characters.length > limit ? `${characters.slice(0, limit).join("")}…` : value;
  const escaped = text.replace(/(?! )[\\\p{C}\p{Z}]/gu, (c) => ESCAPES[c] ?? numbered(c));
  if (text.includes("'") && !text.includes('"')) return `"${escaped}"`;
  return `'${escaped.replaceAll("'", "\\'")}'`;
}

/** A character as the escape that Python writes for it. */
export function numbered(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  if (hex.length <= 2) return `\\x${hex.padStart(2, "0")}`;
  return hex.length <= 4 ? `\\u${hex.padStart(4, "0")}` : `\\U${hex.padStart(8, "0")}`;
}

/** A handler for `catch` that turns a refusal into undefined, and throws any other error again. */
export function unlessRefused(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}

/** The message of a refusal that was caught. Any other error is thrown again. */
export function refusalOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  throw error;
}
