// Texts that build.js puts into the bundle, so that it needs no other file.

declare const WORKER_SOURCE: string;
declare const STYLE_SHEET: string;
