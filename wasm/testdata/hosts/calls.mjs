// Makes the calls of hosts_test.go through the example host, and gives each reply or error.
import { compile, run } from "../../../docs/hosts/host.mjs";

export async function replies(bytes, { files, calls }) {
  const modules = {}, all = [];
  for (const { op, request, memoryMiB, seconds } of calls) {
    modules[memoryMiB] ??= await compile(bytes, { memoryMiB });
    all.push(await run(modules[memoryMiB], op, request, files, { seconds }).catch((error) => `error: ${error.message}`));
  }
  return all;
}
