// The part of WASI preview 1 that runner's module uses. It has no call that writes a file or leaves memory.
const OK = 0, BAD_FD = 8, NO_ENTRY = 44, FOLDER = 3, FILE = 4;
const encode = (text) => (typeof text === "string" ? new TextEncoder().encode(text) : text);

// A folder is a Map of its entries, and a file is its bytes.
function treeOf(files) {
  const root = new Map();
  for (const [path, content] of Object.entries(files)) {
    const names = path.split("/"), last = names.pop();
    const folder = names.reduce((at, name) => at.get(name) ?? at.set(name, new Map()).get(name), root);
    folder.set(last, encode(content));
  }
  return root;
}

function run({ module, operation, request, files }) {
  const argv = encode(`runner\0${operation}\0`), mount = encode("/repo");
  const output = () => ({ text: "", decoder: new TextDecoder() });
  const open = [{ node: encode(request), at: 0 }, output(), output(), { node: treeOf(files) }];
  const exit = { code: 0 };
  let memory;
  // A pointer arrives as a signed number.
  const bytes = (at, length) => new Uint8Array(memory.buffer, at >>> 0, length);
  const view = (at) => new DataView(memory.buffer, at >>> 0);
  const get32 = (at) => view(at).getUint32(0, true);
  const set32 = (at, value) => (view(at).setUint32(0, value, true), OK);
  const set64 = (at, value) => (view(at).setBigUint64(0, BigInt(value), true), OK);
  const typeOf = (node) => (node instanceof Map ? FOLDER : FILE);
  const find = (fd, path, length) =>
    new TextDecoder().decode(bytes(path, length)).split("/")
      .reduce((at, name) => (name === "." || name === "" ? at : at?.get?.(name)), open[fd]?.node);
  const stat = (node, at) => {
    if (!node) return NO_ENTRY;
    bytes(at, 64).fill(0)[16] = typeOf(node);
    return set64(at + 32, node.length ?? 0);
  };
  const transfer = (buffers, count, total, move) => {
    let moved = 0;
    for (let i = 0; i < count; i++) moved += move(bytes(get32(buffers + 8 * i), get32(buffers + 8 * i + 4)));
    return set32(total, moved);
  };

  const wasi = {
    args_sizes_get: (count, size) => set32(count, 2) || set32(size, argv.length),
    args_get: (list, at) => (bytes(at).set(argv), set32(list, at) || set32(list + 4, at + "runner\0".length)),
    environ_sizes_get: (count, size) => set32(count, 0) || set32(size, 0),
    environ_get: () => OK,
    clock_time_get: (id, precision, at) => set64(at, Math.ceil(performance.now() * 1e6)),
    random_get: (at, length) => (crypto.getRandomValues(bytes(at, length)), OK),
    poll_oneoff: (subscriptions, events, count, ready) => set32(ready, 0),
    sched_yield: () => OK,
    proc_exit: (code) => {
      throw Object.assign(exit, { code });
    },
    fd_prestat_get: (fd, at) => (fd === 3 ? set32(at, 0) || set32(at + 4, mount.length) : BAD_FD),
    fd_prestat_dir_name: (fd, at) => (bytes(at).set(mount), OK),
    fd_fdstat_get: (fd, at) => ((bytes(at, 24).fill(0)[0] = typeOf(open[fd]?.node)), OK),
    fd_fdstat_set_flags: () => OK,
    fd_filestat_get: (fd, at) => stat(open[fd]?.node, at),
    path_filestat_get: (fd, flags, path, length, at) => stat(find(fd, path, length), at),
    path_open: (fd, lookup, path, length, flags, rights, inherited, mode, opened) => {
      const node = find(fd, path, length);
      return node ? set32(opened, open.push({ node, at: 0 }) - 1) : NO_ENTRY;
    },
    fd_close: (fd) => (fd > 3 && delete open[fd], OK),
    fd_read: (fd, buffers, count, total) =>
      transfer(buffers, count, total, (buffer) => {
        const file = open[fd], part = file.node.subarray(file.at, file.at + buffer.length);
        buffer.set(part);
        file.at += part.length;
        return part.length;
      }),
    fd_write: (fd, buffers, count, total) =>
      fd !== 1 && fd !== 2 ? BAD_FD : transfer(buffers, count, total, (buffer) => {
        open[fd].text += open[fd].decoder.decode(buffer, { stream: true });
        return buffer.length;
      }),
    fd_readdir: (fd, at, size, cookie, used) => {
      const entries = (open[fd].entries ??= [...open[fd].node]);
      let filled = 0;
      for (let i = Number(cookie); i < entries.length && filled < size; i++) {
        const name = encode(entries[i][0]), entry = new Uint8Array(24 + name.length), head = new DataView(entry.buffer);
        head.setBigUint64(0, BigInt(i + 1), true);
        head.setBigUint64(8, BigInt(i + 1), true);
        head.setUint32(16, name.length, true);
        head.setUint8(20, typeOf(entries[i][1]));
        entry.set(name, 24);
        bytes(at + filled).set(entry.subarray(0, size - filled));
        filled = Math.min(size, filled + entry.length);
      }
      return set32(used, filled);
    },
  };

  const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi });
  memory = exports.memory;
  try {
    exports._start();
  } catch (thrown) {
    if (thrown !== exit) return { code: -1, stderr: `${thrown}\n${open[2].text}` };
  }
  return { code: exit.code, stdout: open[1].text, stderr: open[2].text };
}

const port = globalThis.process ? (await import("node:worker_threads")).parentPort : globalThis;
port.addEventListener("message", (event) => port.postMessage(run(event.data)));
