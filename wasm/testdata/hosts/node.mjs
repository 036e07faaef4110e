import { readFileSync } from "node:fs";
import { replies } from "./calls.mjs";

console.log(JSON.stringify(await replies(readFileSync("runner.wasm"), JSON.parse(readFileSync(0, "utf8")))));
