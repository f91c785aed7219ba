/** Draws the SVG on standard input, and writes its pixels as RGBA bytes, row by row. */
import { readFileSync } from "node:fs";
import { Resvg } from "@resvg/resvg-js";

const svg = readFileSync(0, "utf8");
const font = { loadSystemFonts: svg.includes("<text") };
process.stdout.write(new Resvg(svg, { font }).render().pixels);
