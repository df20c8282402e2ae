// Builds ../viewer.js, the one file that every host loads. With --check it only compares.

import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const BUNDLE = new URL("../viewer.js", import.meta.url);

async function bundle(entry, options) {
  const common = { bundle: true, minify: true, write: false, target: "es2022", lineLimit: 500 };
  const { outputFiles } = await build({ entryPoints: [entry], ...common, ...options });
  return outputFiles[0].text;
}

const licence = (name) => readFile(`node_modules/${name}/LICENSE`, "utf8");
const credits = `It includes Preact:\n\n${await licence("preact")}\nand fflate:\n\n${await licence("fflate")}`;
const content = await bundle("index.ts", {
  format: "esm",
  define: {
    WORKER_SOURCE: JSON.stringify(await bundle("engine/worker.ts", { format: "iife" })),
    STYLE_SHEET: JSON.stringify(await bundle("panel/styles.css", { target: "safari16" })),
  },
  banner: {
    js: `/*! @generated from web/ by "npm run build". Do not edit.\n\n${credits}*/`,
  },
});

if (/<!--|<\/script/i.test(content)) throw new Error("This could not stand inside a <script>.");

if (!process.argv.includes("--check")) {
  await writeFile(BUNDLE, content);
} else if (content !== (await readFile(BUNDLE, "utf8"))) {
  console.error('viewer.js is not what its source builds. Run "npm run build" and commit it.');
  process.exit(1);
}
