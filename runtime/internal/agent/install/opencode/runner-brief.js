// Gives each session runner's brief, read at its start and again after compaction.
import { execFile } from "node:child_process";

/** @type {import("@opencode-ai/plugin").Plugin} */
export const RunnerBrief = async ({ directory }) => {
  const briefs = new Map();
  const read = () =>
    new Promise((resolve) => {
      execFile("runner", ["brief", "--hook"], { cwd: directory, timeout: 10000 }, (error, out) => resolve(error ? "" : out)).stdin?.end();
    });
  return {
    event: async ({ event }) => {
      if (event.type === "session.compacted") briefs.delete(event.properties.sessionID);
    },
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (!briefs.has(sessionID)) briefs.set(sessionID, read());
      const brief = await briefs.get(sessionID);
      if (brief) system.push(brief);
    },
  };
};
