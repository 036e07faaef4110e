// Runs runner's module over files in memory, in Node or a browser. worker.mjs must lie beside this file.
const Thread = globalThis.Worker ?? (await import("node:worker_threads")).Worker;

/** Compiles the module's bytes. Each call may then use that much memory. */
export function compile(bytes, { memoryMiB = 1024 } = {}) {
  return WebAssembly.compile(withMostPages(new Uint8Array(bytes), memoryMiB * 16));
}

/** Resolves to the reply's JSON text. files maps paths, such as "src/a.js", to strings or bytes. */
export function run(module, operation, request, files = {}, { seconds = 60 } = {}) {
  const worker = new Thread(new URL("worker.mjs", import.meta.url), { type: "module" });
  let deadline;
  return new Promise((resolve, reject) => {
    deadline = setTimeout(reject, seconds * 1000, new Error(`no reply within ${seconds} seconds`));
    const done = ({ code, stdout, stderr }) => (code === 0 ? resolve(stdout) : reject(new Error(stderr.slice(0, 2000))));
    if (worker.on) worker.on("message", done).on("error", reject);
    else Object.assign(worker, { onmessage: (event) => done(event.data), onerror: (event) => reject(new Error(event.message)) });
    worker.postMessage({ module, operation, request: JSON.stringify(request), files });
  }).finally(() => {
    clearTimeout(deadline);
    worker.terminate();
  });
}

// JavaScript has no setting for a module's own memory, so the maximum goes into its memory section.
function withMostPages(bytes, most) {
  let at = 8;
  const read = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value |= (bytes[at] & 127) << shift;
      if (!(bytes[at++] & 128)) return value;
    }
  };
  const write = (value) => [(value & 127) | 128, ((value >> 7) & 127) | 128, value >> 14];
  while (at < bytes.length) {
    const [start, id, size] = [at, bytes[at++], read()];
    const end = at + size;
    if (id === 5) {
      at += 2; // the count of memories, which is one, and the flags
      const section = [5, 8, 1, 1, ...write(read()), ...write(most)];
      const capped = new Uint8Array(bytes.length - (end - start) + section.length);
      capped.set(bytes.subarray(0, start));
      capped.set(section, start);
      capped.set(bytes.subarray(end), start + section.length);
      return capped;
    }
    at = end;
  }
  throw new Error("this is not runner's module: it has no memory");
}
